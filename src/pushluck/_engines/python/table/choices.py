"""Reads a choice from a solved table."""

from collections.abc import Sequence

from ...._common.types import Number
from ... import FLIP_THREE, FREEZE, MULTIPLIER, NUMBER, SECOND_CHANCE
from ...position import EncodedPosition
from .induction import Table


def look_up(
    table: Table, start: EncodedPosition, later: EncodedPosition, hand: Sequence[int]
) -> tuple[bool, Number] | None:
    """The choice in a position that can draw; None if play cannot lead there."""
    cell, forgiven = 0, start.busts - later.busts
    drawn = {SECOND_CHANCE: 0, FLIP_THREE: 0}
    for place, (role, _, copies) in enumerate(start.cards):
        gone = copies - later.cards[place][2]
        if not gone or start.is_inert(role):
            continue
        if role in drawn:
            drawn[role] += gone
        elif role == NUMBER and hand[place]:
            forgiven += copies - 1
        elif role == FREEZE or gone != hand[place]:
            return None
        for _ in range(hand[place] if role <= MULTIPLIER else 0):
            cell = table.cell_after(cell, place)
    phase = table.phase_of(drawn[SECOND_CHANCE], forgiven, drawn[FLIP_THREE], later.effects)
    return None if phase is None else table.choice(phase, cell)
