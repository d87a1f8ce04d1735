"""Decks, cards and sizes as people type them."""

import argparse
import csv
import re
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal

Card = int | str
Deck = list[int] | dict[Card, int]

MAX_DIGITS = 1000  # the time to convert a number is quadratic in its length
NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d{1,3})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}|0\d\d")  # or what is left of 1,000
_PAIR = re.compile(r"\s*([^\s:,;][^:,;\t]*)(?:\t\s*)?:\s*([^\s:,;]+)\s*[,;]?")
_PLAIN_COUNT = re.compile(r"0?\d|[1-9]\d{1,8}")
_SHORT_NAMES = {"sc": "second-chance", "fr": "freeze", "f3": "flip-three"}
_QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"


def parse_deck(text: str) -> Deck:
    """Counts or CARD:COUNT pairs. An error names the cell."""
    if ":" in text:
        return parse_pairs([text], lambda card, count: parse_count(count, f"card {card}"))
    cells, delimiter = split_cells(text)
    return parse_counts(enumerate(cells, 1), delimiter)


def parse_counts(cells: Iterable[tuple[int, str]], delimiter: str) -> list[int]:
    """From cells with their places in the row."""
    return [
        int(cell) if _PLAIN_COUNT.fullmatch(cell) else parse_count(cell, f"cell {place}", delimiter)
        for place, cell in cells
    ]


def split_cells(text: str, layers: int = 3) -> tuple[list[str], str]:
    """The cells of a deck, inside some layers of quotes and brackets, and what separated them."""
    text = _unwrap(text)
    marks = re.sub(r'"[^"]*"', "", text).replace(",\t", ",")
    delimiter = next((mark for mark in ";\t," if mark in marks), " ")
    cells = [cell.strip(_QUOTES).strip() for cell in split_row(text, delimiter)]
    while cells and not cells[-1]:
        cells.pop()
    is_deck_in_one_cell = len(cells) == 1 and cells[0] != text and not NUMBER.fullmatch(cells[0])
    return (
        split_cells(cells[0], layers - 1) if is_deck_in_one_cell and layers else (cells, delimiter)
    )


def split_row(text: str, delimiter: str) -> list[str]:
    if delimiter != " ":  # the strict reader allows nothing after a closing quote
        text = re.sub(f'" +(?={delimiter}|$)', '"', text)
    try:
        row = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    except csv.Error as error:
        raise ValueError(f"its quotes or cells are malformed ({error})") from None
    return [cell.strip() for cell in row]


def _unwrap(text: str) -> str:
    inner = text.rstrip(" \t\r\n,;").lstrip(" ")
    return (inner[1:-1] if inner[:1] + inner[-1:] in ("{}", "[]", "()") else text).strip(" \r\n")


def parse_count(text: str, where: str, delimiter: str = " ") -> int:
    if not text:
        raise ValueError(f"{where} is empty; write 0 for no copies")
    count = parse_whole(text, where, point_is_decimal=delimiter == ",")
    if count < 0:
        raise ValueError(
            f"{where} ({text!r}) is negative; a negative card is CARD:COUNT, as in -2:1"
        )
    return count


def parse_whole(text: str, where: str, *, point_is_decimal: bool = False) -> int:
    if _THOUSANDS.fullmatch(text) and not (point_is_decimal and "." in text):
        raise ValueError(f"{where} ({text!r}) may come from a thousands separator; use digits only")
    if len(text) > MAX_DIGITS:
        raise ValueError(f"{where} is past the limit of {MAX_DIGITS:,} characters")
    if NUMBER.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number == number.to_integral_value():
            return int(number)
    raise ValueError(f"{where} ({text[:40]!r}) is not a whole number")


def parse_pairs(texts: Iterable[str], read_amount: Callable[[str, str], int]) -> dict[Card, int]:
    """NAME:AMOUNT pairs; `read_amount` gets the name and the amount's text."""
    pairs: dict[Card, int] = {}
    for text in texts:
        text = _unwrap(re.sub(f"[{_QUOTES}]", "", text)).rstrip(" \t,;")
        start = 0
        while start < len(text):
            match = _PAIR.match(text, start)
            if not match:
                rest = text[start:].strip()[:40]
                raise ValueError(f"pair {len(pairs) + 1} ({rest!r}) is not like 5:2")
            name, start = match[1].rstrip(), match.end()
            if parse_card(name) in pairs:
                raise ValueError(f"{name[:40]} is given twice")
            pairs[parse_card(name)] = read_amount(name[:40], match[2])
    return pairs


def parse_card(text: str) -> Card:
    is_number = len(text) <= MAX_DIGITS and re.fullmatch(r"[-−]?\d+", text)
    return int(text.replace("−", "-")) if is_number else text


def parse_cards(text: str, names: Collection[str] = ()) -> list[Card]:
    """Cards between commas or spaces. `names` are the user's own, which may have either in them."""
    own = {name.casefold() for name in names}
    joined = {re.sub(r"[-_\s]", "", name) for name in own}
    short = {word: card for word, card in _SHORT_NAMES.items() if word not in own}
    cards: list[Card] = []
    text = re.sub(r"(?i)\b(second|flip)[\s,]+(?=chance|three)", r"\1-", _unwrap(text))
    whole_names = (rf"\s*{re.escape(name)}\s*(?![^,;])" for name in sorted(own, key=len)[::-1])
    for part in re.findall("|".join([*whole_names, "[^,;]+"]), text, re.IGNORECASE):
        if re.sub(r"[-_\s]", "", part.casefold()) in joined:
            cards.append(part.strip())
        else:
            cards += [short.get(word.casefold()) or parse_card(word) for word in part.split()]
    return cards


def parse_size(text: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])i?)?B?", text, re.IGNORECASE)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 512M or 8G")
    return int(Decimal(match[1]) * (1 << 10 * " KMGT".index((match[2] or " ").upper())))
