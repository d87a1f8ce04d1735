"""A race as numbers: what the race engine and its twin take. Scores and totals are whole."""

from array import array
from dataclasses import dataclass
from typing import NamedTuple

LANES = 16  # the pairs of totals that the compiled engine plays at once
NUDGE = 1e-10  # the most that a gain adds to a chance, so that of equal moves one gets on


class Turn(NamedTuple):
    """One turn, as steps that work out its worth from the worths of its scores.

    Slot 0 holds 0, which no worth is below. Then comes a slot for each score, and one for each
    step: the better of its `other` slot and the sum over its edges of chance times target slot.
    """

    scores: "array[int]"  # ascending
    others: "array[int]"
    first_edge: "array[int]"  # of each step, and one more
    targets: "array[int]"
    chances: "array[float]"
    loops: "array[int]"  # where each run of steps that depend on each other starts and ends
    roots: "array[int]"  # the slot of the whole turn, by the points still needed, up to the last
    sure: "array[int]"  # for each step, a score that play can make sure of on its way there

    def root(self, need: int) -> int:
        return self.roots[max(0, min(need, len(self.roots) - 1))]

    def edges(self, step: int) -> list[tuple[int, float]]:
        span = slice(self.first_edge[step], self.first_edge[step + 1])
        return list(zip(self.targets[span], self.chances[span], strict=True))

    def outcomes(self, need: int) -> dict[int, float]:
        """The chance of each score, for a seat that has no choices."""
        step = self.root(need) - len(self.scores) - 1
        return {self.scores[slot - 1]: chance for slot, chance in self.edges(step)}

    @property
    def top(self) -> int:
        return max(self.scores[-1], 0)


@dataclass
class Table:
    """For a race of two, a number for each position at the start of a turn.

    It is the chance that the seat to move wins; or if the table `counts_rounds`, the mean number
    of rounds yet to begin.
    """

    goal: int
    finishes_round: bool
    counts_rounds: bool
    cells: "list[array[float]]"  # for each seat, at own total * width + the other's total
    widths: list[int]
    ties: "array[float]"  # for seat 0, after a lead shared at the goal and at each total above it
    replies: "array[float]"  # for seat 1 in the round after one such tie, by the total of seat 0

    def after(self, seat: int, own: int, other: int) -> float:
        """What it is worth to a seat to end its turn on these totals."""
        goal = self.goal
        if seat == 0 and other >= goal:
            found = self.replies[own]
        elif (seat == 0 and self.finishes_round) or max(own, other) < goal:
            found = self.cells[1 - seat][other * self.widths[1 - seat] + own]
        elif own == other:
            found = self.ties[min(own - goal, len(self.ties) - 1)]
        else:
            return 0.0 if self.counts_rounds else float(own > other)
        return found if self.counts_rounds else 1 - found
