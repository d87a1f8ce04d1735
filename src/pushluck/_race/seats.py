"""What can sit in a race, and the turn that each kind takes."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from math import gcd
from threading import Lock
from typing import Any

from .._common.amounts import as_written, merged
from .._common.budget import Budget, Share
from .._common.checks import show
from .._common.distribution import Distribution
from .._common.types import Number, Utility
from .._custom.game import Game, GameStrategy
from .._custom.moves import Choice, End
from .._custom.solution import Problem, Solution, advice, solved
from .._draw.strategy import Strategy
from .._engines.race_tables import Turn
from . import duel
from .draw_game import DrawGame
from .game_turn import GameTurn
from .steps import fixed_turn
from .track import Clock, Track

EDGE_BYTES, EDGE_SECONDS = 200, 2e-6  # while a turn is written down
# The chance of each score for a seat that needs so many points, and stops once it can have them.
Stopping = Callable[[int, Budget], Mapping[int, Number]]


class GameSeat:
    """Plays to win. Its turn is explored once, and valued again for each piece of advice."""

    def __init__(self, game: Game[Any, Any], track: Track, rivals: int, clock: Clock) -> None:
        def check_size(edges: int, scores: Iterable[int]) -> None:
            """The unit can only shrink as scores are found, so the race is at least this large."""
            clock.expect(EDGE_BYTES * edges, python=EDGE_SECONDS * edges)
            if rivals:
                duel.check_size(edges, 0, replace(track, unit=gcd(*scores) or track.points), clock)

        def watch(solution: Solution) -> None:
            explorer, usage = solution.explorer, solution.usage
            self.scores = _whole(explorer.outcomes[node].score for node in explorer.endings)
            draws = max(usage.positions, usage.states) * len(explorer.kinds)
            check_size((draws + len(explorer.graph.options)) // 2, self.scores)  # as many merge

        if isinstance(game, DrawGame):
            check_size(game.least_edges(), game.amounts())
        self._game = game
        self._rules = replace(game._rules, enough=None if track.finishes_round else track.points)
        pile, state = game._position((), (), ...)
        problem = Problem(self._rules, utility=lambda _: 0, exact=False, watch=watch)
        self._solution = solved(problem, pile, state, _part_of(clock.budget), every_move=False)
        watch(self._solution)
        self._lock, self._valued_for = Lock(), object()

    def turn(self, track: Track, clock: Clock) -> Turn:
        self._solution.usage.budget = _part_of(clock.budget)
        return GameTurn(self._solution, track, clock).turn()

    def advise(
        self, where: tuple[Any, ...], key: object, worth: Utility, need: int | None, budget: Budget
    ) -> Choice:
        """`worth` values each score, and is the same for the same `key`. `need` wins at once."""

        def gain(score: int) -> int:
            return max(0, score if need is None else min(score, need))

        def checked(score: Any) -> Any:
            return worth(*_whole([score]))

        pile, state = self._game._position(*where)
        with self._lock:
            if key != self._valued_for:
                self._valued_for = None
                self._solution.solve(checked, gain, budget)
                self._valued_for = key
            choice = self._solution.choice(pile, state)
        rules = replace(self._rules, enough=need)
        choice = choice or advice(Problem(rules, checked, False, gain), pile, state, budget)
        if need is None or choice.move is None:
            return choice
        return replace(choice, move=rules.chosen(state, rules.offered(state)) or choice.move)


class FixedSeat:
    """Plays as always, except that a strategy stops as soon as stopping wins."""

    def __init__(self, seat: Any, may_stop_early: bool, budget: Budget) -> None:
        self._stopping: Stopping | None = None
        self._highest = 0  # that it could stop on
        if may_stop_early and isinstance(seat, Strategy):
            self._stopping, self._highest = _draw_stopping(seat, _part_of(budget))
        elif may_stop_early and isinstance(seat, GameStrategy):
            self._stopping, self._highest = _game_stopping(seat)
        distribution = seat if isinstance(seat, Distribution) else seat.distribution
        self.scores = _whole(distribution)
        self._chances = dict(zip(self.scores, distribution.values(), strict=True))

    def turn(self, track: Track, clock: Clock) -> Turn:
        def in_units(chances: Mapping[int, Number], needed: float) -> dict[int, float]:
            whole = sum(chances.values())  # which may miss 1 by rounding
            return merged(
                (track.goal if score >= needed else track.steps(score), float(chance / whole))
                for score, chance in chances.items()
                if chance > 0
            )

        rows = []
        for need in range(1, track.goal + 1):
            needed = track.points_needed(need)
            if self._stopping is None or needed > self._highest:
                rows.append(in_units(self._chances, float("inf")))
                break
            clock.expect(EDGE_BYTES * need * (len(self.scores) + 2))
            clock.check()
            rows.append(in_units(self._stopping(needed, _part_of(clock.budget)), needed))
        return fixed_turn(rows)


def _draw_stopping(strategy: Strategy, budget: Budget) -> tuple[Stopping, int]:
    busts = strategy._busts_by_score(budget)
    if busts is None:
        return strategy._endings_stopping_at, _top_score(strategy)

    def stopping(need: int, _: Budget) -> Mapping[int, Number]:
        """Scores only rise, so the hands that stop sooner are those that went on to bust."""
        saved = sum(chance for score, chance in busts.items() if score >= need)
        return merged([*strategy.distribution.items(), (0, -saved), (need, saved)])

    return stopping, max(busts, default=0)


def _top_score(strategy: Strategy) -> int:
    """No hand scores more."""
    game = strategy._start.game
    top = sum(max(points, 0) for points in game.numbers.values())
    for card, (_, factor) in game.modifiers.items():
        top *= max(factor, 1) ** min(game.counts[card], 64)
    added = sum(max(added, 0) * game.counts[card] for card, (added, _) in game.modifiers.items())
    return top + added + max([0, *game.rules.bonus.values()])


def _game_stopping(strategy: GameStrategy[Any, Any]) -> tuple[Stopping, int]:
    solution = strategy._solved()
    nodes = range(1, len(solution.explorer.outcomes))
    best = {x: max(scores) for x in nodes if (scores := solution.explorer.stop_scores(x))}
    levels = sorted({0, *best.values()})

    endings: dict[Any, list[tuple[Any, Number]]] = {}

    def stopping(need: int, budget: Budget) -> Mapping[int, Number]:
        level = levels[bisect_left(levels, need)]
        if level not in endings:
            halts = {node for node, score in best.items() if score >= level}
            endings[level] = solution.endings(budget, halts)
        return merged((x.score if isinstance(x, End) else need, p) for x, p in endings[level])

    return stopping, int(levels[-1])


def _part_of(budget: Budget) -> Budget:
    """For work on a turn, which is the start of the work on a race."""
    return Share(budget.memory, lambda done: budget.report(0.05 * done))


def _whole(scores: Iterable[Any]) -> list[int]:
    whole = []
    for score in scores:
        whole.append(int(score))
        if whole[-1] != as_written(score):
            raise ValueError(
                f"a score in a race must be a whole number, not {show(score)}; "
                "multiply the scores and the goal by a number that makes them whole"
            )
    return whole
