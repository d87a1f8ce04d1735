"""What the action cards do to the player who keeps them."""

from typing import NamedTuple

SECOND_CHANCE = "second-chance"
FREEZE = "freeze"
FLIP_THREE = "flip-three"
FORCED_DRAWS = 3  # by one flip-three


class Effects(NamedTuple):
    """What action cards have left in force."""

    is_protected: bool = False  # by a second chance
    forced: int = 0  # draws still owed
    has_freeze: bool = False  # it waits for those draws

    @property
    def is_frozen(self) -> bool:
        return self.has_freeze and not self.forced

    def after_draw(self) -> "Effects":
        """Every card drawn counts as one forced draw."""
        return Effects(self.is_protected, max(self.forced - 1, 0), self.has_freeze)

    def after_duplicate(self) -> "Effects | None":
        """The second chance is spent; without one it is a bust, which is None."""
        return Effects(False, self.forced, self.has_freeze) if self.is_protected else None

    def receive(self, card: object) -> "Effects":
        """An action card acts on this player. Any other card changes nothing."""
        return Effects(
            self.is_protected or card == SECOND_CHANCE,
            self.forced + FORCED_DRAWS * (card == FLIP_THREE),
            self.has_freeze or card == FREEZE,
        )
