"""Solves games with any rules by backward induction over a table."""

from collections.abc import Callable

from .._common.actions import FLIP_THREE, SECOND_CHANCE
from .._common.budget import Budget
from .._common.types import Number
from .._engines import backend
from .position import Position
from .solver import Endings, Objective


class TableSolver:
    """With `keep`, it answers for later positions and for the endings; without, for `start`."""

    def __init__(
        self,
        start: Position,
        objective: Objective,
        budget: Budget,
        *,
        keep: bool,
        after_pile: Callable[[bool, int, bool], Number] | None = None,
    ) -> None:
        self._start = start
        if objective.exact:
            from .._engines.python.table import ExactTable
        make = ExactTable if objective.exact else backend.draw.Table
        self.table = make(
            start.encoded(), objective.utility, objective.stay_at, keep, after_pile, budget
        )

    def covers(self, position: Position) -> bool:
        """Whether the cards seen are ones that the player could have drawn and lost."""
        if position is self._start:
            return True
        unnoticed = {SECOND_CHANCE, FLIP_THREE, *position.game.inert, *position.held}
        return unnoticed.issuperset(position.seen) and self._phase(position) is not None

    def draws(self, position: Position) -> bool:
        return self._choice(position)[0]

    def draw_value(self, position: Position, budget: Budget) -> Number:
        return self._choice(position)[1]

    def endings(self, budget: Budget) -> Endings:
        return Endings(*self.table.endings(budget))

    def bust_probability(self, budget: Budget) -> None:
        return None

    def _choice(self, position: Position) -> tuple[bool, Number]:
        if position is self._start:
            return self.table.first_choice()
        read, cell = position.bookmark  # so that a long simulated game is not read again and again
        for card in position.scoring[read:]:
            cell = self.table.cell_after(cell, position.game.places[card])
        position.bookmark = len(position.scoring), cell
        return self.table.choice(cell, self._phase(position) or 0)

    def _phase(self, position: Position) -> int | None:
        before, now = self._start.counts, position.counts
        return self.table.phase_of(
            before.get(SECOND_CHANCE, 0) - now.get(SECOND_CHANCE, 0),
            position.forgiven,
            (before.get(FLIP_THREE, 0) - now.get(FLIP_THREE, 0)) * position.game.rules.alone,
            position.effects,
        )
