"""Which solver a position gets."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from .._common.budget import Budget
from .._common.limits import TooLargeError
from .._common.types import Number
from .plain import PlainSolver, is_plain
from .position import Position
from .solver import Endings, Objective, Solver
from .table import TableSolver

Result = TypeVar("Result")


def make_solver(start: Position, objective: Objective, budget: Budget, *, keep: bool) -> Solver:
    is_free = objective.utility is None and not start.effects.forced
    if is_free and is_plain(start):
        return PlainFirst(start, objective)
    return TableSolver(start, objective, budget, keep=keep)


class PlainFirst:
    """The forward sum, or the table for the few games that only it can hold."""

    def __init__(self, start: Position, objective: Objective) -> None:
        self._start, self._objective = start, objective
        self._plain = PlainSolver(start, objective)

    def covers(self, position: Position) -> bool:
        return self._plain.covers(position)

    def draws(self, position: Position) -> bool:
        return self._plain.draws(position)

    def draw_value(self, position: Position, budget: Budget) -> Number:
        return self._either(lambda s: s.draw_value(position, budget), position, budget, keep=False)

    def endings(self, budget: Budget) -> Endings:
        return self._either(lambda s: s.endings(budget), self._start, budget, keep=True)

    def bust_probability(self, budget: Budget) -> Number | None:
        with suppress(TooLargeError):
            return self._plain.bust_probability(budget)
        return None

    def _either(
        self, work: Callable[[Solver], Result], start: Position, budget: Budget, *, keep: bool
    ) -> Result:
        try:
            return work(self._plain)
        except TooLargeError:
            with suppress(TooLargeError):
                return work(TableSolver(start, self._objective, budget, keep=keep))
            raise
