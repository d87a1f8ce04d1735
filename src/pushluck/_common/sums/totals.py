"""The distribution of a sum of independent whole numbers, by the quickest method.

Squaring pays for every place in the sum's range. A few outcomes far apart, such as prizes in
cents, leave most of that empty; then it is quicker to go by how often each outcome comes.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from ..budget import Budget, Share
from ..types import Number
from .convolution import by_packing, by_squaring, most_places, refuse

Term: TypeAlias = tuple[Mapping[int, Number], int]  # chances, and how many results of them

NEGLIGIBLE = 1e-20
# Timed on CPython 3.11, against one place of a long product.
COUNTS_PER_PLACE = 50
PAIRS_PER_PLACE = 10
FEW_PAIRS = 100_000


def sum_of(terms: Sequence[Term], budget: Budget) -> Mapping[int, Number]:
    """In floats. Each term's chances are scaled to add up to 1."""
    total: Mapping[int, Number] = {0: 1.0}
    for place, (chances, n) in enumerate(terms):

        def report(done: float, place: int = place) -> None:
            budget.report((place + done) / len(terms))

        if n:
            [chances], [first], step = _reduced(chances)
            is_sparse = _has_few_counts(chances, n, most_places(budget))
            sums = (by_counts if is_sparse else by_squaring)(
                chances, n, Share(budget.memory, report)
            )
            part = {first * n + step * at: chance for at, chance in sums.items()}
            total = add(total, part, budget)[0] if place else part
    return total


def add(
    left: Mapping[int, Number], right: Mapping[int, Number], budget: Budget
) -> tuple[dict[int, Number], bool]:
    """The sum of two, exact if both are, and whether it lists even its least likely values."""
    (left, right), firsts, step = _reduced(left, right)
    pairs, places = len(left) * len(right), max(left) + max(right) + 1
    is_exact = isinstance(left[0], Fraction) and isinstance(right[0], Fraction)
    is_dense = not is_exact and pairs > max(FEW_PAIRS, PAIRS_PER_PLACE * places)
    is_complete = not is_dense and pairs <= PAIRS_PER_PLACE * most_places(budget)
    if is_complete:
        sums = _by_pairs(left, right, is_exact, budget)
    elif is_exact:
        refuse("use floats, or round the amounts to a coarser unit")
    else:
        sums = by_packing(left, right, budget)
    first = sum(firsts)
    return {first + step * at: chance for at, chance in sums.items()}, is_complete


def _reduced(*each: Mapping[int, Number]) -> tuple[list[dict[int, Number]], list[int], int]:
    """In order, from 0 and in the largest common step; then each first outcome, and that step."""
    firsts = list(map(min, each))
    pairs = list(zip(each, firsts, strict=True))
    step = math.gcd(*(at - first for chances, first in pairs for at in chances)) or 1
    reduced = [{(at - first) // step: old[at] for at in sorted(old)} for old, first in pairs]
    return reduced, firsts, step


def _by_pairs(
    left: Mapping[int, Number], right: Mapping[int, Number], is_exact: bool, budget: Budget
) -> Mapping[int, Number]:
    sums: dict[int, Any] = {}
    rows, columns = sorted([_weights(left, is_exact), _weights(right, is_exact)], key=len)
    for x, weight in rows:
        for y, other in columns:
            sums[x + y] = sums.get(x + y, 0) + weight * other
        if len(sums) > most_places(budget) // 2:
            refuse()
    whole: Any = Fraction(sum(sums.values())) if is_exact else math.fsum(sums.values())
    return {at: weight / whole for at, weight in sums.items() if weight}


def _weights(chances: Mapping[int, Any], is_exact: bool) -> list[tuple[int, float]]:
    """Whole numbers in place of fractions, which are slow to add."""
    if not is_exact:
        return [(at, float(chance)) for at, chance in chances.items()]
    common = math.lcm(*(chance.denominator for chance in chances.values()))
    return [(at, int(chance * common)) for at, chance in chances.items()]


def _has_few_counts(chances: Mapping[int, Number], terms: int, most: int) -> bool:
    likeliest = max(chances, key=chances.__getitem__)
    sets, places = 1, 1
    for outcome in chances.keys() - {likeliest}:
        # Nine deviations either way, and room for the longer tail of a rare outcome.
        counts = min(terms + 1, int(18 * math.sqrt(terms * chances[outcome])) + 8)
        sets, places = sets * counts, max(places, counts * abs(outcome - likeliest))
        if sets > most:
            return False
    return sets < COUNTS_PER_PLACE * places


def by_counts(chances: Mapping[int, Number], terms: int, budget: Budget) -> dict[int, float]:
    """Each outcome in turn, the rarest first, takes a binomial share of the terms that are left."""
    *rarer, likeliest = sorted(chances, key=chances.__getitem__)
    rest = sum([Fraction(chance) for chance in chances.values()], Fraction(0))
    by_left = {terms: {terms * likeliest: 1.0}}  # the terms that are left count as the likeliest
    for place, outcome in enumerate(rarer):
        rest -= Fraction(chances[outcome])
        odds = float(Fraction(chances[outcome]) / rest)
        before, by_left = by_left, {}
        for done, (left, sums) in enumerate(before.items()):
            budget.report((place + done / len(before)) / len(rarer))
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
