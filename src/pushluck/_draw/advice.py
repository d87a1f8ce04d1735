"""Whether to draw or stop in one position."""

from dataclasses import dataclass

from .._common.budget import Budget
from .._common.types import Number
from .choosing import make_solver
from .position import Position
from .solver import Objective, Solver


@dataclass(frozen=True)
class Advice:
    """Whether to draw, and why. Values are scores, or utilities if one was given.

    stop_value: the worth of stopping now.
    draw_value: of drawing once and then playing on; None if no draw is allowed.
    bust_probability: of the next card; 0 if no draw is allowed.
    """

    draw: bool
    stop_value: Number
    draw_value: Number | None
    bust_probability: Number


def advice_at(
    position: Position, objective: Objective, budget: Budget, solver: Solver | None = None
) -> Advice:
    """The advice of a solver that covers the position, or else of a new one."""
    stop, never = objective.worth(position.score), objective.ratio(0)
    if not position.can_draw:
        return Advice(False, stop, None, never)
    cards, active = position.cards, position.active_cards
    if not active:
        is_short = objective.stay_at is not None and position.score < objective.stay_at
        return Advice(is_short or position.effects.forced > 0, stop, stop, never)
    if solver is None or not solver.covers(position):
        solver = make_solver(position, objective, budget, keep=False)
    draw, value = solver.draws(position), solver.draw_value(position, budget)
    if not draw and active < cards:  # after a card that does nothing, the player stops
        value += (stop - value) * objective.ratio(cards - active, cards)
    bust = never if position.has_second_chance else objective.ratio(position.busts, cards)
    return Advice(draw, stop, objective.bounded(value), bust)


def value_of(advice: Advice, objective: Objective) -> Number:
    """The worth of following the advice. Best play's does not depend on how a tie is called."""
    if advice.draw_value is None:
        return advice.stop_value
    if advice.draw:
        return advice.draw_value
    return (
        max(advice.stop_value, advice.draw_value)
        if objective.stay_at is None
        else advice.stop_value
    )
