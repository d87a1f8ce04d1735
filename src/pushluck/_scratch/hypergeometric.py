"""How many marked spaces show when some of a card's spaces are scratched, in integers."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, perm
from typing import Any

from .work import binomial_bits


def showing(
    spaces: int, marked: int, scratched: int, *, as_fractions: bool = False
) -> tuple[Iterator[tuple[int, Any]], int]:
    """Each count that can show with its ways, from the fewest up; and all ways.

    Each term comes from the last by a short ratio, which also reduces a fraction quickly.
    """
    # The two roles can be swapped, so take the one that gives the shorter integers.
    if min(marked, spaces - marked) < min(scratched, spaces - scratched):
        marked, scratched = scratched, marked
    total, counts = comb(spaces, scratched), possible_counts(spaces, marked, scratched)

    def terms() -> Iterator[tuple[int, Any]]:
        ways: Any = comb(marked, counts.start) * comb(spaces - marked, scratched - counts.start)
        if as_fractions:
            ways = Fraction(ways, total)
        for count in counts:
            yield count, ways
            gained = (marked - count) * (scratched - count)
            lost = (count + 1) * (spaces - marked - scratched + count + 1)
            ways = ways * Fraction(gained, lost) if as_fractions else ways * gained // lost

    return terms(), total


def showing_up_to(spaces: int, marked: int, scratched: int, most: int) -> tuple[list[int], int]:
    """The ways for each count from 0 to `most`, and all ways."""
    ways = [0] * (most + 1)
    if scratched == spaces and marked > most:  # the usual card, with no limit on scratches
        return ways, 1
    terms, total = showing(spaces, marked, scratched)
    for count, term in terms:
        if count > most:
            break
        ways[count] = term
    return ways, total


def possible_counts(spaces: int, marked: int, scratched: int) -> range:
    return range(max(marked + scratched - spaces, 0), min(marked, scratched) + 1)


def given_set_showing(spaces: int, marked: int, scratched: int, most: int) -> tuple[list[int], int]:
    """As `showing_up_to`, but for one given set of each size, which keeps the integers shorter."""
    terms, least = [0] * (most + 1), possible_counts(spaces, marked, scratched).start
    if least > most:
        return terms, 1
    if given_set_bits(spaces, marked, scratched) < binomial_bits(spaces, scratched):
        ways = perm(scratched, least) * perm(spaces - scratched, marked - least)
        total = perm(spaces, marked)
    else:
        ways, total = comb(spaces - marked, scratched - least), comb(spaces, scratched)
    for count in range(least, min(most, marked) + 1):
        terms[count] = ways
        ways = ways * (scratched - count) // (spaces - marked - scratched + count + 1)
    return terms, total


def given_set_bits(spaces: int, marked: int, scratched: int) -> int:
    """Place the marked spaces or choose the scratched ones, whichever has fewer ways."""
    return min(marked * spaces.bit_length(), binomial_bits(spaces, scratched))
