"""The distribution of a sum of independent whole numbers, by repeated squaring.

Chances are fixed-point integers. Written side by side they make one long Decimal, whose square
holds every sum of products, and `decimal` multiplies long numbers in n log n steps. No term is
negative, so an impossible sum stays at exactly 0 and a tail is not lost in noise.
"""

import math
from collections.abc import Mapping
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from typing import NamedTuple, NoReturn

from ..budget import Budget
from ..limits import DEFAULT_MEMORY_LIMIT, TooLargeError
from ..types import Number

DIGITS = 18  # a million roundings in this place, all one way, stay within 1e-12
MAX_PLACES = 4_000_000  # in one product at the default limit: about half a minute for the whole sum


class _Sum(NamedTuple):
    terms: int
    digits: int
    chances: dict[int, int]  # in order, times 10**digits


def most_places(budget: Budget) -> int:
    return max(MAX_PLACES * budget.memory // DEFAULT_MEMORY_LIMIT, 1)


def by_squaring(chances: Mapping[int, Number], terms: int, budget: Budget) -> dict[int, float]:
    """`chances` is scaled to add up to 1."""
    so_far = one = _in_fixed_point(chances, terms)
    most = most_places(budget)
    is_narrow = 2 * _width(chances, (terms + 1) // 2, most) <= most
    for bit in f"{terms:b}"[1:]:
        so_far = _add(so_far, so_far, terms, is_narrow, budget)
        if bit == "1":
            so_far = _add(so_far, one, terms, is_narrow, budget)
    return _in_floats(so_far)


def by_packing(
    left: Mapping[int, Number], right: Mapping[int, Number], budget: Budget
) -> dict[int, float]:
    """The sum of two."""
    return _in_floats(_add(_in_fixed_point(left, 2), _in_fixed_point(right, 2), 2, False, budget))


def refuse(advice: str = "round the amounts to a coarser unit, or add up fewer") -> NoReturn:
    raise TooLargeError(f"this sum can take too many values for the memory limit; {advice}")


def _in_fixed_point(chances: Mapping[int, Number], wanted: int) -> _Sum:
    scaled, scale = {}, 10 ** (2 * _digits(1, wanted))
    for outcome, chance in chances.items():
        top, bottom = chance.as_integer_ratio()
        scaled[outcome] = top * scale // bottom
    return _rounded(1, wanted, scaled)


def _in_floats(total: _Sum) -> dict[int, float]:
    whole = sum(total.chances.values())
    return {at: chance / whole for at, chance in total.chances.items()}


def _width(chances: Mapping[int, Number], terms: int, most: int) -> float:
    """A ceiling on the span of the sums that are likely enough to keep, by Chernoff's bound."""
    low, high = min(chances), max(chances)
    if terms * (high - low) <= most // 2 or high - low > most:
        return terms * (high - low)
    logs = [(at - low, math.log(float(chance) or 1e-320)) for at, chance in chances.items()]

    def reach(tilt: float) -> float:
        tilted = [tilt * at + log for at, log in logs]
        top = max(tilted)
        mean = top + math.log(math.fsum([math.exp(each - top) for each in tilted]))
        return (terms * mean + (DIGITS + 1) * math.log(10)) / abs(tilt)

    tilts = [2**power / most for power in range(4, 20)]
    return min(map(reach, tilts)) + min(reach(-tilt) for tilt in tilts)


def _digits(terms: int, wanted: int) -> int:
    """An early rounding is repeated in every copy of that part, so early parts keep more."""
    return DIGITS + math.ceil(math.log10(wanted // terms))


def _rounded(terms: int, wanted: int, weights: dict[int, int]) -> _Sum:
    digits = _digits(terms, wanted)
    unit = sum(weights.values()) // 10**digits
    half = unit // 2
    kept = sorted([at for at, weight in weights.items() if weight > half])
    return _Sum(terms, digits, {at: (weights[at] + half) // unit for at in kept})


def _add(left: _Sum, right: _Sum, wanted: int, is_narrow: bool, budget: Budget) -> _Sum:
    is_square, terms = left is right, left.terms + right.terms
    left_runs = _runs(list(left.chances))
    right_runs = left_runs if is_square else _runs(list(right.chances))
    if is_square:
        places = (len(left_runs) + 1) * _length(left_runs)
    else:  # each run of the short side costs a pass over the long one, so its gaps may be cheaper
        uncut = [range(right_runs[0].start, right_runs[-1].stop)]
        right_runs = min(right_runs, uncut, key=lambda runs: _places(left_runs, runs))
        places = _places(left_runs, right_runs)
    # A wide sum goes on widening with the root of its terms, so a refusal need not wait.
    most = most_places(budget)
    if not is_narrow and places > most // 100 and places**2 * wanted > most**2 * terms:
        refuse()

    width = left.digits + right.digits + 1
    multiply = Context(prec=MAX_PREC, Emax=MAX_EMAX).multiply
    lefts = [_packed(left.chances, run, width) for run in left_runs]
    rights = lefts if is_square else [_packed(right.chances, run, width) for run in right_runs]
    weights: dict[int, int] = {}
    for i, (run, packed) in enumerate(zip(left_runs, lefts, strict=True)):
        for j in range(i if is_square else 0, len(rights)):
            budget.report(math.sqrt((left.terms + right.terms * i / len(lefts)) / wanted))
            size = width * (len(run) + len(right_runs[j]) - 1)
            text = str(multiply(packed, rights[j])).zfill(size)
            copies = 2 if is_square and i != j else 1
            for at, place in enumerate(range(0, size, width), run.start + right_runs[j].start):
                if weight := int(text[place : place + width]):
                    weights[at] = weights.get(at, 0) + copies * weight
    return _rounded(terms, wanted, weights)


def _runs(outcomes: list[int]) -> list[range]:
    """Ranges that cover the outcomes. A jackpot leaves wide gaps, which are best left out.

    Every run is multiplied by every other, so cut at the widest gaps for as long as that pays.
    """
    gaps = [(outcomes[i] - outcomes[i - 1] - 1, i) for i in range(1, len(outcomes))]
    gaps = sorted([gap for gap in gaps if gap[0]], reverse=True)
    length = outcomes[-1] - outcomes[0] + 1
    costs = [2 * length]
    for runs, (gap, _) in enumerate(gaps, 2):
        length -= gap
        costs.append((runs + 1) * length)
    cuts = sorted(i for _, i in gaps[: costs.index(min(costs))])
    return [
        range(outcomes[start], outcomes[end - 1] + 1)
        for start, end in zip([0, *cuts], [*cuts, len(outcomes)], strict=True)
    ]


def _places(left: list[range], right: list[range]) -> int:
    return len(left) * _length(right) + len(right) * _length(left)


def _length(runs: list[range]) -> int:
    return sum([run.stop - run.start for run in runs])  # len() overflows past a machine word


def _packed(chances: dict[int, int], run: range, width: int) -> Decimal:
    return Decimal("".join([str(chances.get(at, 0)).zfill(width) for at in run]))
