"""When two values count as equal, so that floats find the ties that fractions do.

`_engines/compiled/ties.pxd` is the twin.
"""

from typing import Any

TOLERANCE = 1e-12  # relative; two sums of the same value differ by less


def beats(draw: Any, stop: Any, stakes: float = 0) -> bool:
    """Rounding grows with the result, and with the `stakes` that cancelled on the way to it."""
    slack = TOLERANCE * (abs(stop) + 0.01 * stakes) if isinstance(draw, float) else 0
    return bool(draw > stop + slack)


def is_tie(one: Any, other: Any) -> bool:
    return not beats(one, other) and not beats(other, one)
