"""Reads the numbers that users pass, of any Python or NumPy type."""

import operator
import reprlib
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from .limits import MAX_VALUE, TooLargeError


def show(found: object) -> str:
    """A repr short enough for a message."""
    if isinstance(found, int) and found.bit_length() > 200:
        return (
            f"a {'negative ' * (found < 0)}number of about {found.bit_length() * 0.301:.0f} digits"
        )
    return repr(found[:60]) if isinstance(found, str) else reprlib.repr(found)


def real_number(found: Any, what: str) -> int | Fraction:
    """The exact value of a finite number."""
    if isinstance(found, int):
        return int(found)
    if hasattr(found, "dtype") and getattr(found, "ndim", 1) == 0 and found.dtype.kind in "biu":
        return int(found)
    if isinstance(found, Rational) and not hasattr(found, "dtype"):
        return Fraction(int(found.numerator), int(found.denominator))
    if isinstance(found, Real | Decimal) and hasattr(found, "as_integer_ratio"):
        if isinstance(found, Decimal) and abs(found.adjusted()) > 5000 and found:
            raise TooLargeError(f"{what} has too large an exponent: {show(found)}")
        try:
            return Fraction(*found.as_integer_ratio())
        except (OverflowError, ValueError):
            raise ValueError(f"{what} must be a finite number, not {show(found)}") from None
    if not hasattr(found, "dtype") and hasattr(found, "__index__"):
        return operator.index(found)
    raise TypeError(f"{what} must be a number, not {type(found).__name__} ({show(found)})")


def whole_number(found: object, what: str, *, least: int | None = None) -> int:
    """An integer, or a float that is whole, as an int."""
    number = found if type(found) is int else real_number(found, what)
    if number.denominator != 1:
        raise ValueError(f"{what} must be a whole number, not {show(found)}")
    if least is not None and number < least:
        raise ValueError(f"{what} must be {least} or more, not {show(found)}")
    return number.numerator


def points_value(found: object, what: str) -> int:
    """A whole number within the limit on values."""
    value = whole_number(found, what)
    if abs(value) > MAX_VALUE:
        raise TooLargeError(f"{what} is {show(value)}; the limit is {MAX_VALUE:,} either way")
    return value


def true_or_false(found: object, what: str) -> bool:
    if not isinstance(found, int) and getattr(found, "dtype", None) != "bool":
        raise TypeError(f"{what} must be True or False, not {show(found)}")
    return bool(found)


def read_items(mapping: Any, what: str) -> list[tuple[Any, Any]]:
    if not hasattr(mapping, "items"):
        raise TypeError(f"{what} must be a mapping, not {type(mapping).__name__}")
    return list(mapping.items())
