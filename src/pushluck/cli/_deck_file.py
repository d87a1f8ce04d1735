"""Parses a file of decks, one a line, each of which may have a name."""

import re
from collections.abc import Callable

from ._headings import (
    cards_heading,
    is_heading,
    is_name,
    loose_cells,
    name_places,
    refuse_deck_list,
)
from ._output import note
from ._text import NUMBER, Card, Deck, parse_counts, parse_deck, split_row

_BLANK = re.compile(r'[\s,;"]*')
_DECIMAL_COMMA = re.compile(r"\s*\d+,\d+\s*")
_PAIR_END = re.compile(r":\s*\d")
_PLAIN_NAME = re.compile(r"[^\W\d].*")
# A look-up checks and converts a usual cell at once, in half the time that int() takes.
_plain_count = {
    form.format(count): count for count in range(1000) for form in ("{}", " {}", "{}.0")
}.__getitem__


class DeckFile:
    """Takes the lines in order. The headings and the first deck settle how the rest are read."""

    def __init__(self, is_card: Callable[[Card], bool]) -> None:
        self.has_decks = False
        self._is_card = is_card
        self._headings: list[str] = []
        self._cards: list[Card] = []  # of the columns, if their headings are cards
        self._name_places: list[int] = []
        self._first_name: tuple[str, int] | None = None  # and its line, if no heading says so
        self._delimiter = " "
        self._is_plain = False  # whether a line may be tried as a name or none, then counts
        self._has_semicolons = False

    def parse(self, line: str, number: int) -> tuple[str | None, Deck] | None:
        """A line's name and deck; None for a heading or an empty row."""
        if self._is_plain:
            cells = line.rstrip(self._delimiter).split(self._delimiter)
            try:
                if not self._name_places:
                    return None, list(map(_plain_count, cells))
                if len(cells) > 1 and _PLAIN_NAME.fullmatch(cells[0]):
                    return cells[0].rstrip(), list(map(_plain_count, cells[1:]))
            except KeyError:
                pass
        if _BLANK.fullmatch(line):
            return None
        if not self.has_decks:
            cells, delimiter = loose_cells(line)
            if self._take_heading(line, number, cells, delimiter):
                return None
            self._find_names(line, number, cells, delimiter)
        row = self._named(line) if self._name_places else (None, self._unnamed(line))
        if not self.has_decks and len(row[1]) > 2 and row == (None, list(range(len(row[1])))):
            note(f"line {number} is scored as a deck, though it could be a header of card values")
        self.has_decks = True
        self._is_plain = self._name_places in ([], [0]) and not self._cards
        return row

    def _take_heading(self, line: str, number: int, cells: list[str], delimiter: str) -> bool:
        cards = [] if self._headed_names(cells) else cards_heading(cells, self._is_card)
        if not cards and not is_heading(line, self._is_card):
            return False
        if delimiter != " " and len(cells) > 2:  # name,counts may have whole decks under it
            refuse_deck_list(cells, is_over_counts=False)
        if not cards:
            note(f"line {number} is not a deck, so it is skipped: {line.strip()[:60]!r}")
        self._headings, self._cards, self._delimiter = cells, cards, delimiter
        return True

    def _find_names(self, line: str, number: int, cells: list[str], delimiter: str) -> None:
        """From the headings, or else from the first deck's first cell."""
        if len(cells) == len(self._headings) and any(map(NUMBER.fullmatch, cells)):
            refuse_deck_list(self._headings, is_over_counts=True)
        self._name_places = self._headed_names(cells)
        if self._name_places:
            return
        is_counts = len(cells) > 1 and not _PAIR_END.search(line if delimiter == " " else cells[0])
        if is_counts and is_name(cells[0]):
            self._name_places, self._first_name = [0], (cells[0], number)
        elif is_counts and self._delimiter != " " and name_places(self._headings):
            raise ValueError(
                f"it has more cells than the headings, one of which is for names "
                f"({self._headings[name_places(self._headings)[0]]!r}); give each column a heading"
            )
        self._delimiter = delimiter

    def _headed_names(self, cells: list[str]) -> list[int]:
        """The columns of names, if the line above is a row of headings and no mere title."""
        is_over_cells = self._delimiter != " " and len(cells) <= len(self._headings)
        return name_places(self._headings) if self._cards or is_over_cells else []

    def _unnamed(self, line: str) -> Deck:
        if self._has_semicolons and _DECIMAL_COMMA.fullmatch(line):
            raise ValueError(f"cell 1 ({line.strip()!r}) may have a decimal comma")
        if ";" in line:
            self._has_semicolons, self._delimiter = True, ";"
        return parse_deck(line)

    def _named(self, line: str) -> tuple[str, Deck]:
        cells, places = split_row(line, self._delimiter), self._name_places
        name = cells[places[-1]] if places[-1] < len(cells) else ""
        if self._first_name and NUMBER.fullmatch(name):
            first, number = self._first_name
            raise ValueError(
                f"cell 1 is a number here, but {first!r} on line {number}; "
                "if that column has the decks' names, give it the heading name"
            )
        counts = [(place + 1, cell) for place, cell in enumerate(cells) if place not in places]
        while counts and not counts[-1][1]:
            counts.pop()
        if not counts:
            raise ValueError(f"{name[:40]!r} has no counts after it")
        text = self._delimiter.join(cell for _, cell in counts)
        is_one_cell = len(counts) == 1 and not (self._delimiter == ";" and NUMBER.fullmatch(text))
        deck = (
            parse_deck(text)
            if is_one_cell or ":" in text
            else parse_counts(counts, self._delimiter)
        )
        if not self._cards or isinstance(deck, dict):
            return name, deck
        if len(deck) > len(self._cards):
            raise ValueError("it has more counts than the headings have cards")
        return name, dict(zip(self._cards, deck, strict=False))
