"""Scores and prizes of any real type, as whole numbers that add without rounding."""

import math
from collections.abc import Callable, Collection, Iterable
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from .checks import real_number

Amount: TypeAlias = int | float | Fraction | Decimal


def plain_amount(found: Any, what: str) -> Amount:
    """A finite number as one of Python's own types, and as the nearest to its own."""
    exact = real_number(found, what)
    if isinstance(found, Decimal):
        return found
    if isinstance(exact, int) or hasattr(found, "denominator"):
        return exact
    is_short = hasattr(found, "dtype") and not isinstance(found, float)
    return float(str(found) if is_short else found)  # NumPy's float32 also stands for its digits


def as_written(amount: Amount) -> int | Fraction:
    """The exact value, where a float stands for the digits that it prints as."""
    exact = _without_floats(amount)
    return Fraction(exact) if isinstance(exact, Decimal) else exact


def _without_floats(amount: Amount) -> int | Fraction | Decimal:
    if isinstance(amount, float):
        return int(amount) if amount.is_integer() else Decimal(repr(amount))
    return amount


def in_units(amounts: Collection[Amount]) -> tuple[list[int], Callable[[int], Amount]]:
    """The amounts as multiples of one unit, and the way back to their own type.

    >>> units, restore = in_units([0.1, 0.2, 3])
    >>> units, restore(units[0] + units[1])
    ([1, 2, 30], 0.3)
    """
    kinds = set(map(type, amounts))
    ratios = [_without_floats(amount).as_integer_ratio() for amount in amounts]
    scale = math.lcm(*{bottom for _, bottom in ratios})
    restore: Callable[[int], Amount] = int
    if Fraction in kinds:
        restore = partial(Fraction, denominator=scale)
    elif float in kinds:
        restore = scale.__rtruediv__
    elif Decimal in kinds:
        places = max(0, *(-int(x.as_tuple().exponent) for x in amounts if isinstance(x, Decimal)))
        scale = 10**places
        restore = partial(Context(prec=MAX_PREC).multiply, Decimal(f"1e-{places}"))
    return [top * (scale // bottom) for top, bottom in ratios], restore


def merged(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """The sum of the chances that are given for each outcome."""
    sums: dict[Any, Any] = {}
    for outcome, chance in pairs:
        sums[outcome] = sums[outcome] + chance if outcome in sums else chance
    return sums


def merged_as_written(pairs: Iterable[tuple[Amount, Any]]) -> dict[Amount, Any]:
    """The same in order, where 0.1 and Decimal("0.1") are one outcome in its first spelling."""
    spellings: dict[int | Fraction, Amount] = {}
    sums = merged((spellings.setdefault(as_written(x), x), chance) for x, chance in pairs)
    return {spellings[value]: sums[spellings[value]] for value in sorted(spellings)}
