"""Repeats a sweep over a table until it settles, as it must where totals can fall."""

from array import array
from collections.abc import Callable, Sequence

ACCURACY = 1e-11
ROUNDING = 4e-15
MOST_LEAPS = 100


def converge(sweep: Callable[[], float], tables: "Sequence[array[float]]", high: float) -> None:
    """`sweep` updates the tables, whose numbers lie from 0 to `high`, and gives the change.

    Changes come to shrink by a steady ratio. That ratio tells how far there is still to go, and
    if it is near 1, the tables leap there (Aitken's method).
    """
    change, ratio, slowest, leaps = sweep(), 0.0, 0.0, 0
    while True:
        before, last_change, last_ratio = [table[:] for table in tables], change, ratio
        change = sweep()
        if max(change, last_change) <= ROUNDING:
            return
        ratio = change / max(last_change, ROUNDING)
        if last_change < ACCURACY * (1 - max(ratio, slowest)):
            return
        if ratio > 0.6 and abs(ratio - last_ratio) < 0.01 * (1 - ratio) and leaps < MOST_LEAPS:
            factor = ratio / (1 - ratio)
            for table, old in zip(tables, before, strict=True):
                ahead = (x + factor * (x - y) for x, y in zip(table, old, strict=True))
                table[:] = array("d", [max(0, min(x, high)) for x in ahead])
            slowest, leaps = max(slowest, ratio), leaps + 1
            change, ratio = sweep(), 0.0
