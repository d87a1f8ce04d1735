"""What a run of cards pays in all: exactly, or past the limit to within a stated margin."""

import math
from collections import Counter
from fractions import Fraction

from .. import Distribution, TooLargeError

STEPS = 200_000  # across an estimated run, which then takes a few seconds
# By Hoeffding's bound, n splits stray this many times step * sqrt(n) once in a million runs.
STRAY = math.sqrt(math.log(2e6) / 2)


def run_of(payout: Distribution, cards: int) -> tuple[Distribution, Fraction]:
    """The distribution of the total, and how far off its quantiles may be."""
    try:
        return payout.total(cards), Fraction(0)
    except TooLargeError:
        span = 20 * payout.std() * math.sqrt(cards) + 10 * float(max(payout) - min(payout))
        step = _round_up(span / STEPS)
        margin = _round_up(STRAY * step * math.sqrt(cards))
        if margin > span / 20:  # wider than the run's own spread
            raise
    return _in_steps(payout, step).total(cards), margin


def _in_steps(payout: Distribution, step: Fraction) -> Distribution:
    """Each amount's chance is split between the steps on either side, which keeps the mean."""
    chances: Counter[Fraction] = Counter()
    for amount, chance in payout.items():
        steps, part = divmod(Fraction(str(amount)) / step, 1)
        chances.update({steps * step: chance * (1 - part), (steps + 1) * step: chance * part})
    return Distribution(chances, "payout")


def _round_up(amount: float) -> Fraction:
    """To one significant digit."""
    unit = Fraction(10) ** math.floor(math.log10(amount))
    return math.ceil(amount / unit) * unit
