"""When drawing and stopping give the same chance, the better average decides."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from .advice import Advice

ROUNDING = 1e-12  # relative; two sums of the same chance differ by less


def break_tie(advice: Advice, for_average: Callable[[], Advice]) -> Advice:
    """The same values, with the call of `for_average()` if they are equal."""
    stop, draw = advice.stop_value, advice.draw_value
    if draw is None:
        return advice
    is_exact = isinstance(draw, Fraction)
    is_tie = stop == draw if is_exact else math.isclose(stop, draw, rel_tol=ROUNDING)
    return replace(advice, draw=for_average().draw) if is_tie else advice
