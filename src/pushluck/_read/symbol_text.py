"""Symbols as people type them."""

import re
from decimal import Decimal
from fractions import Fraction

from .. import Symbol
from .text import parse_whole


def parse_symbols(texts: list[str]) -> dict[str, Symbol]:
    symbols = {}
    for text in texts:
        name, *fields = (field.strip() for field in text.split(":"))
        if not name or not 1 <= len(fields) <= 3:
            raise ValueError(f"--symbol {text!r} is not NAME:COUNT[:NEED[:PRIZE]]")
        if name in symbols:
            raise ValueError(f"symbol {name!r} is given twice")
        symbols[name] = parse_symbol(name, *fields)
    return symbols


def parse_symbol(name: str, count: str, need: str = "", prize: str = "") -> Symbol:
    """A ladder such as 3=5,4=20 may stand for the need or for the prize."""
    copies = parse_whole(count.strip(), f"the count of {name!r}")
    need, prize = need.strip(), prize.strip()
    if "=" not in need + prize:
        least = parse_whole(need, f"the need of {name!r}") if need else None
        return Symbol(copies, least, _parse_prize(name, prize or "0"))
    if need and prize:
        raise ValueError(f"the ladder of {name!r} has its own needs and prizes, so give it alone")
    ladder = {}
    for step in re.split(r"[,;\s]+", re.sub(r"\s*=\s*", "=", need or prize).strip(",; ")):
        if step.count("=") != 1:
            raise ValueError(f"a step of the ladder of {name!r} ({step!r}) is not like 3=20")
        need, prize = step.split("=")
        least = parse_whole(need, f"a need of {name!r}")
        if least in ladder:
            raise ValueError(f"the ladder of {name!r} has the need {least} twice")
        ladder[least] = _parse_prize(name, prize)
    return Symbol(copies, prize=ladder)


def _parse_prize(name: str, text: str) -> int | Decimal | Fraction:
    if not re.fullmatch(r"-?(\d{0,99}\.?\d{1,99}|\d{1,99}/[1-9]\d{0,99})", text):
        raise ValueError(f"the prize of {name!r} ({text!r}) is not a number like 2.50")
    return Fraction(text) if "/" in text else Decimal(text) if "." in text else int(text)
