"""From a choice to the advice that a user gets."""

from typing import TypeAlias

from ...._common.types import Number
from ...objective import STAY_AT, Objective
from ...position import EncodedPosition, PileCounts

Choice: TypeAlias = tuple[bool, Number]  # whether to draw, and the worth of drawing an active card
AdviceFields: TypeAlias = tuple[bool, Number, Number | None, Number]


def advice_for(
    position: EncodedPosition, pile: PileCounts, objective: Objective, choice: Choice
) -> AdviceFields:
    """The choice counts only if an active card can be drawn."""
    stop, never = objective.worth(position.score), objective.ratio(0)
    if not position.can_draw(pile):
        return False, stop, None, never
    if not pile.active:
        is_short = objective.rule == STAY_AT and stop < objective.threshold
        return is_short or position.effects.forced > 0, stop, stop, never
    draws, value = choice
    if not draws and pile.active < pile.cards:  # after a card that does nothing, the player stops
        value += (stop - value) * objective.ratio(pile.cards - pile.active, pile.cards)
    # Rounding must not pass the best worth, or a chance could be more than certain.
    if objective.is_a_chance:
        value = min(value, objective.ratio(1))
    elif objective.utility is not None:
        value = min(value, objective.utility.best)
    bust = never if position.effects.is_protected else objective.ratio(position.busts, pile.cards)
    return draws, stop, value, bust
