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
        self._has_semicolons = False

    def parse(self, line: str, number: int) -> tuple[str | None, Deck] | None:
        """A line's name and deck; None for a heading or an empty row."""
        if self.has_decks and not self._name_places:
            try:
                cells = line.rstrip(self._delimiter).split(self._delimiter)
                return None, list(map(_plain_count, cells))
            except KeyError:
                pass
        if _BLANK.fullmatch(line):
            return None
        if not self.has_decks and self._skips(line, number):
            return None
        row = self._named(line) if self._name_places else (None, self._unnamed(line))
        if not self.has_decks and len(row[1]) > 2 and row == (None, list(range(len(row[1])))):
            note(f"line {number} is scored as a deck, though it could be a header of card values")
        self.has_decks = True
        return row

    def _skips(self, line: str, number: int) -> bool:
        cells, delimiter = loose_cells(line)
        cards = [] if self._name_places_fit(cells) else cards_heading(cells, self._is_card)
        if cards or is_heading(line, self._is_card):
            if delimiter != " ":
                refuse_deck_list(cells, is_over_counts=False)
            self._headings, self._cards, self._delimiter = cells, cards, delimiter
            if not cards:
                note(f"line {number} is not a deck, so it is skipped: {line.strip()[:60]!r}")
            return True
        if len(cells) == len(self._headings):
            refuse_deck_list(self._headings, is_over_counts=True)
        if self._name_places_fit(cells):
            self._name_places = name_places(self._headings)
            return False
        self._cards, self._delimiter = [], delimiter
        is_pair = ":" in cells[0] and not all(map(NUMBER.fullmatch, cells[1:])) if cells else True
        is_spaced_pairs = delimiter == " " and ":" in line
        if len(cells) > 1 and is_name(cells[0]) and not is_pair and not is_spaced_pairs:
            self._name_places, self._first_name = [0], (cells[0], number)
        return False

    def _name_places_fit(self, cells: list[str]) -> bool:
        """Whether the headings name a column of names, and are no mere title."""
        if self._delimiter == " " and not self._cards:
            return False
        is_wide_enough = len(cells) <= len(self._headings) or len(self._headings) == 2
        return is_wide_enough and bool(name_places(self._headings))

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
