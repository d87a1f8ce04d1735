"""A way of playing a whole game."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from .._common.budget import Budget
from .._common.distribution import Distribution
from .._common.shuffling import simulate
from .._common.types import Card, Number, Progress
from .advice import Advice, advice_at, value_of
from .choosing import make_solver
from .playing import play
from .position import Position
from .solver import Endings, Objective, Solver
from .table import TableSolver


class Strategy:
    """A way of playing a whole game, from `solve` or `evaluate`."""

    def __init__(
        self, start: Position, objective: Objective, memory_limit: int, progress: Progress | None
    ) -> None:
        self._start = start
        self._objective = objective
        self._memory_limit = memory_limit
        self._progress = progress
        self._solver: Solver | None = None
        self._bust: Number | None = None
        self._results: tuple[Distribution, Number, Number] | None = None
        with Budget(memory_limit, progress) as budget:
            self._first = advice_at(start, objective, budget, self._solved(budget))

    @property
    def value(self) -> Number:
        """The expected utility, which is the expected score unless a utility was given."""
        return value_of(self._first, self._objective)

    @property
    def expected_score(self) -> Number:
        """The mean final score."""
        return self.value if self._objective.utility is None else self.distribution.mean()

    @property
    def distribution(self) -> Distribution:
        """The distribution of the final score; a bust is 0."""
        return self._played()[0]

    @property
    def bust_probability(self) -> Number:
        """The chance that the game ends in a bust."""
        if self._bust is None and self._results is None and self._is_played:
            if isinstance(self._solver, TableSolver):
                return self._played()[1]
            with Budget(self._memory_limit, self._progress) as budget:
                self._bust = self._solved(budget).bust_probability(budget)
        return (
            self._played()[1] if self._bust is None else min(self._bust, self._objective.ratio(1))
        )

    @property
    def full_hand_probability(self) -> Number:
        """The chance of reaching `max_cards` numbers."""
        return self._played()[2]

    def advise(self, hand: Iterable[Card], seen: Iterable[Card] = ()) -> Advice:
        """What this strategy does with a hand. Other players' cards in `seen` mean a new solve."""
        if type(self._solver) is TableSolver:
            fields = self._solver.table.quick_advice(self._start.game.places, hand, seen)
            if fields is not None:
                return Advice(*fields)
        position = Position(self._start.game, hand, seen)
        budget = Budget(self._memory_limit)
        return advice_at(position, self._objective, budget, self._solved(budget))

    def simulate(self, games: int, seed: int | None = None) -> Distribution:
        """The share of each final score in that many shuffled games. A seed repeats them."""
        game, solver = self._start.game, self._solved(Budget(self._memory_limit))
        return Distribution(simulate(partial(play, game, solver), game.counts, games, seed))

    @property
    def _is_played(self) -> bool:
        return self._first.draw and self._start.active_cards > 0

    def _solved(self, budget: Budget) -> Solver:
        if self._solver is None:
            self._solver = make_solver(self._start, self._objective, budget, keep=True)
        return self._solver

    def _played(self) -> tuple[Distribution, Number, Number]:
        if self._results is None:
            never, certain = self._objective.ratio(0), self._objective.ratio(1)
            endings = Endings({self._start.score: certain}, never, never)
            with Budget(self._memory_limit, self._progress) as budget:
                if self._is_played:
                    endings = self._solved(budget).endings(budget)
            scores = endings.stops
            scores[0] = scores.get(0, never) + endings.bust
            likeliest = max(scores, key=scores.__getitem__)
            scores[likeliest] = min(scores[likeliest], certain)  # it may have rounded past 1
            distribution = Distribution(scores)
            self._results = (
                distribution,
                min(endings.bust, certain),
                min(endings.full_hand, certain),
            )
        return self._results

    def __getstate__(self) -> dict[str, Any]:
        # The table belongs to one backend; it is solved again when it is needed.
        return vars(self) | {"_solver": None, "_progress": None}

    def __repr__(self) -> str:
        stay_at = self._objective.stay_at
        rule = "optimal" if stay_at is None else f"stay at {stay_at}"
        return f"<Strategy: {rule}, value {self.value}>"
