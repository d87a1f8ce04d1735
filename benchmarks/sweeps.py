"""A designer's questions: sweeps, a distribution, and a target for a large deck."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from harness import compare, duration, heading, in_units, peak_mebibytes, report
from large_decks import SIXTY_FOUR
from small_decks import DECKS, each

from pushluck import expected_score, expected_scores, solve, sweep


def in_calls(name: str, work: Callable[[], object], decks: int, most: float | None) -> None:
    """Report the time for each of that many decks against `expected_score` on a list."""
    time, ratio = compare(work, each(expected_score, DECKS))
    report(name, duration(time / decks), ratio * len(DECKS) / decks, " calls", most=most)


def run() -> None:
    heading("Sweeps of 16 numbers, in calls of `expected_score` on a list")
    array = np.array(DECKS * 5)
    for name, goals, most in [
        ("`sweep` of an array, for each deck", {}, 4),
        ("with `target=25`", {"target": 25}, 12),
        ("with `stay_at=25`", {"stay_at": 25}, 12),
        ("with `stay_at=25` and `target=30`", {"stay_at": 25, "target": 30}, None),
    ]:
        in_calls(name, partial(sweep, array, **goals), len(array), most)
    distributions = each(lambda deck: solve(deck).distribution, DECKS[:200])
    in_calls("`solve(deck).distribution`", distributions, 200, 250)

    heading("Targets, DataFrames and memory")
    in_units("the best chance of 150 on 64 numbers", lambda: solve(SIXTY_FOUR, target=150).value, 1)
    plain = pd.DataFrame(array)
    nullable = plain.astype("Int64")
    time, ratio = compare(partial(expected_scores, nullable), partial(expected_scores, plain))
    report("nullable columns against plain ones", duration(time / len(array)), ratio, "×", most=2)
    setup = "import numpy as np, pandas as pd; from pushluck import sweep; "
    setup += "frame = pd.DataFrame({n: pd.array(np.full(10**6, 3, 'i1')) for n in range(1, 9)})"
    beyond = peak_mebibytes(f"{setup}; sweep(frame, workers=2)")
    beyond -= peak_mebibytes(f"{setup}; result = np.ones((3, len(frame)))")
    report("memory beyond the result, a million decks", "", max(beyond, 0), " MiB", most=8)
