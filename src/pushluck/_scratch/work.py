"""The limit on counting, checked before the work is done.

A unit is one step of a Python loop that multiplies short integers and adds. The constants were
found by timing CPython 3.11, and need only be right within a factor of two or so.
"""

from decimal import Decimal

from .._common.limits import TooLargeError

MAX_WORK = 100_000_000  # a few seconds
SHORT_BITS = 300  # ten of CPython's digits: from here the product outweighs the loop around it
ENTRY_STEPS = 20  # reducing a fraction, against multiplying two integers of its length
LENGTH_STEPS = 400  # an entry of `scratches` apart from its sum: binomials, a ratio, its storage


def work(steps: int, bits: int, other_bits: int) -> int:
    return steps * (SHORT_BITS + bits) * (SHORT_BITS + other_bits) // SHORT_BITS**2


def check_work(units: int, advice: str = "smaller needs or a smaller max_scratches") -> None:
    if units > MAX_WORK:
        raise TooLargeError(
            f"this card needs about {Decimal(units):.1e} units of work, and the limit is "
            f"{Decimal(MAX_WORK):.1e}; {advice} take less"
        )


def binomial_bits(count: int, chosen: int) -> int:
    """A bound on the length of C(count, chosen), from (e n / k) ** k."""
    chosen = min(chosen, count - chosen)
    return chosen and min(count, chosen * ((count // chosen).bit_length() + 2))
