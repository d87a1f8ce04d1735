"""The one grammar for numbers, in files, options and the page's fields."""

import re
from decimal import Decimal
from fractions import Fraction

from .._common.checks import show

Amount = int | Decimal | Fraction

MAX_DIGITS = 1000  # the time to convert a number is quadratic in its length
PLAIN_NUMBERS = {str(number): number for number in range(100)}  # a look-up is quicker than int()
_CURRENCY = (
    r"[A-Z]{0,2}[$£€¥₹₩₽₺₪₱฿円元]|(?i:(?:euro|dollar|pound)s?|(?![a-z]{4})(?:usd|eur|gbp|chf|jpy|"
    r"cny|cad|aud|nzd|sek|nok|dkk|isk|pln|czk|huf|ron|bgn|rub|uah|try|inr|pkr|brl|mxn|ars|clp|zar|"
    r"ngn|egp|krw|sgd|hkd|twd|thb|php|idr|myr|vnd|aed|sar|ils|zł|kč|ft|lei|rm|(?:kr|fr|rs|rp)\.?))"
)
_DIGIT = re.compile(r"\d")
_SIGNS = {"usd": "$", "dol": "$", "us$": "$", "eur": "€", "gbp": "£", "pou": "£", "jpy": "¥"}
_NUMBER = re.compile(
    rf"(?P<sign>[-+−]?)(?:(?P<before>{_CURRENCY})\s?(?P<minus>(?<![-−].)[-−])?)?(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[.,'\u2019_\s])\d{3}(?:(?P=group)\d{3})*(?![eE][-+\d])|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?:(?P<decimals>\d+)|[-\u2013]|(?<=\.)))?"
    rf"(?P<power>[eE][-+]?\d{{1,3}})?(?(before)|\s?(?P<after>{_CURRENCY})?)"
)


def is_number(text: str) -> bool:
    if text.isdecimal() or not _DIGIT.search(text):
        return text.isdecimal()
    return len(text) <= MAX_DIGITS and _NUMBER.fullmatch(text) is not None


def one_currency(text: str, earlier: str, what: str) -> str:
    """The currency of an amount or a ladder, which must be that of any earlier ones."""
    for name in filter(None, map(currency_of, text.split("="))):
        if name != (earlier := earlier or name):
            raise ValueError(f"{what} is not in {earlier}, as an earlier one is; use one currency")
    return earlier


def currency_of(text: str) -> str:
    """The currency that an amount names, if any, by its sign where it has a usual one."""
    name = found[0] if (found := re.search(_CURRENCY, text)) else ""
    return _SIGNS.get(name.lower()[:3], name.upper())


def read_number(text: str, delimiter: str = "", is_whole: bool = False) -> Amount:
    """An error says what is wrong, for the caller to say where. `delimiter` is the table's.

    >>> [read_number(text) for text in ("$1,000", "2,50 EUR", "CHF 1'000", "1/3")]
    [1000, Decimal('2.50'), 1000, Fraction(1, 3)]
    """
    if len(text) > MAX_DIGITS:
        raise ValueError(f"is past the limit of {MAX_DIGITS:,} characters")
    if text.isdecimal():
        return int(text)
    if not is_whole and re.fullmatch(r"-?\d+/[1-9]\d*|[$£]?\d{1,3} [1-9]\d\d", text):
        if delimiter or " " in text:  # in a table, 5/100 is as likely to be two prizes
            raise ValueError("may be two numbers; write one, with digits and a point only")
        return Fraction(text)
    found = _NUMBER.fullmatch(text)
    number = found and _value(found.groupdict(""), currency_of(text), delimiter)
    if number is None or (is_whole and number != int(number)):
        raise ValueError(f"is not a {'whole ' * is_whole}number" if text else "is empty")
    return number


def _value(part: dict[str, str], currency: str, delimiter: str) -> int | Decimal:
    whole, group, decimals = part["whole"], part["group"], part["decimals"]
    digits = ("-" if part["minus"] or part["sign"] in ("-", "−") else "") + whole.replace(group, "")
    # Semicolons go with a decimal comma, and no currency has three decimals; but those who write
    # dollars and pounds with a point seldom mean thousands by it.
    is_point = group == "." and currency in ("", "$", "£")
    is_comma = group == "," and delimiter == ";" and not currency
    if (is_point or is_comma) and whole.count(group) == 1 and not part["mark"]:
        small = unmistakable(f"{int(digits) / 1000:g}")
        raise ValueError(f"may have a thousands separator; write {digits} or {small}")
    if part["mark"] == "," and len(decimals) == 3 and len(whole) > 3 and not group:
        raise ValueError("may have a thousands separator; use digits only")
    number = Decimal(f"{digits}.{decimals}{part['power']}")
    return number if decimals or part["power"] else int(number)


def parse_amount(text: str, what: str, delimiter: str = "", is_whole: bool = False) -> Amount:
    """A number that was typed, which an error calls `what`."""
    try:
        return read_number(text.strip(), delimiter, is_whole)
    except ValueError as fault:
        shown = f" ({show(text.strip())})" * (0 < len(text) <= MAX_DIGITS)
        raise ValueError(f"{what}{shown} {fault}") from None


def parse_whole(text: str, what: str, delimiter: str = "") -> int:
    return int(parse_amount(text, what, delimiter, is_whole=True))


def unmistakable(text: str) -> str:
    """A number with a decimal point, written so that it reads back: 1.125 is 1.1250."""
    return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text
