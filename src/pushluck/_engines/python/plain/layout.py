"""How merged hands are laid out in rows, and the dry run that sizes the rows.

Hands with equal size, busts, score and worth merge. Worth is kept as `excess`: how far it strays
from what it would be if every number had the commonest count. A row is dense along score or along
excess, or is a single cell where both are scattered.
"""

from __future__ import annotations

from itertools import pairwise
from math import gcd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...._common.budget import Budget
    from .deck import Deck

    # Size, busts, score, excess and room taken; the one along the row is 0.
    Key = tuple[int, int, int, int, int]

ALONG_EXCESS, ALONG_SCORE, SPARSE = range(3)
ROW_BYTES = 400  # in CPython 3.11: a dict entry with its two tuples and their ints
MAX_ROW_BITS = 2**27  # keeps the work between two reports short
# One turn of the loop in `rows.add_number`, and its four passes over each 30-bit digit.
ROW_SECONDS, BIT_SECONDS = 1e-6, 2e-10
NONE_LIVE = -(2**62)  # before any cell


class RowPlan:
    """One layout of a deck's rows. `dry_run` fills in its size."""

    def __init__(self, deck: Deck, axis: int, common_count: int) -> None:
        self.deck, self.axis, self.common_count = deck, axis, common_count
        self.kinds, self.worth, self.stay_at = deck.kinds, deck.worth, deck.live.stay_at
        self.score_unit = gcd(*(value for value, _ in self.kinds)) or 1
        self.count_unit = gcd(*(copies - common_count for _, copies in self.kinds)) or 1
        self.memory = self.seconds = 0.0
        self.visits = self.bits = self.largest = self.rows = self.cells = self.scores = 0

    def children(self, keys: list[Key], number: int) -> Iterator[tuple[Key, Key, int, int]]:
        """For each row: its key, its child's, the shift, and the end of the child's live cells."""
        value, copies = self.kinds[number]
        score_step = value // self.score_unit
        excess_step = (
            0 if self.stay_at else (copies - self.common_count) // self.count_unit * score_step
        )
        shift = 0
        if self.axis == ALONG_SCORE:
            shift, score_step = score_step, 0
        elif self.axis == ALONG_EXCESS:
            shift, excess_step = excess_step, 0
        takes, room, spare = self.deck.takes_room(number), self.deck.room, copies - 1
        for key in keys:
            size, busts, score, excess, taken = key
            child = size + 1, busts + spare, score + score_step, excess + excess_step, taken + takes
            margin, slope = self.margin(child)
            yield key, child, shift, NONE_LIVE if child[4] == room else -(-margin // slope)

    def margin(self, key: Key) -> tuple[int, int]:
        """Cell i is live while margin - slope * i, the gain or the score to go, is positive."""
        _, busts, score, excess, _ = key
        per_score, per_excess = self.score_unit, self.score_unit * self.count_unit
        if self.stay_at:
            start = self.stay_at - self.deck.score
            if busts <= self.deck.live.most_busts:  # single cards, whose gain falls with the score
                start = max(start, self.worth)
        else:
            start = self.worth - self.deck.score * busts
            per_score *= self.common_count + busts
        slope = per_score if self.axis == ALONG_SCORE else per_excess
        return start - per_score * score - per_excess * excess, slope

    def dry_run(self, budget: Budget, allowed_seconds: float) -> bool:
        """Find the memory and time from the rows' bounds alone; False if that takes too long."""
        numbers = self.kinds
        bounds = {(0, self.deck.busts, 0, 0, 0): (0, 1)}
        moved = 0
        for number in range(len(numbers)):
            ahead = (self.visits + len(bounds) * (len(numbers) - number)) * ROW_SECONDS / 2
            if ahead > allowed_seconds or len(bounds) * ROW_BYTES > max(budget.memory, 4e6):
                return False
            self.visits += len(bounds)
            before = bounds.copy()
            for place, (key, child, shift, live_end) in enumerate(
                self.children(list(before), number)
            ):
                if not place % 1024:
                    budget.report(0.0)
                first, end = before[key]
                first, end = first + shift, min(end + shift, live_end)
                if first < end:
                    moved += end - first
                    known = bounds.get(child)
                    bounds[child] = (
                        (min(first, known[0]), max(end, known[1])) if known else (first, end)
                    )
        lengths = [end - first for first, end in bounds.values()]
        self.largest = max(bounds)[0]
        self.bits = self._cell_bits(max(lengths))
        self.cells = sum(lengths)
        self.memory = len(bounds) * ROW_BYTES + (self.cells + 4 * max(lengths)) * self.bits / 7
        self.seconds = self.visits * ROW_SECONDS + (moved + self.cells) * self.bits * BIT_SECONDS
        self.rows = len(bounds)
        top = max(end if self.axis == ALONG_SCORE else key[2] for key, (_, end) in bounds.items())
        self.scores = min(top + max(numbers)[0] // self.score_unit, self.cells * len(numbers))
        return max(lengths) * self.bits <= MAX_ROW_BITS

    def _cell_bits(self, longest: int) -> int:
        """Whole bytes that hold any row's sum times its length."""
        ways = [1] + [0] * self.largest  # to pick cards of that many different numbers
        for _, copies in self.kinds:
            ways[1:] = [same + fewer * copies for fewer, same in pairwise(ways)]
        return (max(ways).bit_length() + longest.bit_length() + 8) // 8 * 8
