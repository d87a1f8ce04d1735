"""Whether to draw or stop in one position."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._common.budget import Budget
from .._common.types import Number
from .._engines import backend
from .._engines.objective import STAY_AT, Objective
from .._engines.position import EncodedPosition

if TYPE_CHECKING:
    from .._engines.python.entry.method import Solution


@dataclass(frozen=True)
class Advice:
    """Whether to draw, and why. Values are scores, or else utilities or chances of a target.

    stop_value: the worth of stopping now.
    draw_value: of drawing once and then playing on; None if no draw is allowed.
    bust_probability: of the next card; 0 if no draw is allowed.
    """

    draw: bool
    stop_value: Number
    draw_value: Number | None
    bust_probability: Number


def solution_of(
    position: EncodedPosition, objective: Objective, budget: Budget, **options: Any
) -> "Solution":
    """The one call into the engines. Only those in Python have fractions."""
    if objective.exact:
        from .._engines.python.entry.method import Solution

        return Solution(position, objective, budget, **options)
    return backend.draw.Solution(position, objective, budget, **options)


def advice_at(
    position: EncodedPosition, objective: Objective, budget: Budget, **options: Any
) -> Advice:
    return Advice(*solution_of(position, objective, budget, **options).advice)


def value_of(advice: Advice, objective: Objective) -> Number:
    """The worth of following the advice. Best play's does not depend on how a tie is called."""
    if advice.draw_value is None:
        return advice.stop_value
    if advice.draw:
        return advice.draw_value
    if objective.rule == STAY_AT:
        return advice.stop_value
    return max(advice.stop_value, advice.draw_value)
