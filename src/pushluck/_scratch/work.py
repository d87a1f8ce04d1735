"""The limit on counting, checked before the work is done.

A unit is one step of a Python loop that multiplies short integers and adds. The timings behind the
constants are CPython 3.11's on x86-64.
"""

from decimal import Decimal

from .._common.budget import Budget
from .._common.limits import SECONDS_AT_DEFAULT_LIMIT, TooLargeError
from .._common.settings import setting

MAX_WORK = 100_000_000  # up to ten seconds or so
SHORT_BITS = 300  # fits steps that were timed at 3 units for 300 bits, and 17 for 1,000
ENTRY_STEPS = 20  # reducing a fraction takes up to 8 products of its length; the rest is margin
LENGTH_STEPS = 400  # an entry of `scratches` takes 60; this also keeps them to some 200,000


def work(steps: int, bits: int, other_bits: int) -> int:
    return steps * (SHORT_BITS + bits) * (SHORT_BITS + other_bits) // SHORT_BITS**2


def check_work(
    units: int,
    budget: Budget | None = None,
    advice: str = "smaller needs or a smaller {max_scratches}",
) -> None:
    """A budget's memory raises the limit, as it does for every long call."""
    most = MAX_WORK * (1 if budget is None else budget.seconds / SECONDS_AT_DEFAULT_LIMIT)
    if units > most:
        advice = advice.format(max_scratches=setting("max_scratches"))
        raise TooLargeError(
            f"this card needs about {Decimal(units):.1e} units of work, and the limit is "
            f"{Decimal(most):.1e}; {advice} take less"
        )


def binomial_bits(count: int, chosen: int) -> int:
    """A bound on the length of C(count, chosen), from (e n / k) ** k."""
    chosen = min(chosen, count - chosen)
    return chosen and min(count, chosen * ((count // chosen).bit_length() + 2))
