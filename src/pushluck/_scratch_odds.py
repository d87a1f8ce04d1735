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

from ._limits import TooLargeError

MAX_WORK = 150_000_000  # steps times (1 + bits / 300) squared; a few seconds
ENTRY_STEPS = 20  # the cost of reducing one fraction
LENGTH_STEPS = 400  # the cost of one entry of `scratches`, apart from its sum


class Ender(NamedTuple):
    copies: int
    need: int


class Layout(NamedTuple):
    enders: list[Ender]
    spaces: int
    scratches: int  # at most; no more than `spaces`

    @property
    def marked(self) -> int:
        return sum([ender.copies for ender in self.enders])

    @property
    def depth(self) -> int:
        """The most marked spaces that one game can show."""
        return min(sum([ender.need - 1 for ender in self.enders]) + 1, self.marked, self.scratches)


def outcomes(card: Layout) -> tuple[list[int], int]:
    """The chance that each symbol ends the card, as numerators over one denominator."""
    depth, kinds = card.depth, set(card.enders)
    dividing = sum(
        [max(depth - need + 1, 0) * min(need + 1, depth - need + 1) for _, need in kinds]
    )
    _check_work(card, _product_steps(card) + dividing + 3 * depth + ENTRY_STEPS * len(kinds))
    alive = _product(card.enders, depth)
    ending_at, _, denominator = _weights(card)
    ways = dict.fromkeys(kinds, 0)
    for ender in kinds:
        if ender.need <= depth:
            others = _quotient(alive, _polynomial(ender, depth - ender.need), depth - ender.need)
            ways[ender] = _completions(ender) * sum(map(mul, others, ending_at[ender.need :]))
    return [ways[ender] for ender in card.enders], denominator


def scratches(card: Layout) -> Iterator[tuple[int, int, int]]:
    """For each number of spaces scratched: that number, and its chance as a fraction."""
    spaces, marked, depth = card.spaces, card.marked, card.depth
    last = min(card.scratches, spaces - marked + depth)
    first = min([last, *(ender.need for ender in card.enders)])
    steps = (last - first + 1) * (depth + LENGTH_STEPS)
    _check_work(card, _product_steps(card) + steps, reach=min(last, spaces // 2))
    sets = _binomials(marked, depth)
    common = lcm(*sets)
    alive = [
        ways * (common // all_sets)
        for ways, all_sets in zip(_product(card.enders, depth), sets, strict=False)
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
    rest, card = card, card._replace(enders=[*card.enders, symbol])
    depth, rest_depth = card.depth, rest.depth
    most = min(symbol.need, symbol.copies, depth)
    _check_work(card, _product_steps(rest) + depth + (most + 1) * (rest_depth + ENTRY_STEPS))
    others = _product(rest.enders, rest_depth)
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
    _check_size(ENTRY_STEPS, _binomial_bits(winners + losers, winners))
    return comb(winners + losers, winners)


def _weights(card: Layout) -> tuple[list[int], list[int], int]:
    """Two chances for each t, over one denominator.

    First, that the first t marked spaces are a given set with a given last one, and are
    all scratched. Second, that a given set of t is all that shows when scratching must end.
    """
    marked, depth = card.marked, card.depth
    showing, total = _marked_showing(card.spaces, marked, card.scratches, depth)
    orders = [max(t, 1) * sets for t, sets in enumerate(_binomials(marked, depth))]
    common = lcm(*orders)
    ending_at, open_at, reached = [], [], total
    for t, (count, exactly) in enumerate(zip(orders, showing, strict=True)):
        share = common // count
        ending_at.append(share * reached)
        open_at.append(share * max(t, 1) * exactly)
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


def _product(enders: list[Ender], degree: int) -> list[int]:
    product = [1]
    for ender in enders:
        factor, product = sorted([_polynomial(ender, degree), product], key=len)
        factor.reverse()
        padded = [0] * (len(factor) - 1) + product
        size = min(len(padded), degree + 1)
        product = [sum(map(mul, factor, padded[t : t + len(factor)])) for t in range(size)]
    return product


def _quotient(product: list[int], factor: list[int], degree: int) -> list[int]:
    """Exact, since a factor starts with 1."""
    rest = factor[:0:-1]
    quotient = [0] * len(rest)
    for t, coefficient in enumerate(product[: degree + 1]):
        quotient.append(coefficient - sum(map(mul, rest, quotient[t:])))
    return quotient[len(rest) :]


def _product_steps(card: Layout) -> int:
    steps, length, most = 0, 1, card.depth + 1
    for ender in card.enders:
        shorter, length = min(length, ender.need), min(length + ender.need - 1, most)
        steps += shorter * length
    return steps


def _binomial_bits(count: int, chosen: int) -> int:
    """A bound on the length of C(count, chosen)."""
    return min(count, min(chosen, count - chosen) * count.bit_length())


def _check_work(card: Layout, steps: int, reach: int | None = None) -> None:
    spaces, marked = card.spaces, card.marked
    scratched = card.scratches if reach is None else reach
    bits = _binomial_bits(marked, min(card.depth, marked // 2))
    bits += min(_binomial_bits(spaces, marked), _binomial_bits(spaces, scratched))
    _check_size(steps, bits)


def _check_size(steps: int, bits: int) -> None:
    work = steps * (300 + bits) ** 2 // 300**2
    if work > MAX_WORK:
        raise TooLargeError(
            f"this card needs about {Decimal(work):.1e} units of work, and the limit is "
            f"{Decimal(MAX_WORK):.1e}; smaller needs or a smaller max_scratches take less"
        )
