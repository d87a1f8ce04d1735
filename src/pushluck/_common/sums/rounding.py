"""Rounds outcomes to a coarser step, for a total that could take too many values."""

import math
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..amounts import as_written, merged
from ..budget import Budget
from ..types import Number
from .convolution import most_places

SHARE_OF_LIMIT = 1 / 20  # for the steps across a total, which then takes a few seconds
# By Hoeffding's bound, n roundings stray this many times step * sqrt(n) once in a million.
STRAY = math.sqrt(math.log(2e6) / 2)


def choose_step(std: float, width: float, n: int, budget: Budget) -> tuple[Any, Any]:
    """The step for the total of `n` results, and its margin; zeros if no step would serve."""
    span = 20 * std * math.sqrt(n) + 10 * width
    step = _round_up(span / (SHARE_OF_LIMIT * most_places(budget)))
    margin = _round_up(STRAY * float(step) * math.sqrt(n))
    return (step, margin) if margin <= span / 20 else (0, 0)  # or it is wider than the spread


def in_steps(chances: Mapping[Any, Number], step: int | Decimal) -> dict[Any, Number]:
    """Each outcome's chance is split between the steps on either side, which keeps the mean."""

    def halves() -> Iterator[tuple[Any, Number]]:
        for outcome, chance in chances.items():
            steps, part = divmod(as_written(outcome) / Fraction(step), 1)
            yield steps * step, chance * (1 - part)
            yield (steps + 1) * step, chance * part

    return merged(halves())


def _round_up(amount: float) -> int | Decimal:
    """To one significant digit."""
    power = math.floor(math.log10(amount))
    unit: Any = 10**power if power >= 0 else Decimal(10) ** power
    return math.ceil(amount / Fraction(unit)) * unit  # type: ignore[no-any-return]
