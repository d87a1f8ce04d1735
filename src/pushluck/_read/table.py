"""A table under its headings, which accounts for each of its rows and columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from .._common.checks import show
from .._common.settings import setting
from .cells import TOP_CHARACTERS, BestRow, best_row, rows_of
from .numbers import PLAIN_NUMBERS, Amount, is_number, read_number
from .source import Source, texts_of

Sheet = tuple[str, str, BestRow]  # its name, text and headings

COUNT_WORDS = "counts?|qty|quantity|copies|duplication|frequency|(number|no|#)( of)? (cards|copies)"
NOTES_HEADING = re.compile(r"(?i)((note|comment|remark|description|text|effect)s?)?")
ABOVE = "above the headings"
_WORD = re.compile(r"[^\W_]+|[#%]")
_JOINED = re.compile("^card(?=[a-z]{3})")
_SETTING = re.compile(r"(?i)^#|^//|:$|total|^(players|version|seed|year)$")
_UNITS = {
    "count": re.compile(r"(?i)^[x×] ?(?=\d)|(?<=\d) ?([x×]|cop(y|ies)|cards?|pcs|spaces?)$"),
    "points": re.compile(r"(?i)(?<=\d) ?(pts?|points?|vps?)$"),
}


class Columns(NamedTuple):
    """For each column, a pattern for its usual headings, and any that the user chose, or ""."""

    usual: Mapping[str, str]
    chosen: Mapping[str, str | None]

    def places(self, headings: list[str]) -> dict[str, list[int]]:
        """For each column that they have, the places of the headings that could stand for it."""
        chosen = {name: words_of(heading) for name, heading in self.chosen.items() if heading}
        usual = {name: words for name, words in self.usual.items() if self.chosen.get(name) is None}
        found: dict[str, list[int]] = {}
        for place, heading in enumerate(headings):
            if heading.isdecimal() and not chosen:  # most cells that are tried are no headings
                continue
            key = words_of(heading.partition("(")[0]).removeprefix("card ")
            key = key if re.fullmatch(COUNT_WORDS, key) else key.removeprefix("# ")
            names = [name for name in chosen if chosen[name] == words_of(heading)]
            for name in names or [name for name in usual if re.fullmatch(usual[name], key)]:
                found.setdefault(name, []).append(place)
        return found

    def headings_in(self, text: str) -> BestRow:
        """The first row that names the most columns; its fit is how many."""
        return best_row(text, ",;\t| ", self.fit)

    def fit(self, cells: list[str], delimiter: str) -> float:
        places = self.places(cells)
        if not places or (delimiter == " " and len(places) != len(list(filter(None, cells)))):
            return 0  # a sentence has the odd heading among its words by chance
        is_comment = re.match("#.|//", cells[0]) and places.get("count") != [0]
        return len(places) / (100 if is_comment else 1)  # which serves if nothing else does

    def hint(self, name: str) -> str:
        return f", or name the column with {option(name)}" * (name in self.chosen)


@dataclass(slots=True)
class Row:
    table: "Table"
    line: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def text(self, name: str) -> str:
        """The cell on one line, and "2 copies" as "2"; empty if there is no such column."""
        place = self.table.places.get(name)
        text = "" if place is None or place >= len(self.cells) else self.cells[place]
        if not text or text.isdecimal():
            return text
        text = " ".join(text.split())
        return _UNITS[name].sub("", text) if name in _UNITS else text

    def number(self, name: str, is_whole: bool = False) -> Amount:
        try:
            return read_number(self.text(name), self.table.delimiter, is_whole)
        except ValueError as fault:
            raise self.error(name, str(fault)) from None

    def whole(self, name: str) -> int:
        number = PLAIN_NUMBERS.get(self.text(name))
        return int(self.number(name, is_whole=True)) if number is None else number

    def error(self, name: str, fault: str) -> ValueError:
        if (text := self.text(name)).startswith("="):
            fault = "has no saved value; open the file in a spreadsheet, and save it again"
        column = f", column {show(self.table.heading(name))}" * bool(self.table.line)
        cell = show(text) if text else "the cell" if column else f"the {name}"
        return ValueError(f"line {self.line}{column}: {cell} {fault}")


class Table:
    """`places` has the index of each column in use. `line` is the headings', or 0 for none."""

    def __init__(self, line: int, headings: list[str], places: dict[str, int], delimiter: str):
        self.line, self.headings, self.places, self.delimiter = line, headings, places, delimiter
        self.rows: list[Row] = []
        self.skipped: dict[int, str] = {}  # for a line, the reason
        self.sheet = ""

    def heading(self, name: str) -> str:
        return self.headings[self.places[name]]

    def unused(self) -> dict[int, list[str]]:
        """The filled cells of each column that is not in use."""
        filled, used = defaultdict(list), set(self.places.values())
        for row in self.rows:
            for place, cell in enumerate(row.cells):
                if cell and place not in used:
                    filled[place].append(cell)
        return dict(sorted(filled.items()))

    def require(self, name: str, columns: Columns) -> None:
        if name not in self.places:
            raise ValueError(
                f"line {self.line}: no column is headed {show(columns.chosen.get(name) or name)} "
                f"among {show(self.headings)}; rename one{columns.hint(name)}"
            )

    def check_commas(self) -> None:
        """The comma of $1,000 splits its cell, which pushes a number into a column of words."""
        unused = self.unused() if self.delimiter == "," else {}
        numbers = {at: list(filter(is_number, cells)) for at, cells in unused.items()}
        wordy = [at for at in unused if numbers[at] and self._is_wordy(at, numbers[at], unused[at])]
        for row in self.rows if unused else ():
            if not wordy and "000" not in row.cells:
                continue
            stray = max((at for at in wordy if is_number(row.cell(at))), default=0)
            for name, place in self.places.items():
                tail = row.cell(place + 1)
                is_pushed = place < stray and (name == "prize" or len(tail) == 3)
                if (is_pushed or tail == "000") and is_number(whole := f"{row.cell(place)},{tail}"):
                    ways = "put quotes around that, or else end the first number with .0"
                    raise row.error(name, f"may be {whole}, cut at its comma; {ways}")

    def _is_wordy(self, place: int, numbers: list[str], cells: list[str]) -> bool:
        """By its heading or most of its cells; or all its numbers could be the ends of prizes."""
        if NOTES_HEADING.fullmatch(self.headings[place]) or 2 * len(numbers) < len(cells):
            return True
        digits = {len(found[0]) if (found := re.match(r"\d+", n)) else 0 for n in numbers}
        return self.places.get("prize") == place - 1 and digits in ({2}, {3})  # cents or thousands


def option(name: str) -> str:
    """The setting that chooses a column."""
    return setting(f"{name}_column", f"{name}=")


def lists_in(source: Source, columns: Columns, sheet: str | None = None) -> list[Sheet]:
    """Each sheet that could be the list."""
    texts = texts_of(source, sheet)
    if sheet is not None and sheet.lower() not in map(str.lower, texts):
        among = ", as it is no workbook" if "" in texts else f" among {show(list(texts))}"
        raise ValueError(f"no sheet is named {show(sheet)}{among}")
    texts = {name: text for name, text in texts.items() if text.strip()} or {"": ""}
    sheets = [(name, text, columns.headings_in(text)) for name, text in texts.items()]
    enough = min(max(top.fit for *_, top in sheets), 2 if columns.chosen else 3)  # 3 for symbols
    return [(name, text, top) for name, text, top in sheets if top.fit >= enough]


def list_in(source: Source, columns: Columns, sheet: str | None) -> Sheet:
    first, *others = sheets = lists_in(source, columns, sheet)
    if others:
        names, way = [name for name, *_ in sheets], f"name one with {setting('sheet', 'sheet=')}"
        raise ValueError(f"the sheets {show(names)} could each be the list; {way}")
    return first


def read_table(sheet: Sheet, columns: Columns) -> Table:
    title, text, (named, top, headings, delimiter) = sheet
    if not named:
        wanted = ", ".join(columns.chosen.get(name) or name for name in columns.usual)
        ways = f"add a row of them{columns.hint('card')}"
        raise ValueError(f"line 1: found no headings such as {wanted}; {ways}")
    table = Table(top, headings, {}, delimiter)
    table.sheet = title
    for name, (place, *others) in columns.places(headings).items():
        if others:
            rivals = " and ".join(f"{at + 1} ({show(headings[at])})" for at in (place, others[0]))
            ways = f"rename one{columns.hint(name)}"
            raise ValueError(f"line {top}: columns {rivals} could each be the {name}; {ways}")
        table.places[name] = place
    for name in filter(columns.chosen.get, columns.chosen):
        table.require(name, columns)
    _skip_top(table, text[:TOP_CHARACTERS], columns)
    for line, cells in rows_of(text, delimiter, top):
        if any(cells[len(headings) :]):
            way = f"put quotes around a cell that has {delimiter!r} in it"
            raise ValueError(f"line {line} has more cells than there are headings; {way}")
        if line > top and "".join(cells).strip("-:=`"):  # a rule across the page is empty
            table.rows.append(Row(table, line, cells))
    if not table.rows:
        raise ValueError(f"there are no rows under the headings on line {top}")
    return table


def _skip_top(table: Table, text: str, columns: Columns) -> None:
    """Titles and comments stand above the headings; but so may rows, after sorting."""
    rows = rows_of(text, table.delimiter, strict=False)
    wide, is_under_headings = len(table.places), False
    for line, cells in takewhile(lambda row: row[0] < table.line, rows):
        numbers = sum(is_number(cells[at]) for at in table.places.values() if at < len(cells))
        is_row = numbers >= wide - 1 and (wide > 2 or line == table.line - 1)
        label = next(filter(None, cells), "")
        if numbers and (is_row or is_under_headings) and not _SETTING.search(label):
            raise ValueError(
                f"line {line} looks like a row of a list, but stands above the headings on line "
                f"{table.line}; move it below them, or start it with # if it is a comment"
            )
        is_under_headings |= columns.fit(cells, table.delimiter) > 1
        if label:
            table.skipped[line] = ABOVE


@lru_cache(1024)
def words_of(label: str) -> str:
    """A label without its letter case and punctuation; CardName has two words."""
    words = unicodedata.normalize("NFKC", label).casefold()
    words = " ".join(words.split() if words.replace(" ", "").isalnum() else _WORD.findall(words))
    return _JOINED.sub("card ", words) if words.startswith("card") else words
