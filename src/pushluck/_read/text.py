"""Decks, cards and sizes as people type them."""

import re
from collections.abc import Callable, Collection, Iterable

from .._draw.cards import tidy, typed_card
from .cells import delimiter_of, split_row
from .numbers import is_number, parse_amount
from .numbers import parse_whole as parse_whole

Card = int | str
Deck = list[int] | dict[Card, int]
FiledDeck = tuple[int, str | None, Deck]  # with its line in a file, and its name

PAIR = re.compile(  # a name may be "Ygg, the Old", and an amount 1,000
    r"\s*([^\s:,;](?:[^:,;\t\n]|(?<=[^\W\d])[,:] (?=[^\W\d]))*)(?:\t\s*)?:\s*"
    r"([^\s:,;]+(?:,\d{3}(?![^\s,;]|\s*:))*)\s*[,;]?"
)
_QUOTES = "\"'\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}"


def parse_deck(text: str, names: Collection[str] = ()) -> Deck:
    """Counts or CARD:COUNT pairs. `names` are the user's own cards. An error names the cell."""
    if ":" in text:
        return parse_pairs([text], lambda card, count: parse_count(count, f"card {card}"), names)
    cells, delimiter = split_cells(text)
    return [parse_count(cell, f"cell {place}", delimiter) for place, cell in enumerate(cells, 1)]


def split_cells(text: str, layers: int = 3) -> tuple[list[str], str]:
    """The cells of a deck, inside some layers of quotes and brackets, and what separated them."""
    text = _unwrap(text)
    delimiter = delimiter_of(text)
    cells = [cell.strip(_QUOTES).strip() for cell in split_row(text, delimiter)]
    while cells and not cells[-1]:
        cells.pop()
    if layers and len(cells) == 1 and cells[0] != text:
        is_count = is_number(cells[0]) and " " not in cells[0]
        return (cells, delimiter) if is_count else split_cells(cells[0], layers - 1)
    return cells, delimiter


def _unwrap(text: str) -> str:
    inner = text.rstrip(" \t\r\n,;").lstrip(" ")
    return (inner[1:-1] if inner[:1] + inner[-1:] in ("{}", "[]", "()") else text).strip(" \r\n")


def parse_count(text: str, where: str, delimiter: str = "") -> int:
    if len(text) < 3 and text.isdecimal():
        return int(text)
    if not text:
        raise ValueError(f"{where} is empty; write 0 for no copies")
    if re.fullmatch(r"0\d\d|\d+( \d{3})+", text):  # what is left of 1,000; or two counts
        raise ValueError(f"{where} ({text!r}) may come from a thousands separator; use digits only")
    count = parse_whole(text, where, delimiter)
    if count < 0:
        raise ValueError(
            f"{where} ({text!r}) is negative; a negative card is CARD:COUNT, as in -2:1"
        )
    return count


def parse_pairs(
    texts: Iterable[str], read_amount: Callable[[str, str], int], names: Collection[str] | None
) -> dict[Card, int]:
    """NAME:AMOUNT pairs, whose names are cards unless `names` is None."""
    pairs: dict[Card, int] = {}
    for text in texts:
        text = _unwrap(re.sub(rf"(?!(?<=\w)'\w|(?<=s)' \w)[{_QUOTES}]", "", text)).rstrip(" \t\n,;")
        start = 0
        while start < len(text):
            if not (match := PAIR.match(text, start)):
                rest = text[start:].strip().partition("\n")[0][:40]
                raise ValueError(f"pair {len(pairs) + 1} ({rest!r}) is not like 5:2")
            name, start = match[1].rstrip(), match.end()
            card = name if names is None else parse_card(name, names)
            if card in pairs:
                raise ValueError(f"{name[:40]} is given twice")
            pairs[card] = read_amount(name[:40], match[2])
    return pairs


def parse_card(text: str, names: Collection[str] = ()) -> Card:
    """A built-in card's true name, unless one of the user's `names` is spelled so."""
    card = typed_card(text)
    return text if card is None or tidy(text) in map(tidy, names) else card


def parse_cards(text: str, names: Collection[str] = ()) -> list[Card]:
    """Cards between commas or spaces. `names` are the user's own, which may have either in them."""
    joined = {tidy(name).replace("-", "") for name in names}
    cards: list[Card] = []
    text = re.sub(r"(?i)\b(second|flip)[\s,]+(?=chance|three)", r"\1-", _unwrap(text))
    whole_names = (rf"\s*{re.escape(name)}\s*(?![^,;])" for name in sorted(names, key=len)[::-1])
    for part in re.findall("|".join([*whole_names, "[^,;]+"]), text, re.IGNORECASE):
        words = [part.strip()] if tidy(part).replace("-", "") in joined else part.split()
        cards += [parse_card(word, names) for word in words]
    return cards


def parse_size(text: str) -> int:
    match = re.fullmatch(r"(?i)\s*(\d[\d.,']*(?:e\+?\d+)?) ?(?:([KMGTPE])i?)?(?:B|bytes?)?", text)
    if not match:
        raise ValueError(f"{text!r} is not a size such as 512M or 8G")
    unit = 1 << 10 * " KMGTPE".index((match[2] or " ").upper())
    return int(parse_amount(match[1], "the size") * unit)
