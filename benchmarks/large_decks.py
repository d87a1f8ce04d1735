"""Decks past a table's reach, refusals, and how quickly a call can be stopped."""

import gc
import json
import random
import signal
from collections import Counter
from collections.abc import Callable
from functools import partial
from time import perf_counter

from harness import (
    ROOT,
    baseline,
    duration,
    heading,
    in_units,
    peak_mebibytes,
    random_decks,
    report,
    seconds,
)

import pushluck
from pushluck import Rules, TooLargeError, expected_score, expected_scores, flip7, solve
from pushluck._engines import backend as _backend

CASES = json.loads((ROOT / "tests" / "cases" / "big_decks.json").read_text())["cases"]
FORTY, FORTY_EIGHT, SIXTY_FOUR = (case["deck"] for case in CASES[2:5])
INCAN_TREASURES = (1, 2, 3, 4, 5, 5, 7, 7, 9, 11, 11, 13, 14, 15, 17)


def scattered(size: int) -> dict[int, int]:
    rng = random.Random(size)
    return {value: rng.randint(1, 10) for value in rng.sample(range(10**6 + 1), size)}


def refuse(deck: object) -> None:
    try:
        expected_score(deck)
    except TooLargeError:
        return
    raise AssertionError("the deck was accepted")


def run() -> None:
    heading("Large decks")
    for name, deck, most in [
        ("40 numbers, counts 1 to 10", FORTY, 1),
        ("48 numbers", FORTY_EIGHT, 3),
        ("64 numbers", SIXTY_FOUR, 20),
        ("96 numbers", random_decks(1, 96)[0], None),
        ("`[4] * 128`", [4] * 128, 0.2),
        ("`[1] * 39 + [2]`", [1] * 39 + [2], 0.2),
        ("`[10] * 256`", [10] * 256, 0.2),
        ("`[1] * 100 + [2, 3, 4]`", [1] * 100 + [2, 3, 4], 0.2),
        ("`[1] * 1023 + [2]`", [1] * 1023 + [2], 5),
        ("`[1] * 1000 + [2, 3, 4]`", [1] * 1000 + [2, 3, 4], 5),
        ("1,024 single cards", [1] * 1024, 0.01),
        ("30 numbers scattered up to 1,000,000", scattered(30), 1),
    ]:
        in_units(name, partial(expected_score, deck), most, 5 if most else 1)
    peak = peak_mebibytes(f"import pushluck; pushluck.expected_score({SIXTY_FOUR})")
    report("64 numbers, peak memory", "", peak, " MiB", most=1024)
    in_units("`[4] * 128`, exact", partial(expected_score, [4] * 128, exact=True), 6)
    in_units("the distribution for 40 numbers", lambda: solve(FORTY).distribution, None, 3)

    heading("Large decks with rules")
    hazards = dict.fromkeys("abcde", 3)
    harmless = Rules(points=dict.fromkeys(hazards, 0))
    thirty = dict(enumerate(random_decks(1, 30)[0])) | {"+4": 2}
    treasures = hazards | {f"+{points}": 1 for points in range(1, 26)}
    for name, deck, rules, most in [
        ('30 numbers and two "+4"', thirty, None, 0.1),
        ('five hazards of 3 copies, and "+1" to "+25"', treasures, harmless, 1),
        ("40 numbers with `max_cards=7`", FORTY, Rules(max_cards=7), 1),
    ]:
        in_units(name, partial(expected_score, deck, rules=rules), most)
    incan_gold = hazards | Counter(f"+{points}" for points in INCAN_TREASURES)
    in_units(
        "Incan Gold, exact", partial(expected_score, incan_gold, rules=harmless, exact=True), 1
    )

    heading("Limits")
    best = pushluck.backend()
    for backend in (best, "python"):
        _backend.use(backend, "the benchmark chose it")
        for name, deck in [
            ("128 random", random_decks(1, 128)[0]),
            ("300 random", random_decks(1, 300)[0]),
            ("200 scattered", scattered(200)),
        ]:
            in_units(f"{backend}: refusing {name} numbers", partial(refuse, deck), 12, 3)
        delay = max(_delay(call, after) for call in LONG_CALLS for after in (0.05, 0.15, 0.3))
        report(f"{backend}: the longest wait after Ctrl-C", "", 1000 * delay, " ms", most=250)
    _backend.use(best, "the benchmark chose it")
    calls: list[float] = []
    time = seconds(lambda: expected_scores([SIXTY_FOUR] * 4, progress=calls.append))
    report("`progress` calls", duration(time), len(calls) / time, " a second", least=7)


LONG_CALLS: list[Callable[[], object]] = [
    lambda: expected_scores([SIXTY_FOUR] * 9),
    lambda: expected_scores([SIXTY_FOUR] * 9, workers=2),
    lambda: expected_scores([[2] * 24] * 10**6, workers=2),
    lambda: expected_scores([scattered(38)] * 999),
    lambda: flip7.solve(alone=True).distribution,
]


def _delay(call: Callable[[], object], after: float) -> float:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.collect()  # Python drops a signal that lands in a finalizer
    due = perf_counter() + after
    signal.setitimer(signal.ITIMER_REAL, after, 2)
    try:
        call()
    except KeyboardInterrupt:
        return perf_counter() - due
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    raise AssertionError("the call finished before the signal")


def plot(path: str) -> None:
    """Time against deck size, beside the table."""
    from matplotlib.figure import Figure

    def typical(solver: Callable[[list[int]], Callable[[], object]], size: int) -> float:
        calls = [solver(deck) for deck in random_decks(3, size)]
        return sorted(min(seconds(call) for _ in range(3)) for call in calls)[1]

    figure = Figure((8, 4.2), layout="constrained")
    ax = figure.subplots()
    for label, sizes, solver in [
        ("a tuned table in C", range(8, 27, 2), lambda deck: baseline([deck])),
        ("pushluck, counts 1 to 10", range(8, 73, 2), lambda deck: partial(expected_score, deck)),
        (
            "pushluck, all counts 4",
            range(8, 73, 2),
            lambda deck: partial(expected_score, [4] * len(deck)),
        ),
    ]:
        ax.semilogy(sizes, [typical(solver, size) for size in sizes], ".-", label=label)
    ax.set(
        xlabel="numbers in the deck", ylabel="seconds for one deck", title="Time against deck size"
    )
    ax.grid(alpha=0.3)
    ax.legend()
    figure.savefig(path, dpi=100)
