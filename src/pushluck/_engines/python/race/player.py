"""Plays one turn, given what each of its scores is worth."""

from array import array
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...race_tables import Turn

SETTLED = 1e-16  # what a pass over a loop may still change, or the chance still left in it


class Player:
    """`check` is called now and then, and may raise to cancel."""

    def __init__(self, turn: Turn, check: Callable[[], object]) -> None:
        self._turn, self._check = turn, check
        first = len(turn.scores) + 1
        steps = [(first + i, other, turn.edges(i)) for i, other in enumerate(turn.others)]
        # Runs with no loop and loops take turns.
        self._runs = [steps[a:b] for a, b in pairwise([0, *turn.loops, len(steps)])]
        self._values: list[float] = []

    def value(self, payoffs: Sequence[float], need: int = 0) -> float:
        """The worth of best play. A loop starts from 0 and rises, so staying in it is no gain."""
        values = self._values = [0.0, *payoffs] + [0.0] * len(self._turn.others)
        for place, run in enumerate(self._runs):
            before, after = -1.0, 0.0
            while after > before * (1 + SETTLED):
                self._check()
                for slot, other, edges in run:
                    values[slot] = max(values[other], sum([p * values[x] for x, p in edges]))
                before, after = after, sum(values[slot] for slot, _, _ in run) if place % 2 else 0
        return values[self._turn.root(need)]

    def endings(self, payoffs: Sequence[float], need: int) -> list[float]:
        """The chance of each score under best play. The payoffs must be above 0."""
        self.value(payoffs, need)
        values, arrived = self._values, [0.0] * len(self._values)
        arrived[self._turn.root(need)] = 1.0
        for run in reversed(self._runs):
            while sum(arrived[slot] for slot, _, _ in run) > SETTLED:
                self._check()
                for slot, other, edges in reversed(run):
                    chance, arrived[slot] = arrived[slot], 0.0
                    for target, share in edges if values[slot] > values[other] else [(other, 1)]:
                        arrived[target] += chance * share
        return arrived[1 : len(payoffs) + 1]


def advance(turn: Turn, chances: "array[float]", goal: int) -> "array[float]":
    """The chance of each total after one more turn of a seat that has no choices."""
    after = array("d", [0]) * (len(chances) + turn.top)
    for total, chance in enumerate(chances):
        for score, share in turn.outcomes(goal - total).items() if chance else ():
            after[max(total + score, 0)] += chance * share
    return after
