"""Ties stop, and floats must find the ties that fractions do; the twin of `compiled/ties.pxd`."""

from typing import Any


def beats(draw: Any, stop: Any, stakes: float = 0) -> bool:
    """Rounding grows with the result, and with the `stakes` that cancelled on the way to it."""
    slack = 1e-12 * abs(stop) + 1e-14 * stakes if isinstance(draw, float) else 0
    return bool(draw > stop + slack)
