"""What the plain and the table solver have in common."""

from fractions import Fraction
from typing import NamedTuple, Protocol

from .._common.budget import Budget
from .._common.types import Number
from .._common.utility import CheckedUtility
from .position import Position


class Objective(NamedTuple):
    """How the player plays, and in which arithmetic."""

    exact: bool = False
    utility: CheckedUtility | None = None
    stay_at: int | None = None  # stop from this score up; None plays optimally

    def ratio(self, numerator: int, denominator: int = 1) -> Number:
        return Fraction(numerator, denominator) if self.exact else numerator / denominator

    def worth(self, score: int) -> Number:
        return self.ratio(score) if self.utility is None else self.utility(score)

    def bounded(self, value: Number) -> Number:
        """Undo rounding past the best utility: with `at_least`, a value is a probability."""
        return value if self.utility is None else min(value, self.utility.best)


class Endings(NamedTuple):
    stops: dict[int, Number]  # the chance of each final score, busts apart
    bust: Number
    full_hand: Number


class Solver(Protocol):
    """A game solved from a starting position.

    A position passed in must be covered, allow a draw, and have an active card left.
    """

    def covers(self, position: Position) -> bool: ...

    def draws(self, position: Position) -> bool: ...

    def draw_value(self, position: Position, budget: Budget) -> Number:
        """The worth of drawing an active card and playing on."""

    def endings(self, budget: Budget) -> Endings:
        """How games from the starting position end."""

    def bust_probability(self, budget: Budget) -> Number | None:
        """That of `endings`, if there is a quicker way to it."""
