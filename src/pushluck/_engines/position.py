"""What can follow a position in a draw game; `compiled/position.pxd` has the same in C."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from .._common.actions import Effects
from . import FLIP_THREE, FREEZE, NUMBER

Code: TypeAlias = tuple[int, int]  # a card's role, and its points, addition or factor
# max_cards, alone, the bonus by numbers held, and the code of each name.
EngineRules: TypeAlias = tuple[int, bool, tuple[int, ...], Mapping[str, Code | None]]


class PileCounts(NamedTuple):
    cards: int  # all that are left
    active: int  # those that do something to this player
    copies: list[int]  # of each role, if active
    numbers: int  # different ones that are not held
    room: int  # numbers that fill the hand; one more than `numbers` if none do


class EncodedPosition(NamedTuple):
    rules: EngineRules
    cards: list[tuple[int, int, int]]  # role, amount and copies left; none of a number held
    held: int
    points: int
    added: int
    factor: int
    busts: int  # copies left of the numbers held
    effects: Effects

    @property
    def score(self) -> int:
        return score_of(self.rules, self.points, self.factor, self.added, self.held)

    def is_inert(self, role: int) -> bool:
        """Whether such a card goes to another player. It changes odds, but no value."""
        return role >= FLIP_THREE and not self.rules[1]

    def can_draw(self, pile: PileCounts) -> bool:
        return pile.cards > 0 and pile.room > 0 and not self.effects.is_frozen

    def count_pile(self) -> PileCounts:
        active = [0] * (FREEZE + 1)
        cards, numbers = self.busts, 0
        for role, _, copies in self.cards:
            cards += copies
            numbers += role == NUMBER and copies > 0
            active[role] += 0 if self.is_inert(role) else copies
        room = min(numbers + 1, self.rules[0] - self.held)
        return PileCounts(cards, self.busts + sum(active), active, numbers, room)


def score_of(rules: EngineRules, points: int, factor: int, added: int, held: int) -> int:
    bonuses = rules[2]
    return points * factor + added + (bonuses[held] if held < len(bonuses) else 0)
