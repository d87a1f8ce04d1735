"""What the lines above a file's first deck are, and what they say about its columns."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse

from .. import read_deck
from .text import NUMBER, Card, parse_card, split_cells, split_row

HEADINGS_READ = 50  # a deck list shows itself well before this column
NAME_HEADING = re.compile(
    r"#|(.*[\s_-]|deck)?(id|index|row|name|label|title|no\.?)|(deck|variant)( ?#)?|unnamed.*", re.I
)
_NOTES_HEADING = re.compile(r"(note|comment|remark|description|total|sum)s?", re.I)
_DATE_OR_TIME = re.compile(
    r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}([ T,]+\d\d?:\d\d(:\d\d)?)?|(?<=at )\d\d?:\d\d"
)
_SPOILED_NUMBER = re.compile(r"nan|-?inf|n/?a|null|none|#[a-z/0]+[!?]?|\d+[^s\d]", re.I)
_PAIR_NAME = re.compile(r"""(?<![^\s:,;"'{])([^\s:,;"'{]+)["']?\s*:\s*\d""")
_COUNTS = re.compile(r"[{\[(]?\d+[\s,;]\s*\d[\d\s,;]*[}\])]?")


def is_name(cell: str) -> bool:
    """Whether a cell is a deck's name, as against a count with a mistake in it."""
    is_count = NUMBER.fullmatch(cell) or _SPOILED_NUMBER.fullmatch(cell)
    return not is_count and any(map(str.isalpha, cell))


def loose_cells(line: str) -> tuple[list[str], str]:
    """The cells of a line that may be a title, a heading, or a deck with or without a name."""
    for delimiter in ";\t,":  # a name may have the other two in it
        with suppress(ValueError):
            name, *counts = split_row(line.rstrip(delimiter), delimiter)
            if is_name(name) and _COUNTS.fullmatch(" ".join(counts)):
                return [name, *counts], delimiter
    try:
        return split_cells(line)
    except ValueError:  # a title may have stray quotes
        return line.replace('"', " ").replace(",", " ").split(), " "


def is_heading(line: str, is_card: Callable[[Card], bool]) -> bool:
    """Whether a line is words, as against a deck, even one with a mistake in it."""
    if "\0" in line:
        raise ValueError("it has NUL characters, as UTF-16 does; save the file as CSV UTF-8")
    line = _DATE_OR_TIME.sub("when", line)
    cells, delimiter = loose_cells(line)
    if delimiter != " " and _COUNTS.fullmatch(" ".join(cells[1:])):
        return False
    if ":" in line:  # "Source: a sweep" is a title, and "snake:3 +5:2" is not
        pairs = _PAIR_NAME.findall(line)
        return len(pairs) < 2 and not any(is_card(parse_card(name)) for name in pairs)
    numbers = sum(bool(NUMBER.fullmatch(cell) or _SPOILED_NUMBER.fullmatch(cell)) for cell in cells)
    if not numbers:
        return re.search(r"[^\W\d_]|#|---|===", line) is not None
    words = sum(is_name(cell) and re.search(r"[^\W\d_]{2}", cell) is not None for cell in cells)
    return words > numbers or (words == numbers and delimiter == " ")  # "Sweep 2026"


def name_places(headings: list[str]) -> list[int]:
    """The columns that name a deck. A table's own index has an empty heading."""
    places = [place for place, heading in enumerate(headings) if NAME_HEADING.fullmatch(heading)]
    if headings[:1] == [""] and all(headings[1:]):
        places.insert(0, 0)
    # In name,deck the second column holds the counts.
    return places if len(places) < len(headings) else places[:-1]


def note_places(headings: list[str]) -> list[int]:
    return [place for place, heading in enumerate(headings) if _NOTES_HEADING.fullmatch(heading)]


def cards_heading(headings: list[str], is_card: Callable[[Card], bool]) -> list[Card]:
    """The cards of a heading such as name,1,2,+4; none for any other line."""
    names = name_places(headings)
    others = {*names, *note_places(headings)}
    texts = [text.removesuffix(".0") for place, text in enumerate(headings) if place not in others]
    cards = list(map(parse_card, texts))
    if 0 in names and any(isinstance(card, str) and is_card(card) for card in cards):
        for card in filterfalse(is_card, cards):
            raise ValueError(f"the heading {card!r} is no card; give it --points NAME:POINTS")
    is_heading = 0 in names and 1 < len(cards) == len(set(cards)) and all(map(is_card, cards))
    numbers = [card for card in cards if isinstance(card, int)]
    return cards if is_heading and numbers in (sorted(numbers), sorted(numbers)[::-1]) else []


def refuse_deck_list(headings: list[str], *, is_over_counts: bool) -> None:
    """Two of a deck list's headings are proof, and so is one that stands over a deck's counts."""
    roles = [_role(heading) for heading in headings[:HEADINGS_READ]]
    telling = [role for role in roles if role in ("card", "count")]
    if len(set(roles) - {""}) > 1 or (is_over_counts and len(telling) == 1):
        raise ValueError(
            f"going by the heading {headings[roles.index(telling[0])]!r}, this is a deck list with "
            "a card in each row; read it with --deck, as --file takes a whole deck on each line"
        )


@lru_cache(256)
def _role(heading: str) -> str:
    """What `read_deck` takes a heading for. Asking it keeps the usual words in one place."""
    if NAME_HEADING.fullmatch(heading):
        return "name"
    # Both lists hold two 1s, if the heading has that role.
    for role, text in (("count", f'card,"{heading}"\n1,2'), ("card", f'"{heading}",count\n1,2')):
        with suppress(ValueError):
            if read_deck(io.StringIO(text))[0] == {1: 2}:
                return role
    return ""
