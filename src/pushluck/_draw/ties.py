"""When drawing and stopping give the same chance, the better average decides."""

from collections.abc import Callable
from dataclasses import replace

from .._common.ties import is_tie
from .advice import Advice


def break_tie(advice: Advice, for_average: Callable[[], Advice]) -> Advice:
    """The same values, with the call of `for_average()` if they are equal."""
    stop, draw = advice.stop_value, advice.draw_value
    if draw is None:
        return advice
    return replace(advice, draw=for_average().draw) if is_tie(stop, draw) else advice
