"""A file of decks, one a line, each of which may have a name."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice

from .._draw.cards import tidy, typed_card
from .cells import TOP_ROWS, split_row
from .deck_list import WORDS
from .numbers import is_number, parse_whole
from .source import MAX_LINE
from .table import NOTES_HEADING, Columns
from .text import Card, Deck, FiledDeck, parse_card, parse_count, parse_deck, split_cells
from .totals import TOTAL, names_a_total

Lines = Iterator[tuple[int, str]]
Decks = Iterator[FiledDeck]

_NAME_HEADING = re.compile(
    r"(?i)#|(.*[\s_-]|deck)?(id|index|row|name|label|title|no\.?)|unnamed.*|"
    r"(deck|variant|version|design|scenario|config|option|run|case|trial|build|setup)s?( ?#)?|"
    r"name of .*"
)
_DATE = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}([ T,]+\d\d?:\d\d(:\d\d)?)?|(?<=at )\d\d?:\d\d")
_SPOILED_NUMBER = re.compile(r"(?i)nan|-?inf|n/?a|null|none|#[a-z/0]+[!?]?|\d+[^s\d]")
_PAIR_NAME = re.compile(r"""(?<![^\s:,;"'{])([^\s:,;"'{]+)["']?\s*:\s*\d""")
_COUNTS = re.compile(r"[{\[(]?\d+[\s,;]\s*\d[\d\s,;]*[}\])]?")
_NUMBERED = re.compile(r"(?i)(?!(?:v|x|col|column|field)\W?\d)\D*(\d{1,9})\D*")
_NUMBER_WORDS = ("zer", "one", "two", "thr", "fou", "fiv", "six", "sev", "eig", "nin", "ten")
_USE_DECK = "read a list with a card in each row with --deck, as --file takes a deck on each line"
# A look-up checks and converts a usual cell at once, in half the time that int() takes.
_plain_count = {
    form.format(count): count for count in range(1000) for form in ("{}", " {}", "{}.0", '"{}"')
}.__getitem__


def read_decks(lines: Iterable[str], names: Collection[str], note: Callable[[str], None]) -> Decks:
    """Each deck's line, name and cards, as it comes. `names` are the user's own cards."""
    decks, top = _decks(enumerate(lines, 1), _Layout(names, note)), []
    try:
        for row in islice(decks, TOP_ROWS):
            top.append(row)
            if isinstance(row[2], dict) or len(row[2]) > 1:  # or else it has only 0s
                return chain(top, decks)
    except ValueError as error:
        raise ValueError(f"{error}{f'; {_USE_DECK}' * bool(top)}") from None
    fault = f"line {top[0][0]}: each line has one number" if top else "the file has no decks"
    raise ValueError(f"{fault}; {_USE_DECK}")


def _decks(rest: Lines, layout: "_Layout") -> Decks:
    delimiter, has_names, cards, is_odd = "", False, layout.cards, re.compile("").match
    for number, line in rest:
        if delimiter:  # the rows are plain, so try the quick way
            is_wrapped = line[:1] in "[{" and line[:1] + line[-1:] in ("[]", "{}")
            cells = (line[1:-1] if is_wrapped else line).rstrip(delimiter).split(delimiter)
            name = cells.pop(0).rstrip() if has_names else None
            try:
                counts = list(map(_plain_count, cells))
                if name is None or (counts and name[:1].isalpha() and not is_odd(name.lower())):
                    yield number, name, dict(zip(cards, counts, strict=True)) if cards else counts
                    continue
            except (KeyError, ValueError):
                pass
        try:
            line = _whole_row(line, rest)
            if re.fullmatch(r'[\s,;"`]*', line) or layout.takes_as_heading(line, number):
                continue
            name, deck = layout.read(line)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        has_names, cards, heading = layout.name == 0, layout.cards, layout.name_heading
        delimiter = layout.delimiter if layout.words == ({0} if has_names else set()) else ""
        is_odd = re.compile(rf"{re.escape(heading)}$|((grand|deck) )?{TOTAL}").match
        if name and name.lower() == heading:
            raise ValueError(f"line {number} has headings again; delete it, or split the file")
        if name and names_a_total(name):
            layout.note(f"line {number} is taken for a row of totals, so it is skipped")
        else:
            yield number, name, deck


def _whole_row(line: str, rest: Lines) -> str:
    """With the further lines that a quoted cell takes."""
    if line.count('"') % 2 and re.search(r'(^|[,;\t]) ?"', line):
        for _, more in islice(rest, TOP_ROWS):
            if (line := f"{line}\n{more}").count('"') % 2 == 0 and len(line) <= MAX_LINE:
                return line
        raise ValueError("its quotes are not closed")
    return line


class _Layout:
    """What the headings and the first deck settle about the columns."""

    def __init__(self, names: Collection[str], note: Callable[[str], None]) -> None:
        self.names, self.note, self.delimiter = names, note, ""
        self.headings: list[str] = []
        self.above: list[str] = []  # the last line of words, which may be a mere title
        self.cards: list[Card] = []  # of the columns of counts, if their headings are cards
        self.words: set[int] = set()  # the places of names and notes
        self.name: int | None = None  # the place of the decks' names
        self.name_heading = ""
        self.guess = ""  # what made the first column names, if no heading did

    def takes_as_heading(self, line: str, number: int) -> bool:
        if self.delimiter:
            return False
        try:
            cells, delimiter = split_cells(undated := _DATE.sub("when", line))
        except ValueError:  # a title may have stray quotes
            cells, delimiter = undated.replace('"', " ").replace(",", " ").split(), " "
        is_headed = self.cards or (len(cells) <= len(self.headings) and _name_places(self.headings))
        cards = [] if is_headed else self._cards_heading(cells)
        if cards:
            self.note(f"line {number} heads the columns with cards: {line.strip()[:60]!r}")
        elif self._is_words(undated, cells, delimiter):
            _refuse_deck_list(cells if delimiter != " " and len(cells) > 2 else [], least=2)
            meaning = "; the counts are of the cards 0, 1, 2..." * (delimiter != " ")
            shown = f"{line.strip()[:60]!r}{meaning}"
            self.note(f"line {number} is not a deck, so it is skipped: {shown}")
        else:
            self._settle(cells, delimiter, number)
            return False
        if cards or (len(cells) > 1 and delimiter != " "):
            self.headings, self.cards = cells, cards
        self.above = cells
        return True

    def read(self, line: str) -> tuple[str | None, Deck]:
        if not self.words and not self.cards:
            if self.delimiter == ";" and re.fullmatch(r"\s*\d+,\d+\s*", line):
                raise ValueError(f"cell 1 ({line.strip()!r}) may have a decimal comma")
            return None, parse_deck(line, self.names)
        cells = split_row(line, self.delimiter)
        if self.guess and is_number(cells[0]):
            way = "if that column has the decks' names, give it the heading name"
            raise ValueError(f"cell 1 is a number here, but {self.guess}; {way}")
        name = None if self.name is None else "".join(cells[self.name : self.name + 1])
        counts = [(at + 1, cell) for at, cell in enumerate(cells) if at not in self.words]
        while counts and not counts[-1][1]:
            counts.pop()
        if not (text := self.delimiter.join(cell for _, cell in counts)):
            raise ValueError(f"{line[:40]!r} has no counts")
        if ":" in text or (len(counts) == 1 and not (self.delimiter == ";" and is_number(text))):
            deck = parse_deck(text, self.names)
        else:
            deck = [parse_count(cell, f"cell {at}", self.delimiter) for at, cell in counts]
        if not self.cards or isinstance(deck, dict):
            return name, deck
        if len(deck) > len(self.cards):
            raise ValueError("it has more counts than the headings have cards")
        return name, dict(zip(self.cards, deck, strict=False))

    def _is_card(self, text: str) -> bool:
        return typed_card(text) is not None or tidy(text) in map(tidy, self.names)

    def _is_words(self, line: str, cells: list[str], delimiter: str) -> bool:
        """Whether a line is words, as against a deck, even one with a mistake in it."""
        if delimiter != " " and _COUNTS.fullmatch(" ".join(cells[1:])):
            return False
        if ":" in line:  # "Source: a sweep" is a title, and "snake:3 +5:2" is not
            pairs = _PAIR_NAME.findall(line)
            return len(pairs) < 2 and not any(map(self._is_card, pairs))
        if not (numbers := sum(map(_is_count, cells))):
            return re.search(r"[^\W\d_]|#|---|===", line) is not None
        words = sum(not _is_count(cell) and bool(re.search(r"[^\W\d_]{2}", cell)) for cell in cells)
        return words > numbers or (words == numbers and delimiter == " ")  # "Sweep 2026"

    def _cards_heading(self, cells: list[str]) -> list[Card]:
        """The cards of a heading such as name,5,1,+4; none for any other line."""
        has_names, words = bool(_name_places(cells)), _word_places(cells)
        texts = [cell for place, cell in enumerate(cells) if place not in words]
        unknown = [text for text in texts if not self._is_card(text) and not is_number(text)]
        named = any(
            self._is_card(text) and (text[0] == "+" or not _is_count(text))
            for text in texts[not words :]  # the first may be a deck's name
        )
        if unknown and named and has_names:
            raise ValueError(f"the heading {unknown[0]!r} is no card; give it --points NAME:POINTS")
        if unknown or not (named or has_names) or (len(texts) < 2 and cells[0] != "name"):
            return []
        cards = [
            parse_card(text, self.names) if self._is_card(text) else parse_whole(text, "a heading")
            for text in texts
        ]
        if len(set(cards)) < len(cards) and cells[0]:
            raise ValueError("it heads two columns with one card; if it is a deck, rename it")
        return cards if len(set(cards)) == len(cards) else []

    def _settle(self, cells: list[str], delimiter: str, number: int) -> None:
        headings, first = self.headings, "".join(cells[:1])
        for above in (headings, self.above):
            if not self.cards and len(cells) == len(above) and any(map(is_number, cells)):
                _refuse_deck_list(above, least=1)
        places, words = _name_places(headings), _word_places(headings)
        is_row = len(cells) > 1 and ":" not in (" ".join(cells) if delimiter == " " else first)
        is_named = is_row and not _is_count(first) and any(map(str.isalpha, first))
        if not self.cards and (delimiter == " " or len(cells) > len(headings)):  # they head nothing
            if places and is_row and not is_named:
                raise ValueError("it has more cells than the headings; give each column a heading")
            places, words = [], set()
        if is_named and not places:
            places, words, self.guess = [0], words | {0}, f"{first!r} on line {number}"
        self.delimiter, self.name, self.words = delimiter, max(places, default=None), words
        self.name_heading = headings[max(places)].lower() if places and not self.guess else ""
        meant = [_card_in(heading) for at, heading in enumerate(headings) if at not in words]
        if not self.cards and None not in meant and meant != [*range(len(meant))]:
            way = "head the columns name and then the cards alone, as in name,1,2,5"
            raise ValueError(f"the headings above may be of other cards than 0, 1, 2...; {way}")
        for at in sorted(words):
            if at < min(len(headings), len(cells)) and headings[at] and is_number(cells[at]):
                self.note(f"the column {headings[at]!r} is not read as counts")
        counts = [int(cell) if cell.isdecimal() else -1 for cell in cells[is_named:100]]
        rising = sorted(set(counts)) if is_named else [*range(len(counts))]
        if not headings and len(counts) > 2 and counts == rising:
            hint = "; if it is one, start it with 'name'" * is_named
            self.note(f"line {number} is scored as a deck, though it could be a header{hint}")


def _is_count(cell: str) -> bool:
    """Even one with a mistake in it."""
    return is_number(cell) or _SPOILED_NUMBER.fullmatch(cell) is not None


def _name_places(headings: list[str]) -> list[int]:
    """The columns that name a deck. A table's own index has an empty heading."""
    places = [place for place, heading in enumerate(headings) if _NAME_HEADING.fullmatch(heading)]
    if headings[1:] and all(headings[1:]) and re.fullmatch(r"(?i)|cards?|values?", headings[0]):
        places.insert(0, 0)
    return places if len(places) < len(headings) else places[:-1]  # in name,deck, one has counts


def _word_places(headings: list[str]) -> set[int]:
    is_notes = [bool(h and NOTES_HEADING.fullmatch(h)) or names_a_total(h) for h in headings]
    return {*_name_places(headings), *(place for place, is_so in enumerate(is_notes) if is_so)}


def _card_in(heading: str) -> int | None:
    """The number in a heading such as 5s, card 5 or fives."""
    found, start = _NUMBERED.fullmatch(heading[:100]), heading[:3].lower()
    return (
        int(found[1]) if found else _NUMBER_WORDS.index(start) if start in _NUMBER_WORDS else None
    )


def _refuse_deck_list(headings: list[str], least: int) -> None:
    """Two of a deck list's headings are proof, and so is one that stands over a deck's counts."""
    found = Columns(WORDS, {}).places(headings[:TOP_ROWS])
    for place in chain(*found.values()) if len(found) >= least or _name_places(headings) else ():
        if not _NAME_HEADING.fullmatch(headings[place]):
            raise ValueError(f"going by the heading {headings[place]!r}, it is a list; {_USE_DECK}")
