"""What to do now, and why, in one line."""

from collections.abc import Callable
from typing import NamedTuple

from .. import Advice
from .._common.ties import is_tie
from .numbers import amount, chance_text


class Call(NamedTuple):
    """A view that shows the risk elsewhere leaves it out with `_replace(risk="")`."""

    verb: str  # DRAW, STOP, STAY or AIM AT someone
    reason: str
    risk: str = ""
    remark: str = ""

    @property
    def explanation(self) -> str:
        risk, remark = self.risk and f"; {self.risk}", self.remark and f" ({self.remark})"
        return self.reason + risk + remark

    def __str__(self) -> str:
        return f"{self.verb}: {self.explanation}"


def describe_call(
    advice: Advice, target: int | None, for_average: Callable[[], Advice], *, stays: bool = False
) -> Call:
    """The call in one line, with the better choice first. At a Flip 7 table, one `stays`."""
    verb, stopping = ("STAY", "staying") if stays else ("STOP", "stopping")
    stop, draw = advice.stop_value, advice.draw_value
    if target is not None and stop == draw == 0:  # a tie that says nothing about what to do
        call = describe_call(for_average(), None, for_average, stays=stays)
        return call._replace(remark=f"{target} is out of reach")
    show = amount if target is None else chance_text
    goal = "" if target is None else f" to reach {target}"
    average = "" if goal else " on average"
    if draw is None:
        return Call(verb, f"{show(stop)}{goal}; no draw is allowed")
    risk = f"{chance_text(advice.bust_probability, 0)} to bust"
    is_level = target is not None and is_tie(stop, draw)
    remark = "a tie, so play for points" * is_level
    if advice.draw:
        reason = f"{show(draw)}{goal}{average}, against {show(stop)} for {stopping}"
    else:
        reason = f"{show(stop)}{goal}, against {show(draw)}{average} for drawing"
    return Call("DRAW" if advice.draw else verb, reason, risk, remark)
