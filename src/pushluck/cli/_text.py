"""Decks, cards and sizes as people type them."""

import argparse
import csv
import re
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal

Card = int | str
Deck = list[int] | dict[Card, int]

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d{1,3})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}|0\d\d")  # or what is left of 1,000
_PAIR = re.compile(r"\s*([^:,;\t]+?)\s*:\s*([^\s:,;]+)\s*[,;]?")
_PLAIN_COUNT = re.compile(r"0?\d|[1-9]\d{1,8}")
_SHORT_NAMES = {"sc": "second-chance", "fr": "freeze", "f3": "flip-three"}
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
    if delimiter != " ":  # the strict reader allows nothing after a closing quote
        text = re.sub(f'" +(?={delimiter})', '"', text)
    try:
        row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error as error:
        raise ValueError(f"its quotes or cells are malformed ({error})") from None
    cells = [cell.strip().strip(_QUOTES).strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    is_deck_in_one_cell = len(cells) == 1 and cells[0] != text and not NUMBER.fullmatch(cells[0])
    return split_cells(cells[0]) if is_deck_in_one_cell else (cells, delimiter)


def _unwrap(text: str) -> str:
    inner = text.rstrip(" \t\r\n,;").lstrip(" ")
    return (inner[1:-1] if inner[:1] + inner[-1:] in ("{}", "[]", "()") else text).strip(" \r\n")


def parse_count(text: str, where: str, delimiter: str = " ") -> int:
    if not text:
        raise ValueError(f"{where} is empty; write 0 for no copies")
    count = parse_whole(text, where, point_is_decimal=delimiter == ",")
    if count < 0:
        raise ValueError(f"{where} ({text!r}) is negative")
    return count


def parse_whole(text: str, where: str, *, point_is_decimal: bool = False) -> int:
    if _THOUSANDS.fullmatch(text) and not (point_is_decimal and "." in text):
        raise ValueError(f"{where} ({text!r}) may come from a thousands separator; use digits only")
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
        while rest.strip(" \t,;"):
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


def parse_cards(text: str, names: Collection[str] = ()) -> list[Card]:
    """Cards between commas or spaces. `names` are the user's own, which may have spaces in them."""
    own = {name.casefold() for name in names}
    cards: list[Card] = []
    text = re.sub(r"(?i)\b(second|flip)[\s,]+(?=chance|three)", r"\1-", _unwrap(text))
    for part in re.split("[,;]", text):
        if " ".join(part.casefold().split()) in {re.sub("[-_]", " ", name) for name in own}:
            cards.append(part.strip())
            continue
        for word in part.split():
            is_short = word.casefold() in _SHORT_NAMES.keys() - own
            cards.append(_SHORT_NAMES[word.casefold()] if is_short else parse_card(word))
    return cards


def parse_size(text: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])i?)?B?", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 512M or 8G")
    return int(Decimal(match[1]) * (1 << 10 * " KMGT".index((match[2] or " ").upper())))
