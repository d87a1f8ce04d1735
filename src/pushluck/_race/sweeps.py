"""Repeats a sweep over a table until it settles, as it must where totals can fall."""

from array import array
from collections.abc import Callable, Sequence

ACCURACY = 1e-11
ROUNDING = 4e-15
MOST_LEAPS = 100
STRIDES_TO_SETTLE = 6


def converge(sweep: Callable[[], float], tables: "Sequence[array[float]]", high: float) -> None:
    """`sweep` updates the tables, whose numbers lie from 0 to `high`, and gives the change.

    Changes come to shrink by a steady ratio. That ratio tells how far there is still to go, and
    if it is near 1, the tables leap there (Aitken's method). A ratio too near 1 to measure is
    taken over a longer stride of sweeps.
    """
    stride, slowest, leaps = 1, 0.0, 0  # the slowest ratio is for one sweep
    while True:
        change, ratio = sum(sweep() for _ in range(stride)), 0.0
        for _ in range(STRIDES_TO_SETTLE):
            before, last_change, last_ratio = [table[:] for table in tables], change, ratio
            change = sum(sweep() for _ in range(stride))
            ratio = change / max(last_change, ROUNDING)
            if max(change, last_change) <= ROUNDING * stride:
                return
            if last_change < ACCURACY * (1 - max(ratio, slowest**stride)):
                return
            if ratio > 0.6 and abs(ratio - last_ratio) < 0.02 * (1 - ratio) and leaps < MOST_LEAPS:
                _leap(tables, before, ratio / (1 - ratio), high)
                slowest, leaps = max(slowest, ratio ** (1 / stride)), leaps + 1
                break
        else:
            stride *= 2 if ratio > 0.8 else 1


def _leap(
    tables: "Sequence[array[float]]", before: "Sequence[array[float]]", factor: float, high: float
) -> None:
    for table, old in zip(tables, before, strict=True):
        ahead = (x + factor * (x - y) for x, y in zip(table, old, strict=True))
        table[:] = array("d", [max(0, min(x, high)) for x in ahead])
