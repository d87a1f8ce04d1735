"""Cards on which every allowed scratch is made, in integers.

Order does not matter here, only the set of spaces that shows. A condition on one symbol is the
polynomial sum of C(count, j) x^j over the hits j that meet it, and conditions multiply. A symbol
under no condition is as good as blank.
"""

from bisect import bisect_right
from fractions import Fraction
from math import comb, lcm, perm
from operator import mul
from typing import Any, NamedTuple

from .._common.types import Number
from .polynomials import binomials, divide, multiply
from .work import ENTRY_STEPS, binomial_bits, check_work, work

# For each symbol, the ways that each of its steps pays; the ways that none does; and all ways.
Counts = tuple[list[list[int]], int, int]

SUM_STEPS = 10  # a shift, a product, a sum and two look-ups in a dict, by timing
FEWER = "fewer copies of a symbol or a smaller max_scratches"


class Payer(NamedTuple):
    copies: int
    needs: list[int]  # rising
    prizes: list[Any]

    def prize_for(self, hits: int) -> Any:
        step = bisect_right(self.needs, hits)
        return self.prizes[step - 1] if step else 0


def hits(copies: int, spaces: int, scratches: int, exact: bool) -> dict[int, Number]:
    """The hypergeometric distribution, each chance from the last by a short ratio."""
    # The two roles can be swapped, so take the one that gives the shorter integers.
    if min(copies, spaces - copies) < min(scratches, spaces - scratches):
        copies, scratches = scratches, copies
    counts = range(max(copies + scratches - spaces, 0), min(copies, scratches) + 1)
    bits = binomial_bits(spaces, scratches)
    check_work(
        work(ENTRY_STEPS, bits, bits) + work(4 * (counts.stop - counts.start), bits, 0), FEWER
    )
    total = comb(spaces, scratches)
    ways: Any = comb(copies, counts.start) * comb(spaces - copies, scratches - counts.start)
    chances = {}
    if exact:
        ways = Fraction(ways, total)
    for shown in counts:
        chances[shown] = ways if exact else ways / total
        gained = (copies - shown) * (scratches - shown)
        lost = (shown + 1) * (spaces - copies - scratches + shown + 1)
        ways = ways * Fraction(gained, lost) if exact else ways * gained // lost
    return chances


def best(symbols: list[Payer], spaces: int, scratches: int) -> Counts:
    """Bar the steps one by one, from the best down. Each takes away the chance that it pays."""
    if scratches == spaces:  # every top step is reached, however large the card
        tops = [symbol.prizes[-1] for symbol in symbols]
        ways = [[0] * len(symbol.needs) for symbol in symbols]
        if tops:
            ways[tops.index(max(tops))][-1] = 1
        return ways, int(not tops), 1
    steps = [(i, step) for i, s in enumerate(symbols) for step in reversed(range(len(s.needs)))]
    steps.sort(key=lambda place: symbols[place[0]].prizes[place[1]], reverse=True)
    # A top step that is still allowed after a lower one is barred needs every coefficient.
    lengths = [
        min(s.needs[-1] if s.prizes[-1] == max(s.prizes) else s.copies + 1, scratches + 1)
        for s in symbols
    ]
    _check_products(symbols, lengths, spaces, scratches)
    paid = [[Fraction(0)] * len(symbol.needs) for symbol in symbols]
    allowed: dict[int, list[int]] = {}
    product, marked, unpaid = [1], 0, Fraction(1)
    for i, step in steps:
        symbol, factor = symbols[i], allowed.pop(i, None)
        if factor is None:
            factor, marked = binomials(symbol.copies, lengths[i] - 1), marked + symbol.copies
        elif factor[0]:
            product = divide(product, factor)
        else:
            product = multiply(list(allowed.values()), scratches)
        start, end = [*symbol.needs, len(factor)][step : step + 2]
        factor[start:end] = [0] * len(factor[start:end])
        while factor and not factor[-1]:
            factor.pop()
        allowed[i] = factor = factor or [0]
        product = multiply([product, factor], min(scratches, sum(map(len, allowed.values()))))
        left = _chance(product, marked, spaces, scratches)
        paid[i][step], unpaid = unpaid - left, left
    return _over_one_denominator(paid, unpaid)


def each(symbols: list[Payer], spaces: int, scratches: int) -> Counts:
    """Every symbol pays for itself, so each is counted alone."""
    if scratches == spaces:
        return [[0] * (len(s.needs) - 1) + [1] for s in symbols], int(not symbols), 1
    _check_products(symbols, [min(s.needs[-1], scratches + 1) for s in symbols], spaces, scratches)
    paid, unreached = [], []
    for copies, needs, _ in symbols:
        sets = binomials(copies, min(needs[-1] - 1, scratches))
        below = [_chance(sets[:need], copies, spaces, scratches) for need in needs]
        paid.append(
            [high - low for low, high in zip(below, [*below[1:], Fraction(1)], strict=True)]
        )
        unreached.append(sets[: needs[0]] or [0])
    marked = sum([symbol.copies for symbol in symbols])
    unpaid = _chance(multiply(unreached, scratches), marked, spaces, scratches)
    return _over_one_denominator(paid, unpaid)


def sums(symbols: list[Payer], spaces: int, scratches: int) -> tuple[dict[int, int], int]:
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
    bits = _weight_bits(marked, spaces, chosen)
    steps = [
        work(min(s.copies, depth) + 1, width * depth // 4, min(s.copies, width))
        + SUM_STEPS * (min(s.copies, depth) + 1)
        for s in symbols
    ]
    last_steps = work(depth + ENTRY_STEPS, bits, width) + work(depth, width * depth // 4, 0)
    advice = "fewer copies, fewer different prizes or a smaller max_scratches"
    spent = work(ENTRY_STEPS, bits, bits)
    check_work(spent + sum(steps) + last_steps, advice)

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
            check_work(spent + len(packed) * ahead, advice)  # the sums never get fewer
    weights, total = _set_weights(marked, spaces, chosen, depth)
    mask, places = (1 << width) - 1, range(width * depth, -1, -width)
    return {
        amount: sum(map(mul, [sets >> place & mask for place in places], weights))
        for amount, sets in packed.items()
    }, total


def _chance(sets: list[int], marked: int, spaces: int, scratches: int) -> Fraction:
    """That the marked spaces which show are one of the sets."""
    weights, total = _set_weights(marked, spaces, scratches, len(sets) - 1)
    return Fraction(sum(map(mul, sets, weights)), total)


def _set_weights(marked: int, spaces: int, scratches: int, most: int) -> tuple[list[int], int]:
    """For each t, the chance that a given t marked spaces show and no others do."""
    weights, least = [0] * (most + 1), max(marked + scratches - spaces, 0)
    if least > most:
        return weights, 1
    if _weight_bits(marked, spaces, scratches) < binomial_bits(spaces, scratches):
        ways = perm(scratches, least) * perm(spaces - scratches, marked - least)
        total = perm(spaces, marked)
    else:
        ways, total = comb(spaces - marked, scratches - least), comb(spaces, scratches)
    for t in range(least, min(most, marked) + 1):
        weights[t] = ways
        ways = ways * (scratches - t) // (spaces - marked - scratches + t + 1)
    return weights, total


def _weight_bits(marked: int, spaces: int, scratches: int) -> int:
    """Place the marked spaces or choose the scratched ones, whichever has fewer ways."""
    return min(marked * spaces.bit_length(), binomial_bits(spaces, scratches))


def _over_one_denominator(paid: list[list[Fraction]], unpaid: Fraction) -> Counts:
    total = lcm(unpaid.denominator, *(chance.denominator for row in paid for chance in row))
    return [[int(chance * total) for chance in row] for row in paid], int(unpaid * total), total


def _check_products(symbols: list[Payer], lengths: list[int], spaces: int, scratches: int) -> None:
    """Each step changes a factor of the product, and weighs every coefficient."""
    marked = sum([symbol.copies for symbol in symbols])
    depth = min(sum(lengths) - len(lengths), scratches) + 1
    sets = binomial_bits(marked, min(depth, marked // 2))
    bits, units, so_far = _weight_bits(marked, spaces, scratches), 0, 1
    for symbol, length in zip(symbols, lengths, strict=True):
        own = binomial_bits(symbol.copies, min(length - 1, symbol.copies // 2))
        changes = 2 * len(symbol.needs) - 1
        so_far = min(so_far + length - 1, depth)
        units += work(changes * length * (so_far if changes == 1 else depth), own, sets)
        units += len(symbol.needs) * (work(depth, sets // 2, bits) + work(ENTRY_STEPS, bits, bits))
    check_work(units)
