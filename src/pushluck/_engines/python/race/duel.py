"""Fills in the tables of a race of two, a diagonal at a time.

A turn that gains leads to a greater sum of totals, so the pairs with one sum do not depend on
each other. A turn that scores nothing ties the two seats' cells of one pair together.
"""

from collections.abc import Callable, Sequence
from operator import mul

from ...race_tables import NUDGE, Table, Turn
from .player import Player
from .root import Root


class Duel:
    """Seats that share their cells are alike, so that half the pairs give them all."""

    def __init__(
        self, turns: Sequence[Turn], wins: Table, tolerance: float, check: Callable[[], object]
    ) -> None:
        self._turns, self._wins, self._tolerance = turns, wins, tolerance
        self._players = [Player(turn, check) for turn in turns]
        self._slopes = [1.0] * wins.goal  # by the total of seat 0, from the last diagonal

    def play(self, table: Table, seat: int, own: int, others: Sequence[int]) -> list[float]:
        """A seat's numbers against each of the other's totals, from those that follow them."""
        if not table.counts_rounds:
            return [self._chance(seat, own, other) for other in others]
        return [self._rounds(table, seat, own, other)[0] for other in others]

    def settle(self, table: Table, diagonal: int, is_first: bool) -> float:
        """Update the pairs with this sum, and return the greatest change.

        On the first sweep, each search starts from its neighbours, and later from its last result.
        """
        goal, (first, second), change = table.goal, table.cells, 0.0
        least = (diagonal + 1) // 2 if first is second else max(0, diagonal - goal + 1)
        for a in range(least, min(diagonal + 1, goal)):
            b = diagonal - a
            here, there = a * goal + b, b * table.widths[1] + a
            before = guess = first[here]
            if table.counts_rounds:
                first[here] = second[there] = 0
                gain, stays = self._rounds(table, 0, a, b)
                reply, returns = self._rounds(table, 1, b, a)
                first[here] = (gain + stays * reply) / max(1 - stays * returns, 1e-18)
                second[there] = reply + returns * first[here]
            else:
                if is_first and max(a, b) + 1 < goal:
                    guess = first[here + goal] + first[here + 1] - first[here + goal + 1]
                root = Root(max(0, min(guess, 1)), self._slopes[a], 1, self._tolerance)
                while True:
                    first[here] = root.x
                    second[there] = self._chance(1, b, a)
                    first[here] = self._chance(0, a, b)
                    if root.is_settled_by(first[here]):
                        break
                self._slopes[a] = self._slopes[max(a - 1, 0)] = root.slope
            change = max(change, abs(first[here] - before) / max(first[here], 1))
        return change

    def _payoffs(self, table: Table, seat: int, own: int, other: int) -> list[float]:
        return [table.after(seat, max(own + x, 0), other) for x in self._turns[seat].scores]

    def _chance(self, seat: int, own: int, other: int) -> float:
        payoffs = self._payoffs(self._wins, seat, own, other)
        return self._players[seat].value(payoffs, self._wins.goal - own)

    def _rounds(self, table: Table, seat: int, own: int, other: int) -> tuple[float, float]:
        """The rounds yet to begin, and the chance that the turn leaves the total as it is."""
        turn, need = self._turns[seat], table.goal - own
        most = max(turn.top if table.finishes_round else min(turn.top, need), 1)
        gains = [max(0, min(score, most)) / most for score in turn.scores]
        chances = zip(gains, self._payoffs(self._wins, seat, own, other), strict=True)
        # A slight curve, so that rounding does not choose between equal averages either.
        payoffs = [1 + chance + NUDGE * x * (1.003 - 0.003 * x) for x, chance in chances]
        endings = self._players[seat].endings(payoffs, need)
        rounds = sum(map(mul, endings, self._payoffs(table, seat, own, other)))
        stays = (p for x, p in zip(turn.scores, endings, strict=True) if max(own + x, 0) == own)
        return rounds + (seat == 0), sum(stays)
