"""A table under its headings, which accounts for each of its rows and columns."""

import os
import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import IO, Any, NamedTuple

from .._common.checks import show
from .._common.settings import setting
from . import cells
from .numbers import Amount, is_number, read_number, read_whole

Source = str | os.PathLike[str] | IO[Any] | Any  # or a DataFrame

COUNT_WORDS = (
    *("count", "counts", "qty", "quantity", "copies", "duplication", "frequency"),
    *(f"{number} of {what}" for number in ("number", "no", "#") for what in ("cards", "copies")),
)
NOTES_HEADING = re.compile(r"(?i)((note|comment|remark|description|text|effect)s?)?")
_UNITS = {
    "count": re.compile(r"(?i)^[x×] ?(?=\d)|(?<=\d) ?([x×]|cop(y|ies)|cards?|pcs|spaces?)$"),
    "points": re.compile(r"(?i)(?<=\d) ?(pts?|points?|vps?)$"),
}


class Column(NamedTuple):
    """A column to look for, under one of the lower-case `words`.

    `chosen` is the user's own heading for it, or "" for none; `option` is the setting for that.
    """

    name: str
    words: Collection[str]
    chosen: str | None = None
    required: bool = False
    option: str = ""


class Row(NamedTuple):
    table: "Table"
    line: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def text(self, name: str) -> str:
        """The cell on one line; empty if there is no such column."""
        place = self.table.places.get(name)
        return "" if place is None else " ".join(self.cell(place).split())

    def digits(self, name: str) -> str:
        """The cell without its unit, as in "2 copies"."""
        text = self.text(name)
        return text if text.isdecimal() or name not in _UNITS else _UNITS[name].sub("", text)

    def number(self, name: str, *, is_whole: bool = False) -> Amount:
        text = self.digits(name)
        try:
            return (read_whole if is_whole else read_number)(text, self.table.delimiter)
        except ValueError as fault:
            raise self.error(name, str(fault)) from None

    def whole(self, name: str) -> int:
        return int(self.number(name, is_whole=True))

    def error(self, name: str, fault: str) -> ValueError:
        text = self.text(name)
        if text.startswith("="):
            fault = "has no saved value; open the file in a spreadsheet, and save it again"
        cell, column = show(text) if text else "the cell", self.table.heading(name)
        return ValueError(f"line {self.line}, column {show(column)}: {cell} {fault}")


class Table:
    """`places` has the index of each column in use. `line` is the headings', or 0 for none."""

    def __init__(self, line: int, headings: list[str], places: dict[str, int], delimiter: str):
        self.line, self.headings, self.places, self.delimiter = line, headings, places, delimiter
        self.rows: list[Row] = []
        self.skipped: dict[str, list[int]] = {}  # the lines, for each reason
        self.sheet = ""

    def heading(self, name: str) -> str:
        return self.headings[self.places[name]]

    def skip(self, line: int, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(line)

    def unused(self) -> dict[int, list[str]]:
        """The filled cells of each column that is not in use."""
        filled: dict[int, list[str]] = {}
        for row in self.rows:
            for place, cell in enumerate(row.cells):
                if cell and place not in self.places.values():
                    filled.setdefault(place, []).append(cell)
        return dict(sorted(filled.items()))

    def check_commas(self, amounts: Collection[str], wholes: Collection[str]) -> None:
        """The comma of $1,000 splits its cell, which pushes a number into a column of words."""
        for place, filled in self.unused().items() if self.delimiter == "," else ():
            is_words = len(filled) == 1 or not all(map(is_number, filled))
            is_words = is_words or bool(NOTES_HEADING.fullmatch(self.headings[place]))
            for row in (row for row in self.rows if is_number(row.cell(place))):
                for name, at in self.places.items():
                    tail = row.cell(at + 1)
                    is_cut = name in amounts or (name in wholes and re.match(r"\d{3}", tail))
                    is_cut = (
                        is_cut
                        and row.cell(at) != "0"
                        and at < place
                        and (is_words or tail.startswith("00"))
                    )
                    if is_cut and is_number(joined := f"{row.cell(at)},{tail}"):
                        raise row.error(
                            name,
                            f"may be {joined}, cut at its comma; put quotes around that, "
                            "or else end the first number with .0",
                        )


def list_texts(source: Source, columns: Sequence[Column], sheet: str | None) -> dict[str, str]:
    """The text of a file or a DataFrame, or of each sheet of a workbook that could be the list."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return list_texts(file, columns, sheet)
    if not isinstance(sheet, str | None):
        raise TypeError(f"sheet must be a sheet's name, not {show(sheet)}")
    if not hasattr(source, "read") and not hasattr(source, "itertuples"):
        raise TypeError(f"expected a path, an open file or a DataFrame, not {show(source)}")
    try:
        content = "" if hasattr(source, "itertuples") else source.read(cells.MAX_CHARACTERS + 1)
        if isinstance(content, bytes) and content.startswith((cells.ZIP, cells.OLD_OFFICE)):
            from .workbook import sheet_texts

            least = max(1, sum(column.required for column in columns))
            content += source.read(10 * cells.MAX_CHARACTERS)  # pictures, which go unread
            return sheet_texts(content, sheet, lambda text: headings_in(text, columns)[0] >= least)
        if sheet is not None:
            raise ValueError(f"{setting('sheet', 'sheet=')} is for a workbook, and this is none")
        if hasattr(source, "itertuples"):
            from .workbook import frame_text

            return {"": frame_text(source)}
        return {"": cells.text_of(content)}
    except UnicodeError:
        raise ValueError(cells.NOT_UTF8) from None


def list_text(source: Source, columns: Sequence[Column], sheet: str | None) -> tuple[str, str]:
    """The name of its sheet, if any, and the text."""
    first, *others = (texts := list_texts(source, columns, sheet)).items()
    if others:
        raise ValueError(
            f"the sheets {show(list(texts))} could each be the list; "
            f"name one with {setting('sheet', 'sheet=')}"
        )
    return first


def headings_in(text: str, columns: Sequence[Column]) -> tuple[float, int, list[str], str]:
    """The first row that names the most columns: how many, its line, cells and delimiter."""
    return cells.best_row(text[: cells.TOP_CHARACTERS], ",;\t| ", partial(_named, columns))


def read_table(text: str, columns: Sequence[Column]) -> Table:
    named, line, headings, delimiter = headings_in(text, columns)
    if not named:
        wanted = ", ".join(column.chosen or column.name for column in columns)
        options = " and ".join(column.option for column in columns[:2] if column.option)
        raise ValueError(
            f"line 1: found no headings such as {wanted}; add a row of them"
            + (options and f", or name your own with {options}")
        )
    table = Table(line, headings, _place_columns(line, headings, columns), delimiter)
    _skip_top(table, text, columns)
    for line, found in cells.rows_of(text, delimiter, table.line):
        if any(found[len(headings) :]):
            raise ValueError(
                f"line {line} has more cells than there are headings; "
                f"put quotes around a cell that has {delimiter!r} in it"
            )
        if line > table.line and "".join(found).strip("-:=`"):  # a rule across the page is empty
            table.rows.append(Row(table, line, found))
    if not table.rows:
        raise ValueError(f"there are no rows under the headings on line {table.line}")
    return table


def _skip_top(table: Table, text: str, columns: Sequence[Column]) -> None:
    """Titles and comments stand above the headings; but so may rows, after sorting."""
    top = cells.rows_of(text[: cells.TOP_CHARACTERS], table.delimiter, strict=False)
    wide, is_under_headings = len(table.places), False
    for line, found in takewhile(lambda row: row[0] < table.line, top):
        used = [found[place] for place in table.places.values() if place < len(found)]
        numbers, label = sum(map(is_number, used)), next(filter(None, found), "")
        is_near = wide > 2 or line == table.line - 1
        is_row = (is_near and numbers >= max(1, wide - 1)) or (is_under_headings and numbers)
        if is_row and not re.search(r"(?i)^#|:$|total", label):
            raise ValueError(
                f"line {line} looks like a row of a list, but stands above the headings on line "
                f"{table.line}; move it below them, or start it with # if it is a comment"
            )
        is_under_headings |= _named(columns, found, table.delimiter) > 1
        if label:
            table.skip(line, "above the headings")


def _named(columns: Sequence[Column], found: list[str], delimiter: str) -> float:
    places = places_of(found, columns)
    named = sum(map(bool, places))
    if delimiter == " " and named != len(list(filter(None, found))):
        return 0  # a sentence has the odd heading among its words by chance
    is_comment = found and found[0].startswith("#") and found[0] != "#" and [0] not in places
    return min(named, 0.5) if is_comment else named


def _place_columns(line: int, headings: list[str], columns: Sequence[Column]) -> dict[str, int]:
    places = {}
    for column, found in zip(columns, places_of(headings, columns), strict=True):
        hint = column.option and f", or name the column with {column.option}"
        if len(found) > 1:
            rivals = " and ".join(f"{place + 1} ({show(headings[place])})" for place in found[:2])
            raise ValueError(
                f"line {line}: columns {rivals} could each be the {column.name}; rename one{hint}"
            )
        if found:
            places[column.name] = found[0]
        elif column.chosen or column.required:
            raise ValueError(
                f"line {line}: no column is headed {show(column.chosen or column.name)} "
                f"among {show(headings)}; rename one{hint}"
            )
    return places


def places_of(headings: list[str], columns: Sequence[Column]) -> list[list[int]]:
    """For each column, the places of the headings that could stand for it."""
    keys = list(map(words_of, headings))
    taken = {words_of(column.chosen) for column in columns if column.chosen}
    usual = [
        "" if key in taken else words_of(heading.partition("(")[0]).removeprefix("card ")
        for key, heading in zip(keys, headings, strict=True)
    ]
    return [
        [place for place, key in enumerate(usual) if key in column.words]
        if column.chosen is None
        else [place for place, key in enumerate(keys) if key and key == words_of(column.chosen)]
        for column in columns
    ]


@lru_cache(1024)
def words_of(label: str) -> str:
    """A label without its letter case and punctuation; CardName has two words."""
    spaced = re.sub("(?i)^card(?=[a-z]{3})", "card ", unicodedata.normalize("NFKC", label.strip()))
    return " ".join(re.findall(r"[^\W_]+|[#%]", spaced.casefold()))
