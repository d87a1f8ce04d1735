"""The distribution of a sum of independent whole numbers, by the quicker of two methods.

Squaring pays for every place in the sum's range. A few outcomes far apart, such as prizes in
cents, leave most of that empty; then it is quicker to go by how often each outcome comes.
"""

import math
from collections.abc import Iterator
from fractions import Fraction

from .convolution import MAX_PLACES, by_squaring
from .types import Number

NEGLIGIBLE = 1e-20
COUNTS_PER_PLACE = 50  # timed on CPython 3.11: a place of squaring against a set of counts


def sum_of(chances: dict[int, Number], terms: int) -> dict[int, float]:
    """`chances` is in order, and is scaled to add up to 1."""
    first = next(iter(chances))
    step = math.gcd(*(outcome - first for outcome in chances)) or 1
    chances = {(outcome - first) // step: chance for outcome, chance in chances.items()}
    method = by_counts if _has_few_counts(chances, terms) else by_squaring
    return {first * terms + step * at: chance for at, chance in method(chances, terms).items()}


def _has_few_counts(chances: dict[int, Number], terms: int) -> bool:
    likeliest = max(chances, key=chances.__getitem__)
    sets, places = 1, 1
    for outcome in chances.keys() - {likeliest}:
        # Nine deviations either way, and room for the longer tail of a rare outcome.
        counts = min(terms + 1, int(18 * math.sqrt(terms * chances[outcome])) + 8)
        sets, places = sets * counts, max(places, counts * abs(outcome - likeliest))
        if sets > MAX_PLACES:
            return False
    return sets < COUNTS_PER_PLACE * places


def by_counts(chances: dict[int, Number], terms: int) -> dict[int, float]:
    """Each outcome in turn, the rarest first, takes a binomial share of the terms that are left."""
    *rarer, likeliest = sorted(chances, key=chances.__getitem__)
    rest = sum([Fraction(chance) for chance in chances.values()], Fraction(0))
    by_left = {terms: {terms * likeliest: 1.0}}  # the terms that are left count as the likeliest
    for outcome in rarer:
        rest -= Fraction(chances[outcome])
        odds = float(Fraction(chances[outcome]) / rest)
        before, by_left = by_left, {}
        for left, sums in before.items():
            for count, share in _binomial(left, odds):
                following = by_left.setdefault(0 if outcome == rarer[-1] else left - count, {})
                gain = count * (outcome - likeliest)
                for at, chance in sums.items():
                    if chance * share > NEGLIGIBLE:
                        following[at + gain] = following.get(at + gain, 0.0) + chance * share
    return next(iter(by_left.values()))


def _binomial(trials: int, odds: float) -> Iterator[tuple[int, float]]:
    """Each count that matters, and its chance. Outwards from the mode, nothing overflows."""
    low = high = min(int((trials + 1) * odds / (1 + odds)), trials)
    weights = {low: 1.0}
    while weights[high] > NEGLIGIBLE:
        weights[high + 1] = weights[high] * (trials - high) * odds / (high + 1)
        high += 1
    while low and weights[low] > NEGLIGIBLE:
        weights[low - 1] = weights[low] * low / ((trials - low + 1) * odds)
        low -= 1
    whole = math.fsum(weights.values())
    return ((count, weight / whole) for count, weight in weights.items() if weight)
