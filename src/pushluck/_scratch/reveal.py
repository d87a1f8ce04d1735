"""Cards on which every allowed scratch is made, in integers.

Order does not matter here, only the set of spaces that shows. A condition on one symbol is the
polynomial sum of C(count, j) x^j over the hits j that meet it, and conditions multiply. A symbol
under no condition is as good as blank.
"""

from bisect import bisect_right
from fractions import Fraction
from math import lcm
from operator import mul
from typing import Any, NamedTuple

from .._common.budget import Budget
from .._common.types import Number
from .hypergeometric import given_set_bits, given_set_showing, possible_counts, showing
from .polynomials import binomials, divide, multiply
from .work import ENTRY_STEPS, binomial_bits, check_work, work

# For each symbol, the ways that each of its steps pays; the ways that none does; and all ways.
Counts = tuple[list[list[int]], int, int]

SUM_STEPS = 10  # a shift, a product, a sum and two look-ups in a dict, by timing
SUM_BYTES = 200  # for a sum in two dicts, beside its polynomials


class PrizeSymbol(NamedTuple):
    """A symbol with its ladder of prizes."""

    copies: int
    needs: list[int]  # rising
    prizes: list[Any]  # exact

    def prize_for(self, hits: int) -> Any:
        step = bisect_right(self.needs, hits)
        return self.prizes[step - 1] if step else 0


def hits(copies: int, spaces: int, scratches: int, exact: bool) -> dict[int, Number]:
    """The chance of each count of one symbol that can show."""
    counts = possible_counts(spaces, copies, scratches)
    bits = min(binomial_bits(spaces, scratches), binomial_bits(spaces, copies))
    units = work(ENTRY_STEPS, bits, bits) + work(4 * (counts.stop - counts.start), bits, 0)
    check_work(units, advice="fewer copies of a symbol or a smaller {max_scratches}")
    terms, total = showing(spaces, copies, scratches, as_fractions=exact)
    return {count: ways if exact else ways / total for count, ways in terms}


def steps_from_best(symbols: list[PrizeSymbol]) -> list[tuple[int, int]]:
    """Each symbol's index with each of its steps. Of equal prizes, the first symbol's leads."""
    steps = [(i, step) for i, s in enumerate(symbols) for step in reversed(range(len(s.needs)))]
    return sorted(steps, key=lambda place: symbols[place[0]].prizes[place[1]], reverse=True)


def best(symbols: list[PrizeSymbol], spaces: int, scratches: int, budget: Budget) -> Counts:
    """Bar the steps one by one, from the best down. Each takes away the chance that it pays."""
    if scratches == spaces:  # every top step is reached, however large the card
        tops = [symbol.prizes[-1] for symbol in symbols]
        ways = [[0] * len(symbol.needs) for symbol in symbols]
        if tops:
            ways[tops.index(max(tops))][-1] = 1
        return ways, int(not tops), 1
    steps = steps_from_best(symbols)
    # A top step that is still allowed after a lower one is barred needs every coefficient.
    lengths = [
        min(s.needs[-1] if s.prizes[-1] == max(s.prizes) else s.copies + 1, scratches + 1)
        for s in symbols
    ]
    _check_products(symbols, lengths, spaces, scratches, budget)
    paid = [[Fraction(0)] * len(symbol.needs) for symbol in symbols]
    allowed: dict[int, list[int]] = {}
    product, marked, unpaid = [1], 0, Fraction(1)
    for done, (i, step) in enumerate(steps):
        budget.report(done / len(steps))
        symbol, factor = symbols[i], allowed.pop(i, None)
        if factor is None:
            factor, marked = binomials(symbol.copies, lengths[i] - 1), marked + symbol.copies
        elif factor[0]:
            product = divide(product, factor, budget)
        else:
            product = multiply(list(allowed.values()), scratches, budget)
        start, end = [*symbol.needs, len(factor)][step : step + 2]
        factor[start:end] = [0] * len(factor[start:end])
        while factor and not factor[-1]:
            factor.pop()
        allowed[i] = factor = factor or [0]
        degree = min(scratches, sum(map(len, allowed.values())))
        product = multiply([product, factor], degree, budget)
        left = _chance(product, marked, spaces, scratches)
        paid[i][step], unpaid = unpaid - left, left
    return _over_one_denominator(paid, unpaid)


def each(symbols: list[PrizeSymbol], spaces: int, scratches: int, budget: Budget) -> Counts:
    """Every symbol pays for itself, so each is counted alone."""
    if scratches == spaces:
        return [[0] * (len(s.needs) - 1) + [1] for s in symbols], int(not symbols), 1
    _check_products(
        symbols, [min(s.needs[-1], scratches + 1) for s in symbols], spaces, scratches, budget
    )
    paid: list[list[Fraction]] = []
    unreached = []
    for copies, needs, _ in symbols:
        budget.report(len(paid) / len(symbols))
        sets = binomials(copies, min(needs[-1] - 1, scratches))
        below = [_chance(sets[:need], copies, spaces, scratches) for need in needs]
        paid.append(
            [high - low for low, high in zip(below, [*below[1:], Fraction(1)], strict=True)]
        )
        unreached.append(sets[: needs[0]] or [0])
    marked = sum([symbol.copies for symbol in symbols])
    unpaid = _chance(multiply(unreached, scratches, budget), marked, spaces, scratches)
    return _over_one_denominator(paid, unpaid)


def sums(
    symbols: list[PrizeSymbol], spaces: int, scratches: int, budget: Budget
) -> tuple[dict[int, int], int]:
    """The ways to each sum of whole prizes, and all ways.

    Each sum so far has a polynomial, packed into one integer with its highest power lowest.
    A shift then multiplies it by x and drops what the scratches cannot reach.
    """
    symbols = [symbol for symbol in symbols if any(symbol.prizes)]
    is_mirrored = 2 * scratches > spaces  # then the spaces that stay covered are fewer
    chosen = spaces - scratches if is_mirrored else scratches
    marked = sum([symbol.copies for symbol in symbols])
    depth = min(marked, chosen)
    width = binomial_bits(marked, min(depth, marked // 2)) + 1
    bits = given_set_bits(spaces, marked, chosen)
    steps = [
        work(min(s.copies, depth) + 1, width * depth // 4, min(s.copies, width))
        + SUM_STEPS * (min(s.copies, depth) + 1)
        for s in symbols
    ]
    last_steps = work(depth + ENTRY_STEPS, bits, width) + work(depth, width * depth // 4, 0)
    advice = "fewer copies, fewer different prizes or a smaller {max_scratches}"
    spent = work(ENTRY_STEPS, bits, bits)
    check_work(spent + sum(steps) + last_steps, budget, advice)

    packed = {0: 1 << width * depth}
    for place, symbol in enumerate(symbols):
        spent += len(packed) * steps[place]
        ahead = sum(steps[place + 1 :]) + last_steps
        before, packed = packed, {}
        for j, ways in enumerate(binomials(symbol.copies, min(symbol.copies, depth))):
            prize = symbol.prize_for(symbol.copies - j if is_mirrored else j)
            for amount, sets in before.items():
                if sets := sets >> width * j:
                    packed[amount + prize] = packed.get(amount + prize, 0) + sets * ways
            check_work(spent + len(packed) * ahead, budget, advice)  # the sums never get fewer
            budget.check(len(packed) * (SUM_BYTES + width * depth // 4), 0)
            budget.report(spent / (spent + len(packed) * ahead))
    weights, total = given_set_showing(spaces, marked, chosen, depth)
    mask, places = (1 << width) - 1, range(width * depth, -1, -width)
    return {
        amount: sum(map(mul, [sets >> place & mask for place in places], weights))
        for amount, sets in packed.items()
    }, total


def _chance(sets: list[int], marked: int, spaces: int, scratches: int) -> Fraction:
    """That the marked spaces which show are one of the sets."""
    weights, total = given_set_showing(spaces, marked, scratches, len(sets) - 1)
    return Fraction(sum(map(mul, sets, weights)), total)


def _over_one_denominator(paid: list[list[Fraction]], unpaid: Fraction) -> Counts:
    total = lcm(unpaid.denominator, *(chance.denominator for row in paid for chance in row))
    return [[int(chance * total) for chance in row] for row in paid], int(unpaid * total), total


def _check_products(
    symbols: list[PrizeSymbol], lengths: list[int], spaces: int, scratches: int, budget: Budget
) -> None:
    """Each step changes a factor of the product, and weighs every coefficient."""
    marked = sum([symbol.copies for symbol in symbols])
    depth = min(sum(lengths) - len(lengths), scratches) + 1
    sets = binomial_bits(marked, min(depth, marked // 2))
    bits, units, so_far = given_set_bits(spaces, marked, scratches), 0, 1
    for symbol, length in zip(symbols, lengths, strict=True):
        own = binomial_bits(symbol.copies, min(length - 1, symbol.copies // 2))
        changes = 2 * len(symbol.needs) - 1
        so_far = min(so_far + length - 1, depth)
        units += work(changes * length * (so_far if changes == 1 else depth), own, sets)
        units += len(symbol.needs) * (work(depth, sets // 2, bits) + work(ENTRY_STEPS, bits, bits))
    check_work(units, budget)
