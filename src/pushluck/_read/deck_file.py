"""A file of decks, one a line, each of which may have a name."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from .._draw.cards import tidy, typed_card
from .cells import MAX_LINE, TOP_ROWS, split_row
from .deck_list import deck_columns
from .numbers import is_number
from .table import NOTES_HEADING, places_of
from .text import Card, Deck, parse_card, parse_count, parse_deck, split_cells
from .totals import TOTAL_WORDS, names_a_total

Lines = Iterator[tuple[int, str]]

_NAME_HEADING = re.compile(
    r"(?i)#|(.*[\s_-]|deck)?(id|index|row|name|label|title|no\.?)|(deck|variant)( ?#)?|unnamed.*"
)
_DATE_OR_TIME = re.compile(
    r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}([ T,]+\d\d?:\d\d(:\d\d)?)?|(?<=at )\d\d?:\d\d"
)
_SPOILED_NUMBER = re.compile(r"(?i)nan|-?inf|n/?a|null|none|#[a-z/0]+[!?]?|\d+[^s\d]")
_PAIR_NAME = re.compile(r"""(?<![^\s:,;"'{])([^\s:,;"'{]+)["']?\s*:\s*\d""")
_COUNTS = re.compile(r"[{\[(]?\d+[\s,;]\s*\d[\d\s,;]*[}\])]?")
_NUMBERED = re.compile(r"(?i)(?!(?:v|x|col|column|field)\W?\d)\D*(\d+)\D*")
_NUMBER_WORDS = ("zer", "one", "two", "thr", "fou", "fiv", "six", "sev", "eig", "nin", "ten")
_USE_DECK = "read a list with a card in each row with --deck, as --file takes a deck on each line"
# A look-up checks and converts a usual cell at once, in half the time that int() takes.
_plain_count = {
    form.format(count): count for count in range(1000) for form in ("{}", " {}", "{}.0", '"{}"')
}.__getitem__


class _Layout(NamedTuple):
    """What the headings and the first deck settle about the columns."""

    delimiter: str
    name: int | None  # the place of the decks' names
    words: set[int]  # the places of names and notes
    cards: list[Card]  # of the other columns, if their headings are cards
    guess: str  # what made the first column names, if no heading did


def read_decks(
    lines: Iterable[str], names: Collection[str], note: Callable[[str], None]
) -> Iterator[tuple[int, str | None, Deck]]:
    """Each deck's line, name and cards, as it comes. `names` are the user's own cards."""
    rest: Lines = enumerate(lines, 1)
    layout, rest = _read_top(rest, names, note)
    delimiter, name_place, words, cards, _ = layout
    has_names = name_place == 0
    is_plain = words == ({0} if has_names else set())
    for number, line in rest:
        if is_plain:
            is_wrapped = line[:1] in "[{" and line[:1] + line[-1:] in ("[]", "{}")
            cells = (line[1:-1] if is_wrapped else line).rstrip(delimiter).split(delimiter)
            name = cells.pop(0).rstrip() if has_names else None
            try:
                counts = list(map(_plain_count, cells))
            except KeyError:
                counts = []
            if counts and (name is None or _is_plain_name(name)):
                if not cards:
                    yield number, name, counts
                    continue
                if len(counts) <= len(cards):
                    yield number, name, dict(zip(cards, counts, strict=False))
                    continue
        if not (line := _whole_row(number, line, rest)):
            continue
        try:
            name, deck = _read_row(line, layout, names)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        if name and names_a_total(name):
            note(f"line {number} is taken for a row of totals, so it is skipped")
        else:
            yield number, name, deck


def _is_plain_name(name: str) -> bool:
    return name[:1].isalpha() and TOTAL_WORDS.isdisjoint(name.lower().rstrip(":").split())


def _whole_row(number: int, line: str, rest: Lines) -> str:
    """With the further lines that a quoted cell takes; "" for an empty row."""
    if line.count('"') % 2 and re.search(r'(^|[,;\t]) ?"', line):
        for _, more in islice(rest, TOP_ROWS):
            line += f"\n{more}"
            if more.count('"') % 2 or len(line) > MAX_LINE:
                break
        if line.count('"') % 2:
            raise ValueError(f"line {number}: its quotes are not closed")
    return "" if re.fullmatch(r'[\s,;"]*', line) else line


def _read_row(line: str, layout: _Layout, names: Collection[str]) -> tuple[str | None, Deck]:
    if not layout.words and not layout.cards:
        if layout.delimiter == ";" and re.fullmatch(r"\s*\d+,\d+\s*", line):
            raise ValueError(f"cell 1 ({line.strip()!r}) may have a decimal comma")
        return None, parse_deck(line, names)
    cells = split_row(line, layout.delimiter)
    if layout.guess and is_number(cells[0]):
        raise ValueError(
            f"cell 1 is a number here, but {layout.guess}; "
            "if that column has the decks' names, give it the heading name"
        )
    name = None if layout.name is None else "".join(cells[layout.name : layout.name + 1])
    counts = [(place + 1, cell) for place, cell in enumerate(cells) if place not in layout.words]
    while counts and not counts[-1][1]:
        counts.pop()
    if not counts:
        raise ValueError(f"{line[:40]!r} has no counts")
    text = layout.delimiter.join(cell for _, cell in counts)
    if ":" in text or (len(counts) == 1 and not (layout.delimiter == ";" and is_number(text))):
        deck = parse_deck(text, names)
    else:
        deck = [parse_count(cell, f"cell {place}", layout.delimiter) for place, cell in counts]
    if not layout.cards or isinstance(deck, dict):
        return name, deck
    if len(deck) > len(layout.cards):
        raise ValueError("it has more counts than the headings have cards")
    return name, dict(zip(layout.cards, deck, strict=False))


def _read_top(
    rest: Lines, names: Collection[str], note: Callable[[str], None]
) -> tuple[_Layout, Lines]:
    """The layout, and the lines from the first deck on."""
    own = set(map(tidy, names))
    headings: list[str] = []
    cards: list[Card] = []
    for number, line in rest:
        if not (line := _whole_row(number, line, rest)):
            continue
        cells, delimiter = _loose_cells(line)
        try:
            is_under_names = len(cells) <= len(headings) and _name_places(headings)
            found = [] if is_under_names or cards else _cards_heading(cells, own, names)
            if not found and not _is_words(line, own):
                layout = _layout(headings, cards, cells, delimiter, number)
                first = _read_row(line, layout, names)[1]
                break
            if not found and delimiter != " " and len(cells) > 2:  # name,counts heads whole decks
                _refuse_deck_list(cells, is_over_counts=False)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        if not found:
            meaning = "; the counts are of the cards 0, 1, 2..." * (delimiter != " ")
            note(f"line {number} is not a deck, so it is skipped: {line.strip()[:60]!r}{meaning}")
        if found or not headings or (len(cells) > 1 and delimiter != " "):  # or else it is a title
            headings, cards = cells, found
    else:
        raise ValueError(f"the file has no decks; {_USE_DECK}")
    for place in sorted(layout.words & set(range(min(len(headings), len(cells))))):
        if headings[place] and is_number(cells[place]):
            note(f"the column {headings[place]!r} is not read as counts")
    ahead = []
    if isinstance(first, list) and len(first) == 1:  # which has only 0s, and scores nothing
        ahead = list(islice(rest, TOP_ROWS))
        if not any(re.search(r"\d[\s\"]*[ ,;:\t][\s\"]*\d", line) for _, line in ahead):
            raise ValueError(f"line {number}: the file has one number on each line; {_USE_DECK}")
    elif isinstance(first, list) and len(first) > 2 and not headings:
        rising = sorted(set(first)) if layout.guess else [*range(len(first))]
        if first == rising:
            hint = "; if it is one, start it with 'name'" * bool(layout.guess)
            note(f"line {number} is scored as a deck, though it could be a header of cards{hint}")
    return layout, chain([(number, line)], ahead, rest)


def _loose_cells(line: str) -> tuple[list[str], str]:
    """The cells of a line that may be a title, a heading, or a deck with or without a name."""
    with suppress(ValueError):
        return split_cells(line)
    return line.replace('"', " ").replace(",", " ").split(), " "  # a title may have stray quotes


def _is_name(cell: str) -> bool:
    """Whether a cell is a deck's name, as against a count with a mistake in it."""
    is_count = is_number(cell) or _SPOILED_NUMBER.fullmatch(cell)
    return not is_count and any(map(str.isalpha, cell))


def _is_card(text: str, own: set[str]) -> bool:
    return tidy(text) in own or typed_card(text) is not None


def _is_words(line: str, own: set[str]) -> bool:
    """Whether a line is words, as against a deck, even one with a mistake in it."""
    line = _DATE_OR_TIME.sub("when", line)
    cells, delimiter = _loose_cells(line)
    if delimiter != " " and _COUNTS.fullmatch(" ".join(cells[1:])):
        return False
    if ":" in line:  # "Source: a sweep" is a title, and "snake:3 +5:2" is not
        pairs = _PAIR_NAME.findall(line)
        return len(pairs) < 2 and not any(_is_card(name, own) for name in pairs)
    numbers = sum(bool(is_number(cell) or _SPOILED_NUMBER.fullmatch(cell)) for cell in cells)
    if not numbers:
        return re.search(r"[^\W\d_]|#|---|===", line) is not None
    words = sum(_is_name(cell) and re.search(r"[^\W\d_]{2}", cell) is not None for cell in cells)
    return words > numbers or (words == numbers and delimiter == " ")  # "Sweep 2026"


def _name_places(headings: list[str]) -> list[int]:
    """The columns that name a deck. A table's own index has an empty heading."""
    places = [place for place, heading in enumerate(headings) if _NAME_HEADING.fullmatch(heading)]
    if headings[1:] and all(headings[1:]) and re.fullmatch(r"(?i)|cards?|values?", headings[0]):
        places.insert(0, 0)
    # In name,deck the second column holds the counts.
    return places if len(places) < len(headings) else places[:-1]


def _word_places(headings: list[str]) -> set[int]:
    notes = (
        place
        for place, heading in enumerate(headings)
        if heading and (NOTES_HEADING.fullmatch(heading) or names_a_total(heading))
    )
    return {*_name_places(headings), *notes}


def _cards_heading(cells: list[str], own: set[str], names: Collection[str]) -> list[Card]:
    """The cards of a heading such as name,5,1,+4; none for any other line."""
    words = _word_places(cells)
    texts = [cell.removesuffix(".0") for place, cell in enumerate(cells) if place not in words]
    cards = [parse_card(text, names) for text in texts]
    unknown = [text for text in texts if not _is_card(text, own)]
    named = [text for text in texts[not words :] if text not in unknown]
    named = [text for text in named if not _SPOILED_NUMBER.fullmatch(text) and not text.isdecimal()]
    if not named and (unknown or not _name_places(cells)):
        return []
    if unknown and _name_places(cells):
        raise ValueError(f"the heading {unknown[0]!r} is no card; give it --points NAME:POINTS")
    if not cells[0] and len(set(cards)) < len(cards):
        return []
    if not unknown and len(set(cards)) < len(cards):
        raise ValueError("it heads two columns with one card; if it is a deck, rename it")
    return [] if unknown else cards


def _layout(
    headings: list[str], cards: list[Card], cells: list[str], delimiter: str, number: int
) -> _Layout:
    if not cards and len(cells) == len(headings) and any(map(is_number, cells)):
        _refuse_deck_list(headings, is_over_counts=True)
    places, words = _name_places(headings), _word_places(headings)
    is_pairs = ":" in (" ".join(cells) if delimiter == " " else cells[0])
    if not cards and (delimiter == " " or len(cells) > len(headings)):  # they head nothing
        if places and len(cells) > 1 and not is_pairs and not _is_name(cells[0]):
            raise ValueError(
                f"it has more cells than the headings, one of which is for names "
                f"({headings[places[0]]!r}); give each column a heading"
            )
        places, words = [], set()
    guess = ""
    if not places and len(cells) > 1 and not is_pairs and _is_name(cells[0]):
        places, words, guess = [0], words | {0}, f"{cells[0]!r} on line {number}"
    counted = [heading for place, heading in enumerate(headings) if place not in words]
    meant = list(map(_card_in, counted))
    if not cards and None not in meant and meant != [*range(len(meant))]:
        raise ValueError(
            f"the headings above, such as {counted[0]!r}, may be of other cards than 0, 1, 2...; "
            "head the columns name and then the cards alone, as in name,1,2,5"
        )
    return _Layout(delimiter, places[-1] if places else None, words, cards, guess)


def _card_in(heading: str) -> int | None:
    """The number in a heading such as 5s, card 5 or fives."""
    if found := _NUMBERED.fullmatch(heading[:100]):
        return int(found[1])
    return (
        _NUMBER_WORDS.index(heading[:3].lower()) if heading[:3].lower() in _NUMBER_WORDS else None
    )


def _refuse_deck_list(headings: list[str], *, is_over_counts: bool) -> None:
    """Two of a deck list's headings are proof, and so is one that stands over a deck's counts."""
    found = places_of(headings[:TOP_ROWS], deck_columns({}))
    telling = [place for place in chain(*found) if not _NAME_HEADING.fullmatch(headings[place])]
    if telling and (is_over_counts or sum(map(bool, found)) > 1 or _name_places(headings)):
        raise ValueError(
            f"going by the heading {headings[telling[0]]!r}, it is a list; {_USE_DECK}"
        )
