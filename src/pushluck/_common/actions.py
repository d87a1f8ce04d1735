"""What happens when a player takes a card, and what the action cards leave in force."""

from typing import Literal, NamedTuple

SECOND_CHANCE = "second-chance"
FREEZE = "freeze"
FLIP_THREE = "flip-three"
FORCED_DRAWS = 3  # by one flip-three

Outcome = Literal["kept", "attack", "spare", "saved", "bust"]


def outcome(card: object, is_duplicate: bool, is_protected: bool) -> Outcome:
    """What becomes of a card. A duplicate is a number that the hand already holds.

    A second chance saves its holder from one duplicate, and another beside it is a spare.
    An attack, which is a freeze or a flip-three, is played on someone.
    """
    if is_duplicate:
        return "saved" if is_protected else "bust"
    if card in (FREEZE, FLIP_THREE):
        return "attack"
    return "spare" if is_protected and card == SECOND_CHANCE else "kept"


class Effects(NamedTuple):
    """What action cards have left in force."""

    is_protected: bool = False  # by a second chance
    forced: int = 0  # draws still owed
    has_freeze: bool = False  # it waits for those draws

    @property
    def is_frozen(self) -> bool:
        return self.has_freeze and not self.forced

    def after(self, card: object, outcome: Outcome, alone: bool) -> "Effects":
        """Every card drawn counts as one forced draw. A player `alone` suffers their own attack."""
        is_protected = self.is_protected and outcome != "saved"
        effects = Effects(is_protected, max(self.forced - 1, 0), self.has_freeze)
        return effects.receive(card) if alone or outcome != "attack" else effects

    def receive(self, card: object) -> "Effects":
        """An action card acts on this player. Any other card changes nothing."""
        return Effects(
            self.is_protected or card == SECOND_CHANCE,
            self.forced + FORCED_DRAWS * (card == FLIP_THREE),
            self.has_freeze or card == FREEZE,
        )
