"""Cards on which the first symbol to reach its need wins, in integers.

A marked space shows a symbol that can end the card. Each symbol has the polynomial
sum of C(count, j) x^j for j < need, so coefficient t of the product counts the sets of t
marked spaces that end nothing. Blanks only decide how many marked spaces get scratched.
"""

from collections.abc import Iterator, Sequence
from math import comb, lcm
from operator import mul, sub
from typing import NamedTuple

from .._common.budget import Budget
from .hypergeometric import showing_up_to
from .polynomials import binomials, divide, multiply
from .work import ENTRY_STEPS, LENGTH_STEPS, binomial_bits, check_work, work


class Need(NamedTuple):
    """A symbol as far as counting goes: `need` of its `copies` have to show."""

    copies: int
    need: int


class Layout:
    """A card that ends when one of `ending` reaches its need, or when all the `collected` have."""

    def __init__(
        self, ending: list[Need], spaces: int, scratches: int, collected: Sequence[Need] = ()
    ) -> None:
        self.ending, self.collected, self.spaces = ending, collected, spaces
        self.scratches = scratches  # at most; no more than `spaces`
        self.marked = sum([copies for copies, _ in ending])
        longest = sum([need - 1 for _, need in ending]) + 1
        if collected:
            copies = sum([copies for copies, _ in collected])
            self.marked += copies
            longest += copies - min([copies - need for copies, need in collected]) - 1
        # The most marked spaces that one game can show.
        self.depth = min(longest, self.marked, scratches)

    def ended_by(self, ending: list[Need]) -> "Layout":
        return Layout(ending, self.spaces, self.scratches)


def outcomes(card: Layout, budget: Budget) -> tuple[list[int], int]:
    """The chance that each symbol ends the card, as numerators over one denominator."""
    depth, ways = card.depth, dict.fromkeys(card.ending, 0)
    terms = {symbol: depth - symbol.need + 1 for symbol in ways if symbol.need <= depth}
    dividing = sum([count * min(symbol.need + 1, count) for symbol, count in terms.items()])
    _check_size(
        card,
        _product_steps(card) + dividing,
        sum(terms.values()) + 3 * depth + ENTRY_STEPS * len(ways),
        budget=budget,
    )
    polynomials = {symbol: _polynomial(symbol, depth) for symbol in ways}
    alive = multiply([polynomials[symbol] for symbol in card.ending], depth, budget)
    ending_at, _, denominator = _weights(card)
    for done, (symbol, count) in enumerate(terms.items()):
        budget.report(done / len(terms))
        others = divide(alive[:count], polynomials[symbol], budget)
        ways[symbol] = _completions(symbol) * sum(map(mul, others, ending_at[symbol.need :]))
    return [ways[symbol] for symbol in card.ending], denominator


def scratches(card: Layout) -> Iterator[tuple[int, int, int]]:
    """For each number of spaces scratched: that number, and its chance as a fraction.

    The card has symbols that end it or a collection, not both.
    """
    spaces, marked, depth = card.spaces, card.marked, card.depth
    last = min(card.scratches, spaces - marked + depth)
    whole_set = sum([need for _, need in card.collected]) or last
    first = min([last, whole_set, *(symbol.need for symbol in card.ending)])
    steps = (last - first + 1) * (depth + LENGTH_STEPS)
    _check_size(card, _product_steps(card), steps, reach=min(last, spaces // 2))
    sets = binomials(marked, depth)
    common = lcm(*sets)
    open_sets = list(map(sub, sets, _complete(card))) if card.collected else _product(card)
    alive = [ways * (common // all_sets) for ways, all_sets in zip(open_sets, sets, strict=False)]
    before, out_of = 1, 1  # the chance that the card was still open
    for scratched in range(first, last):
        showing, total = showing_up_to(spaces, marked, scratched, depth)
        after, total = sum(map(mul, alive, showing)), total * common
        yield scratched, before * total - after * out_of, out_of * total
        before, out_of = after, total
    yield last, before, out_of


def hits(card: Layout, symbol: Need) -> tuple[list[int], int]:
    """The chance of each count of one more symbol, as numerators over one denominator.

    A need above its copies stands for a symbol that never ends the card.
    """
    rest, card = card, card.ended_by([*card.ending, symbol])
    depth, rest_depth = card.depth, rest.depth
    most = min(symbol.need, symbol.copies, depth)
    _check_size(card, _product_steps(rest), 3 * depth + (most + 1) * (rest_depth + ENTRY_STEPS))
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


def collection(card: Layout) -> tuple[int, int]:
    """The chance that the collection is what ends the card, as a fraction."""
    _check_size(card, _product_steps(card), 4 * card.depth)
    leaving = _leaving(_complete(card), sum([copies for copies, _ in card.collected]))
    # No order leaves the complete sets, so those that enter them are counted below zero.
    closing = multiply([leaving, *(_polynomial(e, card.depth) for e in card.ending)], card.depth)
    ending_at, _, denominator = _weights(card)
    return -sum(map(mul, closing, ending_at)), denominator


def all_first(winners: int, losers: int) -> int:
    """One in how many orders shows every winner before any loser."""
    bits = binomial_bits(winners + losers, winners)
    check_work(work(ENTRY_STEPS, bits, bits), advice="fewer winners or losers")
    return comb(winners + losers, winners)


def _weights(card: Layout) -> tuple[list[int], list[int], int]:
    """Two chances for each t, over one denominator.

    First, that the first t marked spaces are a given set with a given last one, and are
    all scratched. Second, that a given set of t is all that shows when scratching must end.
    """
    marked, depth = card.marked, card.depth
    showing, total = showing_up_to(card.spaces, marked, card.scratches, depth)
    orders = [(t or 1) * sets for t, sets in enumerate(binomials(marked, depth))]
    common = lcm(*orders)
    ending_at, open_at, reached = [], [], total
    for t, exactly in enumerate(showing):
        share = common // orders[t]
        ending_at.append(share * reached)
        open_at.append(exactly and share * (t or 1) * exactly)
        reached -= exactly
    return ending_at, open_at, common * total


def _polynomial(symbol: Need, degree: int) -> list[int]:
    return binomials(symbol.copies, min(symbol.need - 1, degree))


def _complete(card: Layout) -> list[int]:
    """Counts the sets of collected spaces in which every need is reached."""
    rows = [(binomials(copies, min(copies, card.depth)), need) for copies, need in card.collected]
    return multiply([[0] * min(need, len(row)) + row[need:] for row, need in rows], card.depth)


def _leaving(sets: list[int], spaces: int) -> list[int]:
    """The ways in which the t-th space to show leads out of these sets, less those that lead in."""
    return [0] + [sets[t - 1] * (spaces - t + 1) - sets[t] * t for t in range(1, len(sets))]


def _completions(symbol: Need) -> int:
    """The sets of `need` copies, each with a choice of the one that shows last."""
    return comb(symbol.copies, symbol.need) * symbol.need


def _product(card: Layout) -> list[int]:
    return multiply([_polynomial(symbol, card.depth) for symbol in card.ending], card.depth)


def _product_steps(card: Layout) -> int:
    steps, length, most = 0, 1, card.depth + 1
    for terms in [copies + 1 for copies, _ in card.collected] + [need for _, need in card.ending]:
        shorter, length = min(length, terms), min(length + terms - 1, most)
        steps += shorter * length
    return steps


def _check_size(
    card: Layout,
    short_steps: int,
    long_steps: int,
    reach: int | None = None,
    budget: Budget | None = None,
) -> None:
    """A short step multiplies by one symbol's coefficient, a long one by a whole chance."""
    spaces, marked, depth = card.spaces, card.marked, card.depth
    own = max([binomial_bits(n, min(need - 1, depth, n // 2)) for n, need in card.ending] or [0])
    for copies, _ in card.collected:
        own = max(own, binomial_bits(copies, min(depth, copies // 2)))
    sets = binomial_bits(marked, min(depth, marked // 2))
    scratched = card.scratches if reach is None else reach
    bits = sets + min(binomial_bits(spaces, marked), binomial_bits(spaces, scratched))
    check_work(work(short_steps, own, sets) + work(long_steps, bits, bits), budget)
