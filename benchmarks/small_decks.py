"""Decks of 16 numbers: single calls, start-up, batches and the C API."""

import importlib
import shutil
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import rivals
from harness import (
    ROOT,
    WORK,
    baseline,
    compare,
    duration,
    heading,
    peak_mebibytes,
    random_decks,
    released,
    report,
    seconds,
)

import pushluck
from pushluck import Rules, expected_score, expected_scores, solve
from pushluck._engines import backend as _backend

DECKS = random_decks(2000, 16)
TARGETS = {"avx512": 1500, "avx2": 225, "scalar": 70}


def each(score: Callable[[Any], float], decks: Sequence[Any]) -> Callable[[], None]:
    def calls() -> None:
        for deck in decks:
            score(deck)

    return calls


def against_baseline(
    name: str,
    decks: list[list[int]],
    least: float | None = None,
    *,
    tuned: bool = True,
    score: Callable[[Any], float] = expected_score,
    prepare: Callable[[list[int]], Any] = list,
) -> None:
    """The baseline takes a tenth of the decks at a time, in turn with our calls."""
    inputs, times, ratios = [prepare(deck) for deck in decks], [], []
    score(inputs[0])
    is_slow = seconds(each(score, inputs[:3])) > 1e-4
    for part in range(10):
        reference = baseline(decks[part::10], tuned=tuned)
        # A quick call gets all the decks each time, too many for a branch predictor to learn.
        ours = inputs[part::10] if is_slow else inputs * 5
        times.append(seconds(each(score, ours)) / len(ours))
        ratios.append(seconds(reference) / len(decks[part::10]) / times[-1])
    np.testing.assert_allclose([score(deck) for deck in inputs[9::10]], reference(), rtol=1e-11)
    report(name, duration(statistics.median(times)), statistics.median(ratios), "×", least=least)


def run() -> None:
    heading("One call on 16 numbers: times faster than `tuned`")
    best = pushluck.backend()
    for name in reversed(_backend.runnable()):
        _backend.use(name, "the benchmark chose it")
        against_baseline(f"{name}, counts 1 to 10", DECKS, TARGETS.get(name))
    _backend.use("python", "the benchmark chose it")
    against_baseline("pure Python, against `textbook`", DECKS, 3, tuned=False)
    _backend.use(best, "the benchmark chose it")
    for name, low, high in [
        ("counts 0 to 10", 0, 10),
        ("all 10s", 10, 10),
        ("counts 1 to 2", 1, 2),
    ]:
        against_baseline(f"{best}, {name}", random_decks(2000, 16, low, high))
    before = each(released("0.2.0").expected_score, DECKS)
    time, ratio = compare(each(expected_score, DECKS), before, 41)
    name = f"{best}, counts 1 to 10: times as fast as 0.2.0"
    report(name, duration(time / len(DECKS)), 1 / ratio, "×", least=1.34)
    against_baseline(
        "a Numba table with the stopping rule", DECKS, score=rivals.numba_table, prepare=np.array
    )
    against_baseline(
        "a `functools.cache` recursion (10 decks)", DECKS[:10], score=rivals.cached_recursion
    )
    _in_calls()
    _overheads()
    _batches()


def _in_calls() -> None:
    heading("16 numbers, in calls of `expected_score` on a list")
    best, capped, call = pushluck.backend(), Rules(max_cards=7), each(expected_score, DECKS)
    with_plus_four = [dict(enumerate(deck)) | {"+4": 1} for deck in DECKS]
    for name, work, most in [
        ("with `max_cards=7`", each(lambda deck: expected_score(deck, rules=capped), DECKS), 5),
        ('as a dict with one "+4"', each(expected_score, with_plus_four), 10),
        ("`solve(deck).bust_probability`", each(lambda d: solve(d).bust_probability, DECKS), 60),
    ]:
        time, ratio = compare(work, call)
        report(name, duration(time / len(DECKS)), ratio, " calls", most=most)
    if best == "avx512":

        def on_avx2() -> None:
            _backend.use("avx2", "the benchmark chose it")
            call()
            _backend.use(best, "the benchmark chose it")

        time, ratio = compare(on_avx2, call)
        report("on AVX2, against AVX-512", duration(time / len(DECKS)), ratio, " calls", most=2)


def _overheads() -> None:
    heading("Overheads")
    names = {"f": expected_score, "deck": [2, 2, 2, 2]}
    ours, plain = (timeit.Timer(call, globals=names) for call in ("f(deck)", "sum(deck)"))
    time, ratio = compare(lambda: ours.timeit(10_000), lambda: plain.timeit(10_000))
    report(
        "`expected_score([2, 2, 2, 2])` against `sum`", duration(time / 10_000), ratio, "×", most=5
    )

    def start(code: str) -> Callable[[], int]:
        return lambda: subprocess.check_call([sys.executable, "-c", code])

    time, ratio = compare(start("import pushluck"), start("pass"))
    report("`import pushluck` against a bare start", duration(time), ratio, "×", most=3)


def _batches() -> None:
    heading("Batches and the C API: time a deck, against single calls")
    decks = DECKS * 100
    array, singly = np.array(decks), each(expected_score, decks)
    shutil.copy(ROOT / "examples" / "embedding" / "sweep.pyx", WORK.name)
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-i", "sweep.pyx"]
    subprocess.run(build, cwd=WORK.name, check=True, capture_output=True)
    sys.path += [WORK.name, str(ROOT / "examples" / "embedding")]
    in_cython, in_numba = (importlib.import_module(m).total_score for m in ("sweep", "numba_sweep"))
    for name, work in [
        ("`expected_scores` on lists", lambda: expected_scores(decks)),
        ("`expected_scores` on an array", lambda: expected_scores(array)),
        ("a Cython `nogil` loop", lambda: in_cython(array)),
        ("a Numba loop", lambda: in_numba(array)),
    ]:
        time, ratio = compare(work, singly)
        report(name, duration(time / len(decks)), ratio, "×", most=1)
    for name, rows in [("lists", decks * 5), ("an array", np.tile(array, (5, 1)))]:
        time, ratio = compare(
            lambda rows=rows: expected_scores(rows, workers=2),
            lambda rows=rows: expected_scores(rows),
        )
        report(
            f"speed-up of two workers on {name}",
            duration(time / len(rows)),
            1 / ratio,
            "×",
            least=1.7,
        )
    setup = "import numpy as np; from pushluck import expected_scores; "
    setup += "rows = np.full((10**7, 8), 3, 'i1')"
    beyond = peak_mebibytes(f"{setup}; expected_scores(rows, workers=2)")
    beyond -= peak_mebibytes(f"{setup}; result = np.ones(len(rows))")
    report("memory beyond the result, 10 million decks", "", max(beyond, 0), " MiB", most=8)
