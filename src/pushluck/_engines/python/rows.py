"""The forward sum over merged hands, laid out as `compiled/plain/layout.pxd` describes.

A row is one Python integer with a fixed number of bits for each cell, so that a step is
a shift, a multiply and an add. A cell counts the ways to pick its hands' cards.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from math import gcd

from . import PATIENCE
from .walk import orders_by_size, over_all_orders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..._common.budget import Budget
    from ..plain_game import PlainGame

    # Size, busts, score, excess and room taken; the one along the row is 0.
    Key = tuple[int, int, int, int, int]
    FilledRows = dict[Key, tuple[int, int]]  # to the place of the first cell, and the cells

ALONG_EXCESS, ALONG_SCORE, SPARSE = range(3)
# In CPython 3.11 on a desktop: a dict entry with its two tuples and their ints, a cell of about
# 140 bits, and a score's entries in three dicts.
ROW_BYTES, ROUGH_CELL_BYTES, OUTCOME_BYTES = 400, 20, 300
MAX_ROW_BITS = 2**27  # keeps the work between two reports short
# One turn of the loop in `add_number`, and its four passes over each 30-bit digit.
ROW_SECONDS, BIT_SECONDS = 1e-6, 2e-10
NONE_LIVE = -(2**62)  # before any cell
PLANNING_SHARE = 1 / 120  # of the time allowed, for a dry run: refusals must be quick


class RowPlan:
    """One layout of a deck's rows. `dry_run` fills in its size."""

    def __init__(self, game: PlainGame, stay_at: int, axis: int, common_count: int) -> None:
        self.game, self.stay_at, self.axis, self.common_count = game, stay_at, axis, common_count
        self.kinds, self.worth = game.kinds, game.worth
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
        takes, room, spare = self.game.takes_room(number), self.game.room, copies - 1
        for key in keys:
            size, busts, score, excess, taken = key
            child = size + 1, busts + spare, score + score_step, excess + excess_step, taken + takes
            margin, slope = self.margin(child)
            yield key, child, shift, NONE_LIVE if child[4] == room else -(-margin // slope)

    def margin(self, key: Key) -> tuple[int, int]:
        """Cell i is live while margin - slope * i, the gain in optimal play, is positive."""
        _, busts, score, excess, _ = key
        per_score, per_excess = self.score_unit, self.score_unit * self.count_unit
        if self.stay_at:
            start = self.stay_at - self.game.score
        else:
            start = self.worth - self.game.score * busts
            per_score *= self.common_count + busts
        slope = per_score if self.axis == ALONG_SCORE else per_excess
        return start - per_score * score - per_excess * excess, slope

    def dry_run(self, budget: Budget, allowed_seconds: float) -> bool:
        """Find the memory and time from the rows' bounds alone; False if that takes too long."""
        numbers = self.kinds
        bounds = {(0, self.game.busts, 0, 0, 0): (0, 1)}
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

    def add_number(self, rows: FilledRows, number: int, sign: int, tally: Tally) -> None:
        """Let the hands hold one more number, or with sign -1, undo that."""
        copies, bits = sign * self.kinds[number][1], self.bits
        # Adding reads each parent before it changes; undoing reads it after.
        for key, child, shift, live_end in self.children(sorted(rows, reverse=sign > 0), number):
            first, cells = rows[key]
            tally.add(cells)
            first += shift
            live_bits = (live_end - first) * bits
            if live_bits <= 0 or not cells:
                continue
            if live_bits < cells.bit_length():
                cells &= (1 << live_bits) - 1
            known_first, known = rows.get(child, (first, 0))
            if first >= known_first:
                rows[child] = known_first, known + (cells * copies << (first - known_first) * bits)
            else:
                rows[child] = first, (known << (known_first - first) * bits) + cells * copies

    def fill(self, tally: Tally) -> FilledRows:
        rows = {(0, self.game.busts, 0, 0, 0): (0, 1)}
        for number in range(len(self.kinds)):
            self.add_number(rows, number, 1, tally)
        return rows


class Tally:
    """Counts the rows worked on, and reports progress every few milliseconds."""

    def __init__(self, plan: RowPlan, budget: Budget) -> None:
        self._total, self._report = plan.seconds, budget.report
        self._done = self._due = 0.0

    def add(self, cells: int) -> None:
        self._done += ROW_SECONDS + cells.bit_length() * BIT_SECONDS
        if self._done > self._due:
            self._due = self._done + 0.005
            self._report(self._done / self._total)


def choose(
    game: PlainGame,
    stay_at: int,
    budget: Budget,
    *,
    rival: float = float("inf"),
    for_endings: bool = False,
) -> tuple[RowPlan | None, tuple[float, float] | None]:
    """The quickest plan that fits and beats `rival` seconds, and the smallest one's needs."""
    counts = [copies for _, copies in game.kinds]
    common = max(set(counts), key=counts.count)
    axes = [ALONG_EXCESS, ALONG_SCORE]
    if stay_at or 2 * counts.count(common) > len(counts):
        axes.reverse()
    best, needs = None, None
    rival = min(rival, budget.seconds * PATIENCE)
    # A dry run is slow here, so a deck that looks too large gets only a short one.
    planning = budget.seconds * PLANNING_SHARE
    rough_memory = ROUGH_CELL_BYTES * game.rough_states() * (1 + for_endings)
    planning *= PATIENCE if stay_at or rough_memory <= budget.memory else 0.3
    for axis in (*axes, SPARSE):
        plan = RowPlan(game, stay_at, axis, common)
        allowed = min(rival / (20 if best else 3), planning)
        if not plan.dry_run(budget, allowed):
            continue
        if for_endings:
            plan.memory = 2 * plan.memory + plan.scores * (OUTCOME_BYTES + plan.bits / 7)
            plan.seconds += (
                2
                * len(set(game.kinds))
                * (plan.rows * ROW_SECONDS + plan.cells * plan.bits * BIT_SECONDS)
            )
        needs = min(needs or (plan.memory, plan.seconds), (plan.memory, plan.seconds))
        if plan.memory <= budget.memory and plan.seconds < rival:
            best, rival = plan, plan.seconds
    return best, needs


def sum_rows(plan: RowPlan, budget: Budget, of_busts: bool = False) -> tuple[int, int]:
    """The same as `walk`, from the rows."""
    tally = Tally(plan, budget)
    totals = [0] * (plan.largest + 1)
    # With m = 2**bits - 1, a row is the sum of cell[i] * (1 + m)**i. Modulo m*m, that is
    # the sum of the cells plus m times the sum of i * cell[i].
    m = (1 << plan.bits) - 1
    for key, (first, cells) in plan.fill(tally).items():
        tally.add(cells)
        moment, ways = divmod(cells % (m * m), m)
        margin, slope = plan.margin(key)
        gains = (margin - slope * first) * ways - slope * moment
        totals[key[0]] += key[1] * ways if of_busts else gains
    return over_all_orders(totals, plan.game.cards)


def endings(plan: RowPlan, budget: Budget) -> tuple[dict[int, int], int, int]:
    """In how many orders of the first cards it stops on each score, on a full hand, and in all.

    Merged hands forget their numbers, so the games that end on a number are found from
    the rows of the deck without it.
    """
    game, bits, tally = plan.game, plan.bits, Tally(plan, budget)
    orders, all_orders = orders_by_size(plan.largest, game.cards)
    filled, full = plan.fill(tally), 0
    stops: dict[int, int] = {}
    kinds = [(kind, game.takes_room(number)) for number, kind in enumerate(plan.kinds)]
    for kind, alike in Counter(kinds).items():
        number, rows = kinds.index(kind), filled.copy()
        copies = alike * plan.kinds[number][1]
        plan.add_number(rows, number, -1, tally)
        for key, child, shift, live_end in plan.children(list(rows), number):
            first, cells = rows[key]
            tally.add(cells)
            live = max(live_end - first - shift, 0)
            cells >>= live * bits
            if plan.axis == ALONG_SCORE:
                data = cells.to_bytes((cells.bit_length() + 7) // 8, "little")
                found = (
                    (place, int.from_bytes(data[at : at + bits // 8], "little"))
                    for place, at in enumerate(range(0, len(data), bits // 8), first + shift + live)
                )
            else:
                found = ((score, cells % ((1 << bits) - 1)) for score in [child[2]])
            for place, ways in found:
                tally.add(0)
                if ways:
                    score = game.score + place * plan.score_unit
                    ways *= copies * orders[key[0]]
                    stops[score] = stops.get(score, 0) + ways
                    full += ways * (child[4] == game.room)
    return stops, full, all_orders
