"""The counting behind scratch cards, in integers. It knows counts and needs, never names.

A marked space shows a symbol that can end the card. Each symbol has the polynomial
sum of C(count, j) x^j for j < need, so coefficient t of the product counts the sets of t
marked spaces that end nothing. Blanks only decide how many marked spaces get scratched.
"""

from collections.abc import Iterator
from decimal import Decimal
from math import comb, lcm
from operator import mul
from typing import NamedTuple

from .._common.limits import TooLargeError

MAX_WORK = 100_000_000  # a few seconds; see `_work`
ENTRY_STEPS = 20  # the cost of reducing one fraction
LENGTH_STEPS = 400  # the cost of one entry of `scratches`, apart from its sum


class Ender(NamedTuple):
    copies: int
    need: int


class Layout:
    def __init__(self, enders: list[Ender], spaces: int, scratches: int) -> None:
        self.enders, self.spaces = enders, spaces
        self.scratches = scratches  # at most; no more than `spaces`
        self.marked = sum([copies for copies, _ in enders])
        # The most marked spaces that one game can show.
        self.depth = min(sum([need - 1 for _, need in enders]) + 1, self.marked, scratches)

    def with_enders(self, enders: list[Ender]) -> "Layout":
        return Layout(enders, self.spaces, self.scratches)


def outcomes(card: Layout) -> tuple[list[int], int]:
    """The chance that each symbol ends the card, as numerators over one denominator."""
    depth, ways = card.depth, dict.fromkeys(card.enders, 0)
    terms = {ender: depth - ender.need + 1 for ender in ways if ender.need <= depth}
    dividing = sum([count * min(ender.need + 1, count) for ender, count in terms.items()])
    _check_work(
        card,
        _product_steps(card) + dividing,
        sum(terms.values()) + 3 * depth + ENTRY_STEPS * len(ways),
    )
    polynomials = {ender: _polynomial(ender, depth) for ender in ways}
    alive = _multiply([polynomials[ender] for ender in card.enders], depth)
    ending_at, _, denominator = _weights(card)
    for ender, count in terms.items():
        others = _divide(alive[:count], polynomials[ender])
        ways[ender] = _completions(ender) * sum(map(mul, others, ending_at[ender.need :]))
    return [ways[ender] for ender in card.enders], denominator


def scratches(card: Layout) -> Iterator[tuple[int, int, int]]:
    """For each number of spaces scratched: that number, and its chance as a fraction."""
    spaces, marked, depth = card.spaces, card.marked, card.depth
    last = min(card.scratches, spaces - marked + depth)
    first = min([last, *(ender.need for ender in card.enders)])
    steps = (last - first + 1) * (depth + LENGTH_STEPS)
    _check_work(card, _product_steps(card), steps, reach=min(last, spaces // 2))
    sets = _binomials(marked, depth)
    common = lcm(*sets)
    alive = [
        ways * (common // all_sets) for ways, all_sets in zip(_product(card), sets, strict=False)
    ]
    before, out_of = 1, 1  # the chance that the card was still open
    for scratched in range(first, last):
        showing, total = _marked_showing(spaces, marked, scratched, depth)
        after, total = sum(map(mul, alive, showing)), total * common
        yield scratched, before * total - after * out_of, out_of * total
        before, out_of = after, total
    yield last, before, out_of


def hits(card: Layout, symbol: Ender) -> tuple[list[int], int]:
    """The chance of each count of one more symbol, as numerators over one denominator.

    A need above its copies stands for a symbol that never ends the card.
    """
    rest, card = card, card.with_enders([*card.enders, symbol])
    depth, rest_depth = card.depth, rest.depth
    most = min(symbol.need, symbol.copies, depth)
    _check_work(card, _product_steps(rest), 3 * depth + (most + 1) * (rest_depth + ENTRY_STEPS))
    others = _product(rest)
    # Orders of t spaces end on the last if the first t - 1 end nothing, unless all t do.
    padded = [0, *others, 0]
    closing = [
        padded[t] * (rest.marked - t + 1) - padded[t + 1] * t for t in range(len(others) + 1)
    ]
    ending_at, open_at, denominator = _weights(card)
    ways = [
        sets * (sum(map(mul, closing, ending_at[shown:])) + sum(map(mul, others, open_at[shown:])))
        for shown, sets in enumerate(_polynomial(symbol, depth))
    ]
    if symbol.need <= most:
        ways.append(_completions(symbol) * sum(map(mul, others, ending_at[symbol.need :])))
    return ways, denominator


def all_first(winners: int, losers: int) -> int:
    """One in how many orders shows every winner before any loser."""
    bits = _binomial_bits(winners + losers, winners)
    _check_total(_work(ENTRY_STEPS, bits, bits))
    return comb(winners + losers, winners)


def _weights(card: Layout) -> tuple[list[int], list[int], int]:
    """Two chances for each t, over one denominator.

    First, that the first t marked spaces are a given set with a given last one, and are
    all scratched. Second, that a given set of t is all that shows when scratching must end.
    """
    marked, depth = card.marked, card.depth
    showing, total = _marked_showing(card.spaces, marked, card.scratches, depth)
    orders = [(t or 1) * sets for t, sets in enumerate(_binomials(marked, depth))]
    common = lcm(*orders)
    ending_at, open_at, reached = [], [], total
    for t, exactly in enumerate(showing):
        share = common // orders[t]
        ending_at.append(share * reached)
        open_at.append(exactly and share * (t or 1) * exactly)
        reached -= exactly
    return ending_at, open_at, common * total


def _marked_showing(spaces: int, marked: int, scratched: int, most: int) -> tuple[list[int], int]:
    """The hypergeometric chances of 0 to `most` marked spaces, over one denominator."""
    # The two roles can be swapped, so take the one that gives the shorter integers.
    if min(marked, spaces - marked) < min(scratched, spaces - scratched):
        marked, scratched = scratched, marked
    chances = [0] * (most + 1)
    least = max(marked + scratched - spaces, 0)
    if least <= most:
        ways = comb(marked, least) * comb(spaces - marked, scratched - least)
        for t in range(least, min(most, marked, scratched) + 1):
            chances[t] = ways
            gained = (marked - t) * (scratched - t)
            ways = ways * gained // ((t + 1) * (spaces - marked - scratched + t + 1))
    return chances, comb(spaces, scratched)


def _binomials(count: int, most: int) -> list[int]:
    row = [1]
    for chosen in range(most):
        row.append(row[-1] * (count - chosen) // (chosen + 1))
    return row


def _polynomial(ender: Ender, degree: int) -> list[int]:
    return _binomials(ender.copies, min(ender.need - 1, degree))


def _completions(ender: Ender) -> int:
    """The sets of `need` copies, each with a choice of the one that shows last."""
    return comb(ender.copies, ender.need) * ender.need


def _product(card: Layout) -> list[int]:
    return _multiply([_polynomial(ender, card.depth) for ender in card.enders], card.depth)


def _multiply(factors: list[list[int]], degree: int) -> list[int]:
    product = [1]
    for factor in factors:
        before, product = product, product + [0] * (len(factor) - 1)  # a factor starts with 1
        for power in range(1, len(factor)):
            coefficient = factor[power]
            for t, term in enumerate(before[: degree + 1 - power], power):
                product[t] += coefficient * term
        del product[degree + 1 :]
    return product


def _divide(terms: list[int], factor: list[int]) -> list[int]:
    """Divides the first terms of a product in place. Exact, since a factor starts with 1."""
    rest, end = factor[1:], len(terms)
    for later, term in enumerate(terms, 1):
        for coefficient in rest:
            if later == end:
                break
            terms[later] -= coefficient * term
            later += 1
    return terms


def _product_steps(card: Layout) -> int:
    steps, length, most = 0, 1, card.depth + 1
    for ender in card.enders:
        shorter, length = min(length, ender.need), min(length + ender.need - 1, most)
        steps += shorter * length
    return steps


def _binomial_bits(count: int, chosen: int) -> int:
    """A bound on the length of C(count, chosen), from (e n / k) ** k."""
    chosen = min(chosen, count - chosen)
    return chosen and min(count, chosen * ((count // chosen).bit_length() + 2))


def _check_work(card: Layout, short_steps: int, long_steps: int, reach: int | None = None) -> None:
    """A short step multiplies by one symbol's coefficient, a long one by a whole chance."""
    spaces, marked, depth = card.spaces, card.marked, card.depth
    own = max([_binomial_bits(n, min(need - 1, depth, n // 2)) for n, need in card.enders] or [0])
    sets = _binomial_bits(marked, min(depth, marked // 2))
    scratched = card.scratches if reach is None else reach
    bits = sets + min(_binomial_bits(spaces, marked), _binomial_bits(spaces, scratched))
    _check_total(_work(short_steps, own, sets) + _work(long_steps, bits, bits))


def _work(steps: int, bits: int, other_bits: int) -> int:
    return steps * (300 + bits) * (300 + other_bits) // 300**2


def _check_total(work: int) -> None:
    if work > MAX_WORK:
        raise TooLargeError(
            f"this card needs about {Decimal(work):.1e} units of work, and the limit is "
            f"{Decimal(MAX_WORK):.1e}; smaller needs or a smaller max_scratches take less"
        )
