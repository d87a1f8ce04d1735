"""The forward sum over merged hands, in the rows that a dry run has planned.

A row is one Python integer with a fixed number of bits for each cell, so that a step is
a shift, a multiply and an add. A cell counts the ways to pick its hands' cards.
"""

from __future__ import annotations

from collections import Counter

from .deck import MEAN
from .layout import ALONG_SCORE, BIT_SECONDS, ROW_SECONDS
from .walk import orders_by_size, over_all_orders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ...._common.budget import Budget
    from .layout import Key, RowPlan

    FilledRows = dict[Key, tuple[int, int]]  # to the place of the first cell, and the cells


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


def add_number(plan: RowPlan, rows: FilledRows, number: int, sign: int, tally: Tally) -> None:
    """Let the hands hold one more number, or with sign -1, undo that."""
    copies, bits = sign * plan.kinds[number][1], plan.bits
    # Adding reads each parent before it changes; undoing reads it after.
    for key, child, shift, live_end in plan.children(sorted(rows, reverse=sign > 0), number):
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


def fill(plan: RowPlan, tally: Tally) -> FilledRows:
    rows = {(0, plan.deck.busts, 0, 0, 0): (0, 1)}
    for number in range(len(plan.kinds)):
        add_number(plan, rows, number, 1, tally)
    return rows


def sum_rows(plan: RowPlan, measure: int, budget: Budget) -> tuple[int, int]:
    """The same as `walk`, from the rows."""
    tally = Tally(plan, budget)
    totals = [0] * (plan.largest + 1)
    # With m = 2**bits - 1, a row is the sum of cell[i] * (1 + m)**i. Modulo m*m, that is
    # the sum of the cells plus m times the sum of i * cell[i].
    m = (1 << plan.bits) - 1
    for key, (first, cells) in fill(plan, tally).items():
        tally.add(cells)
        moment, ways = divmod(cells % (m * m), m)
        margin, slope = plan.margin(key)
        gains = (margin - slope * first) * ways - slope * moment
        totals[key[0]] += gains if measure == MEAN else key[1] * ways
    return over_all_orders(totals, plan.deck.cards)


def row_endings(
    plan: RowPlan, busts: dict[int, int] | None, budget: Budget
) -> tuple[dict[int, int], int, int]:
    """The same as `walk_endings`, from the rows.

    Merged hands forget their numbers, so the games that end on a number are found from
    the rows of the deck without it.
    """
    deck, bits, tally = plan.deck, plan.bits, Tally(plan, budget)
    orders, all_orders = orders_by_size(plan.largest, deck.cards)
    filled, full = fill(plan, tally), 0
    stops: dict[int, int] = {}
    kinds = [(kind, deck.takes_room(number)) for number, kind in enumerate(plan.kinds)]
    for kind, alike in Counter(kinds).items():
        number, rows = kinds.index(kind), filled.copy()
        copies = alike * plan.kinds[number][1]
        add_number(plan, rows, number, -1, tally)
        for key, child, shift, live_end in plan.children(list(rows), number):
            first, cells = rows[key]
            tally.add(cells)
            live = max(live_end - first - shift, 0)
            cells >>= live * bits
            for score, ways in _by_score(plan, child, first + shift + live, cells, tally):
                ways *= copies * orders[key[0]]
                stops[score] = stops.get(score, 0) + ways
                full += ways * (child[4] == deck.room)
    for key, (first, cells) in filled.items():
        if busts is not None and key[1]:
            for score, ways in _by_score(plan, key, first, cells, tally):
                busts[score] = busts.get(score, 0) + key[1] * ways * orders[key[0]]
    return stops, full, all_orders


def _by_score(
    plan: RowPlan, key: Key, first: int, cells: int, tally: Tally
) -> Iterator[tuple[int, int]]:
    """The scores in a row whose cells start at `first`, each with its ways."""
    if plan.axis == ALONG_SCORE:
        data, width = cells.to_bytes((cells.bit_length() + 7) // 8, "little"), plan.bits // 8
        found = (
            (place, int.from_bytes(data[at : at + width], "little"))
            for place, at in enumerate(range(0, len(data), width), first)
        )
    else:
        found = ((place, cells % ((1 << plan.bits) - 1)) for place in [key[2]])
    for place, ways in found:
        tally.add(0)
        if ways:
            yield plan.deck.score + place * plan.score_unit, ways
