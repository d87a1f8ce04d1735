"""Decks, cards and sizes as people type them."""

import argparse
import csv
import re
from collections.abc import Callable, Iterable
from decimal import Decimal

Card = int | str
Deck = list[int] | dict[Card, int]

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d{1,3})?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PAIR = re.compile(r"\s*([^:,;\t]+?)\s*:\s*([^\s:,;]+)\s*[,;]?")
_PLAIN_COUNT = re.compile(r"0?\d|[1-9]\d{1,8}")
_QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"


def parse_deck(text: str) -> Deck:
    """Counts or CARD:COUNT pairs. An error names the cell."""
    if ":" in text:
        return parse_pairs([text], lambda card, count: parse_count(count, f"card {card}"))
    cells, delimiter = split_cells(text)
    return [
        int(cell) if _PLAIN_COUNT.fullmatch(cell) else parse_count(cell, f"cell {place}", delimiter)
        for place, cell in enumerate(cells, 1)
    ]


def split_cells(text: str) -> tuple[list[str], str]:
    """The cells of a row without its trailing empty ones, and what separated them."""
    text = _unwrap(text)
    marks = re.sub(r'"[^"]*"', "", text).replace(",\t", ",")
    delimiter = next((mark for mark in ";\t," if mark in marks), " ")
    try:
        row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise ValueError(f"the row cannot be split into cells: {error}") from None
    cells = [cell.strip().strip(_QUOTES).strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    is_quoted_row = len(cells) == 1 and text.startswith('"') and '"' not in cells[0]
    if is_quoted_row and not _THOUSANDS.fullmatch(cells[0]):  # a whole deck in one cell
        return split_cells(cells[0])
    return cells, delimiter


def _unwrap(text: str) -> str:
    text = text.rstrip(" \t\r\n,;").lstrip(" ")
    return text[1:-1].strip(" ") if text[:1] + text[-1:] in ("{}", "[]", "()") else text


def parse_count(text: str, where: str, delimiter: str = " ") -> int:
    if not text:
        raise ValueError(f"{where} is empty; write 0 for no copies")
    is_decimal_point = delimiter == "," and "." in text
    if re.fullmatch(r"0\d\d", text) or (_THOUSANDS.fullmatch(text) and not is_decimal_point):
        raise ValueError(f"{where} ({text!r}) may come from a thousands separator; use digits only")
    count = parse_whole(text, where)
    if count < 0:
        raise ValueError(f"{where} ({text!r}) is negative")
    return count


def parse_whole(text: str, where: str) -> int:
    if NUMBER.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number == number.to_integral_value():
            return int(number)
    raise ValueError(f"{where} ({text[:40]!r}) is not a whole number")


def parse_pairs(texts: Iterable[str], read_amount: Callable[[str, str], int]) -> dict[Card, int]:
    """NAME:AMOUNT pairs; `read_amount` gets the name and the amount's text."""
    pairs: dict[Card, int] = {}
    for text in texts:
        rest = _unwrap(re.sub(f"[{_QUOTES}]", "", text))
        while rest:
            match = _PAIR.match(rest)
            if not match:
                raise ValueError(f"pair {len(pairs) + 1} ({rest.strip()[:40]!r}) is not like 5:2")
            if parse_card(match[1]) in pairs:
                raise ValueError(f"{match[1]} is given twice")
            pairs[parse_card(match[1])] = read_amount(match[1], match[2])
            rest = rest[match.end() :]
    return pairs


def parse_card(text: str) -> Card:
    return int(text) if re.fullmatch(r"-?\d+", text) else text


def parse_cards(texts: Iterable[str] | None) -> list[Card]:
    """Cards between commas, or between spaces unless the spaces are inside a name."""
    cards = []
    for part in re.split("[,;]", ",".join(map(_unwrap, texts or ()))):
        words = part.split()
        is_name = not all(re.fullmatch(r"[-+xX×]?\d+", word) for word in words)
        cards += [parse_card(word) for word in ([part.strip()] if is_name else words)]
    return cards


def parse_size(text: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])i?)?B?", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 512M or 8G")
    return int(Decimal(match[1]) * (1 << 10 * " KMGT".index((match[2] or " ").upper())))
