"""Games with rules, and decks in every form."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from harness import (
    against_first_release,
    baseline,
    compare,
    duration,
    heading,
    in_units,
    peak_mebibytes,
    random_decks,
    report,
)

from pushluck import Rules, advise, expected_score, expected_scores, flip7

DECKS = random_decks(2000, 16)


def calls(decks: Sequence[Any], rules: Rules | None = None) -> Callable[[], None]:
    def work() -> None:
        for deck in decks:
            expected_score(deck, rules=rules)

    return work


def plain_calls() -> None:
    for deck in DECKS:
        expected_score(deck)


def in_calls(name: str, work: Callable[[], object], most: float) -> None:
    time, ratio = compare(work, plain_calls)
    report(name, duration(time / len(DECKS)), ratio, " calls", most=most)


def run() -> None:
    _forms()
    _options()
    _bonuses()
    _flip7()


def _forms() -> None:
    heading("Forms of deck, in calls of `expected_score` on a list of 16")
    for name, form in [
        ("a dict", lambda deck: dict(enumerate(deck))),
        ("a `Counter`", lambda deck: Counter(dict(enumerate(deck)))),
        ("an array", np.array),
        ("a list of NumPy integers", lambda deck: list(np.array(deck))),
    ]:
        in_calls(name, calls([form(deck) for deck in DECKS]), 3)
    in_calls("a list, with `Rules()`", calls(DECKS, Rules()), 3)


def _options() -> None:
    heading("Options of `advise`, against a call with none")
    call = partial(advise, DECKS[0], [3, 5])
    for name, options, most in [
        ("`memory_limit=2**31`", {"memory_limit": int("2147483648")}, 1.2),
        ("`target=30`", {"target": 30}, 3),
    ]:
        time, ratio = compare(partial(call, **options), call)
        report(name, duration(time), ratio, "×", most=most)


def _bonuses() -> None:
    heading("Numbers with a bonus")
    for size, cap, most in [(4, 3, 3), (8, 7, 8)]:
        rules = Rules(max_cards=cap, bonus={cap: 15})
        in_calls(f"{size} numbers, a cap of {cap}", calls(random_decks(2000, size), rules), most)
    for name, rules, least in [
        ("Flip 7's cap and bonus", flip7.RULES, 8),
        ("no cap", Rules(bonus={16: 100}), 2),
    ]:
        time, ratio = compare(calls(DECKS[:20], rules), baseline(DECKS[:20]), 21)
        name = f"16 numbers, {name}: times faster than `tuned`"
        report(name, duration(time / 20), 1 / ratio, "×", least=least)
    in_units("32 numbers, Flip 7's cap and bonus", calls(random_decks(1, 32), flip7.RULES), 2)
    batch = partial(expected_scores, DECKS * 10, rules=flip7.RULES)
    time, ratio = compare(partial(batch, workers=2), batch, 21)
    name = "speed-up of two workers, with Flip 7's cap and bonus"
    report(name, duration(time / len(DECKS) / 10), 1 / ratio, "×", least=1.7)


def _flip7() -> None:
    heading("Flip 7")
    for call, units, mebibytes in [
        ("flip7.solve()", 0.25, 256),
        ("flip7.solve(alone=True)", 15, 1024),
    ]:
        in_units(f"`{call}`", partial(flip7.solve, alone="alone" in call), units)
        peak = peak_mebibytes(f"from pushluck import flip7; {call}.expected_score")
        report("its peak memory", "", peak, " MiB", most=mebibytes)
    in_units("`flip7.solve(target=40)`", partial(flip7.solve, target=40), 0.5)
    against_first_release(
        "`flip7.advise([3, 7, 10], seen=[12, 12, 5])`",
        lambda version: partial(version.flip7.advise, [3, 7, 10], seen=[12, 12, 5]),
        2,
    )
    against_first_release(
        "`flip7.advise([10], seen=[12, 12, 5], alone=True)`",
        lambda version: partial(version.flip7.advise, [10], seen=[12, 12, 5], alone=True),
        2.2,
    )
    against_first_release(
        "`Strategy.advise`", lambda version: partial(version.flip7.solve().advise, [3, 7, 10]), 3
    )
