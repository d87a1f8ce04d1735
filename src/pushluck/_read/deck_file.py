"""Parses a file of decks, one a line, each of which may have a name."""

import re
from collections.abc import Callable

from .headings import (
    cards_heading,
    is_heading,
    is_name,
    loose_cells,
    name_places,
    note_places,
    refuse_deck_list,
)
from .lines import MAX_LINE
from .text import NUMBER, Card, Deck, parse_counts, parse_deck, split_row

MAX_ROW_LINES = 100  # since a quoted cell may have line breaks
_BLANK = re.compile(r'[\s,;"]*')
_DECIMAL_COMMA = re.compile(r"\s*\d+,\d+\s*")
_PAIR_END = re.compile(r":\s*\d")
_QUOTED_CELL = re.compile(r'(^|[,;\t]) ?"')
_TOTAL = re.compile(r"(?i:(grand |sub-?)?totals?:?\s*)")
_PLAIN_NAME = re.compile(rf"(?!{_TOTAL.pattern}$)[^\W\d].*")
# A look-up checks and converts a usual cell at once, in half the time that int() takes.
_plain_count = {
    form.format(count): count for count in range(1000) for form in ("{}", " {}", "{}.0", '"{}"')
}.__getitem__


class DeckFile:
    """Takes the lines in order. The headings and the first deck settle how the rest are read."""

    def __init__(self, is_card: Callable[[Card], bool], note: Callable[[str], None]) -> None:
        self._note = note
        self._has_decks = False
        self._open_row: list[str] = []  # the lines so far of a row whose quotes are still open
        self._is_card = is_card
        self._headings: list[str] = []
        self._cards: list[Card] = []  # of the columns, if their headings are cards
        self._name_places: list[int] = []
        self._word_places: set[int] = set()  # of names and notes
        self._first_name: tuple[str, int] | None = None  # and its line, if no heading says so
        self._delimiter = " "
        self._is_plain = False  # whether a line may be tried as a name or none, then counts
        self._has_semicolons = False

    def parse(self, line: str, number: int) -> tuple[str | None, Deck] | None:
        """A line's name and deck; None for a heading or an empty row."""
        if self._is_plain:
            is_wrapped = line[:1] in "[{" and line[:1] + line[-1:] in ("[]", "{}")
            inner = line[1:-1] if is_wrapped else line
            cells = inner.rstrip(self._delimiter).split(self._delimiter)
            try:
                if not self._name_places:
                    return None, list(map(_plain_count, cells))
                if len(cells) > 1 and _PLAIN_NAME.fullmatch(cells[0]):
                    return cells[0].rstrip(), list(map(_plain_count, cells[1:]))
            except KeyError:
                pass
        if self._open_row or (line.count('"') % 2 and _QUOTED_CELL.search(line)):
            line = self._close_row(line)
        if _BLANK.fullmatch(line):
            return None
        if not self._has_decks:
            cells, delimiter = loose_cells(line)
            if self._take_heading(line, number, cells, delimiter):
                return None
            self._find_columns(line, number, cells, delimiter)
        name, deck = self._with_words(line) if self._word_places else (None, self._bare(line))
        if name and _TOTAL.fullmatch(name):
            self._note(f"line {number} is taken for a row of totals, so it is skipped")
            return None
        if not self._has_decks and self._could_be_cards(deck):
            hint = "; if it is one, start it with 'name'" * bool(self._first_name)
            self._note(
                f"line {number} is scored as a deck, though it could be a header of cards{hint}"
            )
        self._has_decks = True
        has_first_name = self._name_places == [0]
        self._is_plain = not self._cards and len(self._word_places) == int(has_first_name)
        return name, deck

    def finish(self, number: int) -> None:
        """Check the file as a whole, after its last line."""
        if self._open_row:
            raise ValueError(f"line {number + 1 - len(self._open_row)}: its quotes are not closed")
        if not self._has_decks:
            raise ValueError("the file has no decks")

    def _could_be_cards(self, deck: Deck) -> bool:
        """Whether a first deck's counts rise as a heading's cards would."""
        if not isinstance(deck, list) or len(deck) < 3:
            return False
        return deck == (sorted(set(deck)) if self._first_name else [*range(len(deck))])

    def _close_row(self, line: str) -> str:
        """The whole row once its quotes are closed, and until then an empty one."""
        self._is_plain = False
        self._open_row.append(line)
        row = "\n".join(self._open_row)
        if row.count('"') % 2 == 0:
            self._open_row.clear()
            return row
        if len(self._open_row) > MAX_ROW_LINES or len(row) > MAX_LINE:
            raise ValueError(f"the quotes {len(self._open_row) - 1} lines above are not closed")
        return ""

    def _take_heading(self, line: str, number: int, cells: list[str], delimiter: str) -> bool:
        cards = [] if self._headed_names(cells) else cards_heading(cells, self._is_card)
        if not cards and not is_heading(line, self._is_card):
            return False
        if delimiter != " " and len(cells) > 2:  # name,counts may have whole decks under it
            refuse_deck_list(cells, is_over_counts=False)
        if not cards:
            meaning = "; the counts are of the cards 0, 1, 2..." * (delimiter != " ")
            self._note(
                f"line {number} is not a deck, so it is skipped: {line.strip()[:60]!r}{meaning}"
            )
        is_section_title = (len(cells) == 1 or delimiter == " ") and self._delimiter != " "
        if not is_section_title:
            self._headings, self._cards, self._delimiter = cells, cards, delimiter
        return True

    def _find_columns(self, line: str, number: int, cells: list[str], delimiter: str) -> None:
        """Those of words: from the headings, or else from the first deck's first cell."""
        if len(cells) == len(self._headings) and any(map(NUMBER.fullmatch, cells)):
            refuse_deck_list(self._headings, is_over_counts=True)
        self._name_places = self._headed_names(cells)
        self._word_places = {*self._name_places}
        if delimiter == self._delimiter != " ":
            self._word_places.update(note_places(self._headings))
            for place in sorted(self._word_places):
                if place < len(cells) and self._headings[place] and NUMBER.fullmatch(cells[place]):
                    self._note(f"the column {self._headings[place]!r} is not read as counts")
        if self._name_places:
            return
        is_counts = len(cells) > 1 and not _PAIR_END.search(line if delimiter == " " else cells[0])
        if is_counts and is_name(cells[0]):
            self._name_places, self._first_name = [0], (cells[0], number)
            self._word_places.add(0)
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

    def _bare(self, line: str) -> Deck:
        if self._has_semicolons and _DECIMAL_COMMA.fullmatch(line):
            raise ValueError(f"cell 1 ({line.strip()!r}) may have a decimal comma")
        if ";" in line:
            self._has_semicolons, self._delimiter = True, ";"
        return parse_deck(line)

    def _with_words(self, line: str) -> tuple[str | None, Deck]:
        cells, name = split_row(line, self._delimiter), None
        for place in self._name_places:  # the last, as in id,name
            name = cells[place] if place < len(cells) else ""
        if self._first_name and NUMBER.fullmatch(cells[0]):
            first, number = self._first_name
            raise ValueError(
                f"cell 1 is a number here, but {first!r} on line {number}; "
                "if that column has the decks' names, give it the heading name"
            )
        counts = [
            (place + 1, cell) for place, cell in enumerate(cells) if place not in self._word_places
        ]
        while counts and not counts[-1][1]:
            counts.pop()
        if not counts:
            raise ValueError(f"{line[:40]!r} has no counts")
        text = self._delimiter.join(cell for _, cell in counts)
        is_one_cell = len(counts) == 1 and not (self._delimiter == ";" and NUMBER.fullmatch(text))
        is_whole_deck = is_one_cell or ":" in text
        deck = parse_deck(text) if is_whole_deck else parse_counts(counts, self._delimiter)
        if not self._cards or isinstance(deck, dict):
            return name, deck
        if len(deck) > len(self._cards):
            raise ValueError("it has more counts than the headings have cards")
        return name, dict(zip(self._cards, deck, strict=False))
