"""A way of playing a whole game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from .._common.budget import Budget
from .._common.distribution import Distribution
from .._common.types import Card, Number, Progress
from .._engines import BUSTS, MEAN
from .._engines.objective import FOR_AVERAGE, FOR_TARGET, STAY_AT, Objective
from .advice import Advice, advice_at, solution_of, value_of
from .position import Position

if TYPE_CHECKING:
    from .._engines.python.draw import Solution


class _Results(NamedTuple):
    distribution: Distribution
    bust: Number
    full_hand: Number


class Strategy:
    """A way of playing a whole game, from `solve` or `evaluate`."""

    def __init__(
        self, start: Position, objective: Objective, memory_limit: int, progress: Progress | None
    ) -> None:
        self._start = start
        self._objective = objective
        self._memory_limit = memory_limit
        self._progress = progress
        self._solution: Solution | None = None
        self._sums: dict[int, Number | None] = {}
        self._results: _Results | None = None
        self._busts: Mapping[int, Number] | None = None
        with self._budget() as budget:
            self._first = Advice(*self._solved(budget).advice)
        self._unwatched = Budget(memory_limit)

    @property
    def value(self) -> Number:
        """What it plays for: the expected score or utility, or the chance of the target."""
        return value_of(self._first, self._objective)

    @property
    def expected_score(self) -> Number:
        """The mean final score."""
        if self._objective.rule in (FOR_AVERAGE, STAY_AT):
            return self.value
        mean = self._forward_sum(MEAN)
        return self.distribution.mean() if mean is None else mean

    @property
    def distribution(self) -> Distribution:
        """The distribution of the final score; a bust is 0."""
        return self._played().distribution

    @property
    def bust_probability(self) -> Number:
        """The chance that the game ends in a bust."""
        chance = self._forward_sum(BUSTS)
        return self._played().bust if chance is None else chance

    @property
    def full_hand_probability(self) -> Number:
        """The chance of reaching `max_cards` numbers."""
        return self._played().full_hand

    def advise(self, hand: Iterable[Card], seen: Iterable[Card] = ()) -> Advice:
        """What this strategy does with a hand. Other players' cards in `seen` mean a new solve."""
        game, budget = self._start.game, self._unwatched
        solution = self._solved(budget)
        fields = solution.quick_advice(game.places, hand, seen, budget)
        if fields is not None:
            return Advice(*fields)
        position = Position(game, hand, seen)
        later, held = position.encoded(), Counter(position.scoring)
        fields = solution.advice_at(later, [held[card] for card in game.counts])
        return advice_at(later, self._objective, budget) if fields is None else Advice(*fields)

    def simulate(
        self, games: int, seed: int | None = None, *, progress: Progress | None = None
    ) -> Distribution:
        """The share of each final score in that many shuffled games. A seed repeats them."""
        from .._common.shuffling import Simulation

        with Budget(progress=self._progress if progress is None else progress) as budget:
            simulation = Simulation(games, seed, budget.report)
            cursor = self._solved(self._unwatched).cursor(self._unwatched)
            tally = cursor.play_many(list(self._start.counts.values()), simulation)
        return Distribution(simulation.shares(tally))

    def _busts_by_score(self, budget: Budget) -> Mapping[int, Number] | None:
        """For a race: the chance that each score is the last one to stop on before a bust.

        None if scores can fall, as the last is then not always the highest.
        """
        if self._start.game.scores_can_fall:
            return None
        if not self._is_played:
            return {}
        if self._busts is None:
            endings = self._solved(budget).endings(budget, with_busts=True)
            self._results = self._results or self._results_of(*endings[:3])
            self._busts = endings[3]
        return self._busts

    def _endings_stopping_at(self, score: int, budget: Budget) -> Mapping[int, Number]:
        """For a race: the distribution if it also stops from `score` up, where it is free to."""
        if not self._is_played:
            return self.distribution
        endings = self._solved(budget).table_endings(budget, stop_at=score)
        return self._results_of(*endings[:3]).distribution

    @property
    def _is_played(self) -> bool:
        game = self._start.game
        return self._first.draw and len(game.inert) < len(game.counts)

    def _budget(self) -> Budget:
        return Budget(self._memory_limit, self._progress)

    def _solved(self, budget: Budget) -> "Solution":
        if self._solution is None:
            self._solution = solution_of(self._start.encoded(), self._objective, budget, keep=True)
        return self._solution

    def _forward_sum(self, measure: int) -> Number | None:
        """A plain game has a quicker way to one figure than through its whole distribution."""
        if measure not in self._sums:
            budget, total = self._budget(), None
            if self._results is None:
                total = self._solved(budget).forward_sum(measure, budget)
            if total is not None:
                budget.finish()
            self._sums[measure] = total
        return self._sums[measure]

    def _played(self) -> _Results:
        if self._results is None:
            with self._budget() as budget:
                if self._is_played:
                    stops, bust, full_hand, _ = self._solved(budget).endings(budget)
                else:
                    stops = {self._start.encoded().score: self._objective.ratio(1)}
                    bust = full_hand = self._objective.ratio(0)
            self._results = self._results_of(stops, bust, full_hand)
        return self._results

    def _results_of(self, scores: dict[int, Number], bust: Number, full_hand: Number) -> _Results:
        certain = self._objective.ratio(1)
        scores[0] = scores.get(0, 0) + bust
        likeliest = max(scores, key=scores.__getitem__)
        scores[likeliest] = min(scores[likeliest], certain)  # it may have rounded past 1
        return _Results(Distribution(scores), min(bust, certain), min(full_hand, certain))

    def __getstate__(self) -> dict[str, Any]:
        # The solution belongs to one backend; it is found again when it is needed.
        return vars(self) | {"_solution": None, "_progress": None}

    def __repr__(self) -> str:
        threshold = self._objective.threshold
        names = {STAY_AT: f"stay at {threshold}", FOR_TARGET: f"target {threshold}"}
        return f"<Strategy: {names.get(self._objective.rule, 'optimal')}, value {self.value}>"
