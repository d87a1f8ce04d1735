"""A way of playing a game, and the advice it gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from .._common.budget import Budget
from .._common.distribution import Distribution
from .._common.progress import Ticker, ignore_progress
from .._common.shuffling import Pile, simulate
from .._common.types import Card, Number, Progress
from .cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from .checked import CheckedGame
from .plain import PlainSolver, is_plain
from .situation import Situation
from .solver import Endings, Goal, Solver
from .table import TableSolver


@dataclass(frozen=True)
class Advice:
    """Whether to draw, and why. Values are scores, or utilities if one was given.

    stop_value: the worth of stopping now.
    draw_value: of drawing once and then playing on; None if no draw is allowed.
    bust_probability: of the next card; 0 if no draw is allowed.
    """

    draw: bool
    stop_value: Number
    draw_value: Number | None
    bust_probability: Number


def make_solver(start: Situation, goal: Goal, budget: Budget, *, keep: bool) -> Solver:
    if goal.utility is None and is_plain(start, for_value_alone=not keep and goal.stay_at is None):
        return PlainSolver(start, goal)
    return TableSolver(start, goal, budget, keep=keep)


def advice_at(
    position: Situation, goal: Goal, budget: Budget, solver: Solver | None = None
) -> Advice:
    """The advice of a solver that covers the position, or else of a new one."""
    stop, never = goal.worth(position.score), goal.ratio(0)
    if not position.can_draw:
        return Advice(False, stop, None, never)
    cards, active = position.cards, position.active_cards
    if not active:
        return Advice(goal.stay_at is not None and position.score < goal.stay_at, stop, stop, never)
    if solver is None or not solver.covers(position):
        solver = make_solver(position, goal, budget, keep=False)
    draw, value = solver.draws(position), solver.draw_value(position, budget)
    if not draw and active < cards:  # after a card that does nothing, the player stops
        value += (stop - value) * goal.ratio(cards - active, cards)
    bust = never if position.has_second_chance else goal.ratio(position.busts, cards)
    return Advice(draw, stop, goal.bounded(value), bust)


def value_of(advice: Advice) -> Number:
    """The worth of following the advice."""
    return advice.draw_value if advice.draw and advice.draw_value is not None else advice.stop_value


class Strategy:
    """A way of playing a whole game, from `solve` or `evaluate`."""

    def __init__(
        self, start: Situation, goal: Goal, memory_limit: int, progress: Progress | None
    ) -> None:
        self._start = start
        self._goal = goal
        self._memory_limit = memory_limit
        self._progress = progress
        self._solver: Solver | None = None
        self._results: tuple[Distribution, Number, Number] | None = None
        ticker = Ticker(progress)
        budget = Budget(memory_limit, ticker.report)
        self._first = advice_at(start, goal, budget, self._solved(budget))
        ticker.finish()

    @property
    def value(self) -> Number:
        """The expected utility, which is the expected score unless a utility was given."""
        return value_of(self._first)

    @property
    def expected_score(self) -> Number:
        """The mean final score."""
        return self.value if self._goal.utility is None else self.distribution.mean()

    @property
    def distribution(self) -> Distribution:
        """The distribution of the final score; a bust is 0."""
        return self._played()[0]

    @property
    def bust_probability(self) -> Number:
        """The chance that the game ends in a bust."""
        return self._played()[1]

    @property
    def full_hand_probability(self) -> Number:
        """The chance of reaching `max_cards` numbers."""
        return self._played()[2]

    def advise(self, hand: Iterable[Card], seen: Iterable[Card] = ()) -> Advice:
        """What this strategy does with a hand. Other players' cards in `seen` mean a new solve."""
        position = Situation(self._start.game, hand, seen)
        budget = Budget(self._memory_limit, ignore_progress)
        return advice_at(position, self._goal, budget, self._solved(budget))

    def simulate(self, games: int, seed: int | None = None) -> Distribution:
        """The share of each final score in that many shuffled games. A seed repeats them."""
        game, solver = self._start.game, self._solved(Budget(self._memory_limit, ignore_progress))
        return Distribution(simulate(partial(_play, game, solver), game.counts, games, seed))

    def _solved(self, budget: Budget) -> Solver:
        if self._solver is None:
            self._solver = make_solver(self._start, self._goal, budget, keep=True)
        return self._solver

    def _played(self) -> tuple[Distribution, Number, Number]:
        if self._results is None:
            never, certain = self._goal.ratio(0), self._goal.ratio(1)
            ticker = Ticker(self._progress)
            budget = Budget(self._memory_limit, ticker.report)
            endings = Endings({self._start.score: certain}, never, never)
            if self._first.draw and self._start.active_cards:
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
            ticker.finish()
        return self._results

    def __getstate__(self) -> dict[str, Any]:
        # The table belongs to one backend; it is solved again when it is needed.
        return vars(self) | {"_solver": None, "_progress": None}

    def __repr__(self) -> str:
        stay_at = self._goal.stay_at
        rule = "optimal" if stay_at is None else f"stay at {stay_at}"
        return f"<Strategy: {rule}, value {self.value}>"


def _play(game: CheckedGame, solver: Solver, pile: Pile[Card]) -> int:
    """The final score of one game."""
    position = Situation(game)
    forced, must_stop = 0, False
    while position.active_cards and not position.is_full:
        if not forced and (must_stop or not solver.draws(position)):
            break
        card = pile.draw()
        forced = max(forced - 1, 0)
        if card in position.held:
            if not position.has_second_chance:
                return 0
            position.has_second_chance = False
            position.discard(card)
        elif card in (FREEZE, FLIP_THREE) or (card == SECOND_CHANCE and position.has_second_chance):
            position.discard(card)
            forced += 3 * (game.rules.alone and card == FLIP_THREE)
            must_stop |= game.rules.alone and card == FREEZE
        else:
            position.hold(card)
    return position.score
