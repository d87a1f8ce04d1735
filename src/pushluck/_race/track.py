"""The goal and the finish of a race, and the units in which the engines count its points."""

from dataclasses import dataclass

from .._common.budget import Budget
from .._common.limits import TooLargeError
from .._common.settings import setting
from .._engines import backend
from .._engines.python import PATIENCE

MAX_POINTS = 500_000_000  # so that a total and a score add up in 32 bits


@dataclass(frozen=True)
class Track:
    """`unit` divides every score and total, as 50 does in Farkle, which spares most totals."""

    points: int
    finishes_round: bool
    unit: int

    @property
    def goal(self) -> int:
        return -(-self.points // self.unit)

    def steps(self, score: int) -> int:
        """A score in units. Where only the goal matters, scores past it are all the same."""
        most = MAX_POINTS if self.finishes_round else self.goal
        return max(-most, min(score // self.unit, most))

    def points_needed(self, need: int) -> int:
        """At the total that is `need` units short of the goal."""
        return self.points - (self.goal - need) * self.unit


class Clock:
    """Holds a race to its budget, and passes on how much of it is `done`."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.done = 0.0
        self._is_compiled = backend.backend() != "python"

    def expect(self, memory: float, compiled: float = 0, python: float = 0) -> None:
        """Refuse at once work that is estimated, in seconds of each kind, to pass the limits."""
        seconds = python + compiled * (1 if self._is_compiled else 300 / PATIENCE)
        try:
            self.budget.check(memory, seconds)
        except TooLargeError as refusal:
            raise TooLargeError(f"{refusal}. {_advice()}") from None

    def check(self) -> None:
        if self.budget.elapsed > self.budget.seconds * (1 if self._is_compiled else PATIENCE):
            raise TooLargeError(
                f"this race passed the time allowed, which grows with {setting('memory_limit')}; "
                f"it may last very long, or for ever. {_advice()}"
            )
        self.budget.report(self.done)


def _advice() -> str:
    return f"Try a lower {setting('goal')}, a smaller turn, or seats that play a fixed way"
