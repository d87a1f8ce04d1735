"""Two seats, of which at least one plays to win."""

from array import array
from collections.abc import Sequence
from math import inf

from .._engines import backend
from .._engines.python import race as twin
from .._engines.python.race.root import Root
from .._engines.race_tables import LANES, Table, Turn
from .sweeps import ACCURACY, converge
from .track import Clock, Track

EDGE_SECONDS = 4e-10  # for one pair of totals, in all its passes
CELL_SECONDS = 5e-8
STALEMATE = 1e-8  # the least chance of endless play that can be told from an error


def check_size(edges: int, top: int, track: Track, clock: Clock) -> None:
    """`edges` counts those of both turns, and `top` is the highest score of seat 0."""
    pairs = track.goal * (track.goal + top * track.finishes_round)
    memory = 48 * pairs + 32 * top * track.finishes_round + 8 * LANES * edges
    clock.expect(memory, pairs * (CELL_SECONDS + EDGE_SECONDS * edges))


class Duel:
    """The chances from every pair of totals.

    If the seats might both prefer never to finish, the equations have many solutions. Then two
    tables start from a sure loss and a sure win, and differ by the chance of endless play.
    """

    def __init__(
        self, turns: Sequence[Turn], both_choose: bool, track: Track, clock: Clock
    ) -> None:
        self._turns, self._track = turns, track
        self._has_losses = min(turn.scores[0] for turn in turns) < 0
        check_size(sum(len(turn.targets) for turn in turns), turns[0].top, track, clock)
        if not (both_choose and self._has_losses):
            are_alike = turns[0] == turns[1] and not track.finishes_round
            self._tables = [self._solve(self._table(0.5, are_alike=are_alike), clock)]
            if not self._can_tie_for_ever(clock):
                return
        self._tables = [self._solve(self._table(x), clock, is_bound=True) for x in (0, 1)]

    def chances(self, totals: Sequence[int], seat: int, clock: Clock) -> tuple[float, float]:
        found = [
            self._look_up(table, seat, totals[seat], totals[1 - seat], clock)
            for table in self._tables
        ]
        if max(found) - min(found) > STALEMATE:
            raise ValueError(
                "this race may never end: with best play, the seats can come to totals where "
                "they stay level for ever, or where neither will take the risk of moving on"
            )
        chance = max(0.0, min(sum(found) / len(found), 1.0))
        return (1 - chance, chance) if seat else (chance, 1 - chance)

    def rounds(self, clock: Clock) -> float:
        wins, rounds = self._tables[0], self._table(0, counts_rounds=True)
        rounds.ties *= len(wins.ties)
        rounds.replies = wins.replies[:]
        sweeper = Sweeper(self._turns, wins, rounds, clock)
        sweeper.converge() if self._has_losses else sweeper.sweep()
        return rounds.cells[0][0]

    def _table(
        self, chance: float, *, are_alike: bool = False, counts_rounds: bool = False
    ) -> Table:
        """With this chance for seat 0 everywhere."""
        goal, finishes_round = self._track.goal, self._track.finishes_round
        width = goal + self._turns[0].top * finishes_round
        first = array("d", [chance]) * (goal * goal)
        second = first if are_alike else array("d", [1 - chance]) * (goal * width)
        ties, replies = array("d", [chance]), array("d", [0]) * (width + 1)
        return Table(
            goal, finishes_round, counts_rounds, [first, second], [goal, width], ties, replies
        )

    def _solve(self, wins: Table, clock: Clock, *, is_bound: bool = False) -> Table:
        sweeper = Sweeper(self._turns, wins, wins, clock, is_bound=is_bound)
        if not (self._has_losses or is_bound):
            sweeper.sweep()
        elif not (wins.finishes_round and max(turn.scores[0] for turn in self._turns) < 0):
            sweeper.converge()
        else:
            # Both can fall back from a shared lead, so its total matters, less the higher it is.
            more = max(1, min(turn.top for turn in self._turns))
            while more:
                wins.ties += wins.ties[-1:] * more
                wins.replies += array("d", [0]) * more
                before = wins.cells[0][:]
                sweeper.converge()
                change = max(abs(x - y) for x, y in zip(wins.cells[0], before, strict=True))
                more = len(wins.ties) * (change > 10 * ACCURACY)
        return wins

    def _can_tie_for_ever(self, clock: Clock) -> bool:
        """Whether the round after a shared lead gives back whatever a shared lead is worth."""
        wins = self._tables[0]
        if not wins.finishes_round:
            return False
        sweeper, chance, is_flat = Sweeper(self._turns, wins, wins, clock), wins.ties[-1], False
        for nearby in (chance - 1e-6, chance + 1e-6):
            wins.ties[-1] = nearby
            found = sweeper.play_tie(len(wins.ties) - 1)
            is_flat |= 0 <= nearby <= 1 and abs(found - nearby) < 1e-15
        wins.ties[-1] = chance
        return is_flat

    def _look_up(self, wins: Table, seat: int, own: int, other: int, clock: Clock) -> float:
        if own < wins.goal and other < wins.widths[seat]:
            return wins.cells[seat][own * wins.widths[seat] + other]
        if seat == 0:
            return 1 - wins.after(1, other, own)
        engine: twin.Duel = backend.engine("race").Duel(self._turns, wins, 0, clock.check)
        return engine.play(wins, seat, own, [other])[0]


class Sweeper:
    """Updates a table from the goal down. A bound takes plain steps, which never overshoot."""

    def __init__(
        self, turns: Sequence[Turn], wins: Table, table: Table, clock: Clock, is_bound: bool = False
    ) -> None:
        self._turns, self._wins, self._table, self._clock = turns, wins, table, clock
        # Each cell's error can add to those of all the cells on the way to the goal.
        self._tolerance = inf if is_bound else min(1e-12, 1e-10 / table.goal)
        self._engine: twin.Duel = backend.engine("race").Duel(
            turns, wins, self._tolerance, clock.check
        )
        self._is_first = not is_bound

    def converge(self) -> None:
        table = self._table
        converge(self.sweep, [*table.cells, table.ties], inf if table.counts_rounds else 1)

    def sweep(self) -> float:
        table, clock, change = self._table, self._clock, 0.0
        goal, width = table.goal, table.widths[1]
        if table.finishes_round:
            change = max(map(self._settle_tie, reversed(range(len(table.ties)))))
            for own in range(goal):
                clock.check()
                row = self._engine.play(table, 1, own, range(goal, width))
                table.cells[1][own * width + goal : (own + 1) * width] = array("d", row)
        for diagonal in reversed(range(2 * goal - 1)):
            clock.done = 1 - diagonal / (2 * goal)
            clock.check()
            change = max(change, self._engine.settle(table, diagonal, self._is_first))
        self._is_first = False
        return change

    def play_tie(self, level: int) -> float:
        """The round after a lead shared at that many units above the goal."""
        table, total = self._table, self._table.goal + level
        reached = sorted({max(total + score, 0) for score in self._turns[0].scores})
        for each in [self._wins, table] if table.counts_rounds else [table]:
            replies = self._engine.play(each, 1, total, reached)
            for other, reply in zip(reached, replies, strict=True):
                each.replies[other] = reply
        return self._engine.play(table, 0, total, [total])[0]

    def _settle_tie(self, level: int) -> float:
        ties = self._table.ties
        before = ties[level]
        root = Root(before, 1, inf if self._table.counts_rounds else 1, self._tolerance)
        while True:
            self._clock.check()
            ties[level] = root.x
            ties[level] = self.play_tie(level)
            if root.is_settled_by(ties[level]):
                return abs(ties[level] - before) / max(ties[level], 1)
