"""Cards on which the first symbol to reach its need wins, in integers.

A marked space shows a symbol that can end the card. Each symbol has the polynomial
sum of C(count, j) x^j for j < need, so coefficient t of the product counts the sets of t
marked spaces that end nothing. Blanks only decide how many marked spaces get scratched.
"""

from collections.abc import Iterator, Sequence
from math import comb, lcm
from operator import mul, sub
from typing import NamedTuple

from .polynomials import binomials, divide, multiply
from .work import ENTRY_STEPS, LENGTH_STEPS, binomial_bits, check_work, work


class Ender(NamedTuple):
    copies: int
    need: int


class Race:
    """It ends when an ender reaches its need, or when all the `collected` have reached theirs."""

    def __init__(
        self, enders: list[Ender], spaces: int, scratches: int, collected: Sequence[Ender] = ()
    ) -> None:
        self.enders, self.collected, self.spaces = enders, collected, spaces
        self.scratches = scratches  # at most; no more than `spaces`
        self.marked = sum([copies for copies, _ in enders])
        longest = sum([need - 1 for _, need in enders]) + 1
        if collected:
            copies = sum([copies for copies, _ in collected])
            self.marked += copies
            longest += copies - min([copies - need for copies, need in collected]) - 1
        # The most marked spaces that one game can show.
        self.depth = min(longest, self.marked, scratches)

    def with_enders(self, enders: list[Ender]) -> "Race":
        return Race(enders, self.spaces, self.scratches)


def outcomes(card: Race) -> tuple[list[int], int]:
    """The chance that each symbol ends the card, as numerators over one denominator."""
    depth, ways = card.depth, dict.fromkeys(card.enders, 0)
    terms = {ender: depth - ender.need + 1 for ender in ways if ender.need <= depth}
    dividing = sum([count * min(ender.need + 1, count) for ender, count in terms.items()])
    _check_race(
        card,
        _product_steps(card) + dividing,
        sum(terms.values()) + 3 * depth + ENTRY_STEPS * len(ways),
    )
    polynomials = {ender: _polynomial(ender, depth) for ender in ways}
    alive = multiply([polynomials[ender] for ender in card.enders], depth)
    ending_at, _, denominator = _weights(card)
    for ender, count in terms.items():
        others = divide(alive[:count], polynomials[ender])
        ways[ender] = _completions(ender) * sum(map(mul, others, ending_at[ender.need :]))
    return [ways[ender] for ender in card.enders], denominator


def scratches(card: Race) -> Iterator[tuple[int, int, int]]:
    """For each number of spaces scratched: that number, and its chance as a fraction.

    The card has enders or a collection, not both.
    """
    spaces, marked, depth = card.spaces, card.marked, card.depth
    last = min(card.scratches, spaces - marked + depth)
    whole_set = sum([need for _, need in card.collected]) or last
    first = min([last, whole_set, *(ender.need for ender in card.enders)])
    steps = (last - first + 1) * (depth + LENGTH_STEPS)
    _check_race(card, _product_steps(card), steps, reach=min(last, spaces // 2))
    sets = binomials(marked, depth)
    common = lcm(*sets)
    open_sets = list(map(sub, sets, _complete(card))) if card.collected else _product(card)
    alive = [ways * (common // all_sets) for ways, all_sets in zip(open_sets, sets, strict=False)]
    before, out_of = 1, 1  # the chance that the card was still open
    for scratched in range(first, last):
        showing, total = _marked_showing(spaces, marked, scratched, depth)
        after, total = sum(map(mul, alive, showing)), total * common
        yield scratched, before * total - after * out_of, out_of * total
        before, out_of = after, total
    yield last, before, out_of


def hits(card: Race, symbol: Ender) -> tuple[list[int], int]:
    """The chance of each count of one more symbol, as numerators over one denominator.

    A need above its copies stands for a symbol that never ends the card.
    """
    rest, card = card, card.with_enders([*card.enders, symbol])
    depth, rest_depth = card.depth, rest.depth
    most = min(symbol.need, symbol.copies, depth)
    _check_race(card, _product_steps(rest), 3 * depth + (most + 1) * (rest_depth + ENTRY_STEPS))
    others = _product(rest)
    closing = _leaving([*others, 0], rest.marked)
    ending_at, open_at, denominator = _weights(card)
    ways = [
        sets * (sum(map(mul, closing, ending_at[shown:])) + sum(map(mul, others, open_at[shown:])))
        for shown, sets in enumerate(_polynomial(symbol, depth))
    ]
    if symbol.need <= most:
        ways.append(_completions(symbol) * sum(map(mul, others, ending_at[symbol.need :])))
    return ways, denominator


def collection(card: Race) -> tuple[int, int]:
    """The chance that the collection is what ends the card, as a fraction."""
    _check_race(card, _product_steps(card), 4 * card.depth)
    leaving = _leaving(_complete(card), sum([copies for copies, _ in card.collected]))
    # No order leaves the complete sets, so those that enter them are counted below zero.
    closing = multiply([leaving, *(_polynomial(e, card.depth) for e in card.enders)], card.depth)
    ending_at, _, denominator = _weights(card)
    return -sum(map(mul, closing, ending_at)), denominator


def all_first(winners: int, losers: int) -> int:
    """One in how many orders shows every winner before any loser."""
    bits = binomial_bits(winners + losers, winners)
    check_work(work(ENTRY_STEPS, bits, bits), "fewer winners or losers")
    return comb(winners + losers, winners)


def _weights(card: Race) -> tuple[list[int], list[int], int]:
    """Two chances for each t, over one denominator.

    First, that the first t marked spaces are a given set with a given last one, and are
    all scratched. Second, that a given set of t is all that shows when scratching must end.
    """
    marked, depth = card.marked, card.depth
    showing, total = _marked_showing(card.spaces, marked, card.scratches, depth)
    orders = [(t or 1) * sets for t, sets in enumerate(binomials(marked, depth))]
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


def _polynomial(ender: Ender, degree: int) -> list[int]:
    return binomials(ender.copies, min(ender.need - 1, degree))


def _complete(card: Race) -> list[int]:
    """Counts the sets of collected spaces in which every need is reached."""
    rows = [(binomials(copies, min(copies, card.depth)), need) for copies, need in card.collected]
    return multiply([[0] * min(need, len(row)) + row[need:] for row, need in rows], card.depth)


def _leaving(sets: list[int], spaces: int) -> list[int]:
    """The ways in which the t-th space to show leads out of these sets, less those that lead in."""
    return [0] + [sets[t - 1] * (spaces - t + 1) - sets[t] * t for t in range(1, len(sets))]


def _completions(ender: Ender) -> int:
    """The sets of `need` copies, each with a choice of the one that shows last."""
    return comb(ender.copies, ender.need) * ender.need


def _product(card: Race) -> list[int]:
    return multiply([_polynomial(ender, card.depth) for ender in card.enders], card.depth)


def _product_steps(card: Race) -> int:
    steps, length, most = 0, 1, card.depth + 1
    for terms in [copies + 1 for copies, _ in card.collected] + [need for _, need in card.enders]:
        shorter, length = min(length, terms), min(length + terms - 1, most)
        steps += shorter * length
    return steps


def _check_race(card: Race, short_steps: int, long_steps: int, reach: int | None = None) -> None:
    """A short step multiplies by one symbol's coefficient, a long one by a whole chance."""
    spaces, marked, depth = card.spaces, card.marked, card.depth
    own = max([binomial_bits(n, min(need - 1, depth, n // 2)) for n, need in card.enders] or [0])
    for copies, _ in card.collected:
        own = max(own, binomial_bits(copies, min(depth, copies // 2)))
    sets = binomial_bits(marked, min(depth, marked // 2))
    scratched = card.scratches if reach is None else reach
    bits = sets + min(binomial_bits(spaces, marked), binomial_bits(spaces, scratched))
    check_work(work(short_steps, own, sets) + work(long_steps, bits, bits))
