"""The one grammar for numbers, in files, options and the page's fields."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from .._common.checks import show

Amount = int | Decimal | Fraction

MAX_DIGITS = 1000  # the time to convert a number is quadratic in its length
_CURRENCY = (
    r"[A-Z]{0,2}[$£€¥₹₩₽₺₪₱฿円元]|(?i:usd|eur|gbp|chf|jpy|cny|cad|aud|nzd|sek|nok|dkk|isk|pln|czk|"
    r"huf|ron|inr|brl|mxn|zar|krw|sgd|hkd|aed|ils|zł|kč|(?:kr|fr|rs)\.?|(?:euro|dollar|pound)s?)"
)
_SIGNS = {"usd": "$", "dol": "$", "us$": "$", "eur": "€", "gbp": "£", "pou": "£", "jpy": "¥"}
_NUMBER = re.compile(
    rf"(?P<sign>[-+−]?)(?:(?P<before>{_CURRENCY})\s?(?P<minus>(?<![-−].)[-−])?)?(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[.,'\u2019_\s])\d{3}(?:(?P=group)\d{3})*(?![eE][-+\d])|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<decimals>\d+|[-\u2013]|(?<=\.)))?"
    rf"(?P<power>[eE][-+]?\d{{1,3}})?(?(before)|\s?(?P<after>{_CURRENCY})?)"
)
_FRACTION = re.compile(r"-?\d+/[1-9]\d*")
_ONE_OR_A_THOUSAND = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def is_number(text: str) -> bool:
    return text.isdecimal() or (len(text) <= MAX_DIGITS and _NUMBER.fullmatch(text) is not None)


def currency_of(text: str) -> str:
    """The currency that an amount names, if any, by its sign where it has a usual one."""
    found = _NUMBER.fullmatch(text)
    name = (found["before"] or found["after"] or "") if found else ""
    return _SIGNS.get(name.lower()[:3], name.upper())


@lru_cache(1024)
def read_number(text: str, delimiter: str = "") -> Amount:
    """An error says what is wrong, for the caller to say where. `delimiter` is the table's.

    >>> [read_number(text) for text in ("$1,000", "2,50 EUR", "CHF 1'000", "1/3")]
    [1000, Decimal('2.50'), 1000, Fraction(1, 3)]
    """
    if len(text) > MAX_DIGITS:
        raise ValueError(f"is past the limit of {MAX_DIGITS:,} characters")
    if _FRACTION.fullmatch(text):
        if delimiter and str(Fraction(text)) != text:
            raise ValueError(f"may be two numbers; write one, such as {Fraction(text)}")
        return Fraction(text)
    if not (found := _NUMBER.fullmatch(text)):
        raise ValueError("is not a number" if text else "is empty")
    part, currency = found.groupdict(""), currency_of(text)
    whole, decimals = part["whole"].replace(part["group"], ""), part["decimals"].strip("-\u2013")
    if part["group"] and len(whole) <= 6 and not part["mark"]:
        # Semicolons go with a decimal comma, and no currency has three decimals; but those who
        # write dollars and pounds with a point seldom mean thousands by it.
        is_point = part["group"] == "." and currency in ("", "$", "£")
        if is_point or (part["group"] == "," and delimiter == ";" and not currency):
            small = f"{whole[:-3]}.{whole[-3:]}".rstrip("0").rstrip(".")
            raise ValueError(
                f"may have a thousands separator; write {whole} or {unmistakable(small)}"
            )
    if part["mark"] == "," and len(decimals) == 3 and len(whole) > 3 and not part["group"]:
        raise ValueError("may have a thousands separator; use digits only")
    digits = ("-" if part["minus"] or part["sign"] in ("-", "−") else "") + (whole or "0")
    if not decimals and not part["power"]:
        return int(digits)
    return Decimal(f"{digits}.{decimals}{part['power']}")


def read_whole(text: str, delimiter: str = "") -> int:
    number = read_number(text, delimiter)
    if isinstance(number, Fraction) or number != int(number):  # 4/2 is for four or two players
        raise ValueError("is not a whole number")
    return int(number)


def parse_amount(text: str, what: str, delimiter: str = "", *, is_whole: bool = False) -> Amount:
    """A number that was typed, which an error calls `what`."""
    try:
        if is_whole and len(text) <= MAX_DIGITS and not is_number(text.strip()):
            raise ValueError("is not a whole number")
        return (read_whole if is_whole else read_number)(text.strip(), delimiter)
    except ValueError as fault:
        shown = f" ({show(text.strip())})" * (0 < len(text) <= MAX_DIGITS)
        raise ValueError(f"{what}{shown} {fault}") from None


def parse_whole(text: str, what: str, delimiter: str = "") -> int:
    return int(parse_amount(text, what, delimiter, is_whole=True))


def unmistakable(text: str) -> str:
    """A number with a decimal point, written so that it reads back: 1.125 is 1.1250."""
    return text + "0" if _ONE_OR_A_THOUSAND.fullmatch(text) else text
