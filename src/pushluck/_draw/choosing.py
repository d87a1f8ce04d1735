"""Which solver a position gets."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from .._common.budget import Budget
from .._common.limits import TooLargeError
from .._common.types import Number
from .plain import PlainSolver, is_plain
from .situation import Situation
from .solver import Endings, Goal, Solver
from .table import TableSolver

Result = TypeVar("Result")


def make_solver(start: Situation, goal: Goal, budget: Budget, *, keep: bool) -> Solver:
    is_free = goal.utility is None and not start.effects.forced
    if is_free and is_plain(start):
        return PlainFirst(start, goal)
    return TableSolver(start, goal, budget, keep=keep)


class PlainFirst:
    """The forward sum, or the table for the few games that only it can hold."""

    def __init__(self, start: Situation, goal: Goal) -> None:
        self._start, self._goal = start, goal
        self._plain = PlainSolver(start, goal)

    def covers(self, position: Situation) -> bool:
        return self._plain.covers(position)

    def draws(self, position: Situation) -> bool:
        return self._plain.draws(position)

    def draw_value(self, position: Situation, budget: Budget) -> Number:
        return self._either(lambda s: s.draw_value(position, budget), position, budget, keep=False)

    def endings(self, budget: Budget) -> Endings:
        return self._either(lambda s: s.endings(budget), self._start, budget, keep=True)

    def bust_probability(self, budget: Budget) -> Number | None:
        with suppress(TooLargeError):
            return self._plain.bust_probability(budget)
        return None

    def _either(
        self, work: Callable[[Solver], Result], start: Situation, budget: Budget, *, keep: bool
    ) -> Result:
        try:
            return work(self._plain)
        except TooLargeError:
            with suppress(TooLargeError):
                return work(TableSolver(start, self._goal, budget, keep=keep))
            raise
