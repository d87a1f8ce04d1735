"""Rounds outcomes to a coarser step, for a total that could take too many values."""

import math
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from heapq import nlargest
from operator import itemgetter
from typing import Any

from ..amounts import Amount, in_units, merged
from ..budget import Budget
from ..types import Number
from .convolution import most_places

SHARE_OF_LIMIT = 1 / 20  # for the steps across a total, which then takes a few seconds
LOG_ODDS = math.log(2e6)  # against straying past the margin on one side
MOST_COARSE = 4  # times the finest step that fits
LIKELIEST = 200  # outcomes are enough to choose a step by

Pairs = Iterable[tuple[int, Number]]  # whole outcomes and their chances


def in_steps(
    chances: Mapping[Any, Number], std: float, n: int, budget: Budget
) -> tuple[dict[Amount, Number], Amount] | None:
    """Chances whose total of `n` fits the budget, and its margin; None if no step would serve."""
    (scale, *units), restore = in_units([1, *chances])
    pairs = list(zip(units, chances.values(), strict=True))
    span = Fraction(20 * std * math.sqrt(n)) * scale + 10 * (max(units) - min(units))
    finest = math.ceil(span / Fraction(SHARE_OF_LIMIT * most_places(budget))) or 1
    # A coarser step can be closer: 2.5 hardly moves a prize of 2.49, and 2 moves it a lot.
    likeliest = nlargest(LIKELIEST, pairs, key=itemgetter(1))
    step = min(_round_steps(finest), key=lambda step: (step / finest) * _stray(likeliest, step, n))
    margin = _round_up(step / scale * _stray(pairs, step, n))
    if margin > span / scale / 20:  # which is wider than the spread
        return None
    return merged((restore(at), chance) for at, chance in _split(pairs, step)), margin


def _round_steps(finest: int) -> range:
    """Those with two significant digits, or a little past a power of ten with three."""
    unit = 10 ** max(int(math.log10(finest)) - 1, 0)
    return range(finest + -finest % unit, MOST_COARSE * finest + 1, unit)


def _split(pairs: Pairs, step: int) -> Iterator[tuple[int, Number]]:
    """Each outcome's chance is split between the steps on either side, which keeps the mean."""
    for outcome, chance in pairs:
        part = Fraction(outcome % step, step)
        below = outcome - outcome % step
        yield below, chance * (1 - part)
        yield below + step, chance * part


def _stray(pairs: Pairs, step: int, n: int) -> float:
    """How many steps `n` splits move a total by, at most once in a million times."""
    parts = ((outcome % step / step, chance) for outcome, chance in pairs)
    variance = n * math.fsum(chance * part * (1 - part) for part, chance in parts)
    by_hoeffding = math.sqrt(n * LOG_ODDS / 2)
    by_bernstein = LOG_ODDS / 3 + math.sqrt((LOG_ODDS / 3) ** 2 + 2 * LOG_ODDS * variance)
    return min(by_hoeffding, by_bernstein)


def _round_up(amount: float) -> int | Decimal:
    """To one significant digit."""
    power = math.floor(math.log10(amount))
    unit: Any = 10**power if power >= 0 else Decimal(10) ** power
    return math.ceil(amount / Fraction(unit)) * unit  # type: ignore[no-any-return]
