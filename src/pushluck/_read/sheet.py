"""Reads a table as a spreadsheet saves it, and finds its columns by their headings."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TextIO

from .._common.checks import show
from .._common.limits import TooLargeError

Source = str | os.PathLike[str] | TextIO

MAX_CHARACTERS = 20_000_000
HEADING_ROWS, HEADING_CHARACTERS = 100, 100_000  # how far down the headings may be
COUNT_WORDS = (
    *("count", "counts", "qty", "quantity", "copies", "duplication", "frequency"),
    *(f"{number} of {what}" for number in ("number", "no", "#") for what in ("cards", "copies")),
)
TOTAL_LABEL = re.compile(
    r"(?i)((.* |sub-?)?totals?( (cards|copies|count|qty|spaces|symbols|\(.*\)))?|deck size):?"
)
SUM_LABELS = ("", "sum", "all", "summe", "gesamt")  # of a total only if the row adds up
_DELIMITERS = ",;\t| "  # a space comes last, so that a title loses a tie with the headings
_NUMBER = re.compile(
    r"(?P<sign>[+-]?)(?P<whole>\d+|[1-9]\d{0,2}(?P<group>[.,' ])\d{3}(?:(?P=group)\d{3})*)?"
    r"(?:(?!(?P=group))[.,](?P<decimals>\d*))?(?P<power>[eE][+-]?\d\d?)?"
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_CURRENCY = re.compile("[$£€¥]")


class Column(NamedTuple):
    """A column to look for, under one of the lower-case `words`.

    `chosen` is the user's own heading for it, or "" for no such column; `option` says in a
    message how to give that.
    """

    name: str
    words: Collection[str]
    chosen: str | None = None
    required: bool = True
    option: str = ""


class Sheet:
    """The filled rows under the headings. `places` has the index of each column found."""

    def __init__(self, line: int, headings: list[str], places: dict[str, int], delimiter: str):
        self.line, self.headings, self.places, self.delimiter = line, headings, places, delimiter
        self.rows: list[Row] = []

    def __iter__(self) -> Iterator["Row"]:
        return iter(self.rows)

    def heading(self, name: str) -> str:
        return self.headings[self.places[name]]


class Row(NamedTuple):
    sheet: Sheet
    line: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def text(self, name: str) -> str:
        """The cell on one line; empty if there is no such column."""
        place = self.sheet.places.get(name)
        return "" if place is None else " ".join(self.cell(place).split())

    def number(self, name: str, *, is_money: bool = False) -> Fraction:
        text = self.text(name)
        bare = _CURRENCY.sub("", text).strip()
        if doubt := _THOUSANDS_OR_DECIMALS.fullmatch(bare):
            # A currency has no three decimals, and commas between cells go with a decimal point.
            if bare != text or doubt[1] == self.sheet.delimiter:
                bare = bare.replace(doubt[1], "")
            elif self.sheet.delimiter != "," or is_money:
                raise self.error(name, "may have a thousands separator; use digits only")
        number = parse_number(bare)
        if number is None:
            raise self.error(name, "is not a number" if text else "is empty")
        return number

    def whole(self, name: str) -> int:
        text = self.text(name)
        if text.isdecimal() and len(text) < 20:
            return int(text)
        number = self.number(name)
        if number.denominator != 1:
            raise self.error(name, "is not a whole number")
        return number.numerator

    def error(self, name: str, fault: str) -> ValueError:
        cell = show(self.text(name)) if self.text(name) else "the cell"
        column = show(self.sheet.heading(name))
        return ValueError(f"line {self.line}, column {column}: {cell} {fault}")


def parse_number(text: str) -> Fraction | None:
    """A number with either decimal mark and any grouping of thousands, or else None."""
    match = _NUMBER.fullmatch(text.replace("−", "-")) if len(text) < 100 else None
    if not match or not (match["whole"] or match["decimals"]):
        return None
    sign, whole, group, decimals, power = match.groups("")
    return Fraction(f"{sign}{whole.replace(group, '') or 0}.{decimals or 0}{power}")


def read_sheet(source: Source, columns: Sequence[Column]) -> Sheet:
    """The table in a UTF-8 file, given by its path or open as text."""
    text = _read_text(source)
    line, headings, delimiter = _find_headings(text[:HEADING_CHARACTERS], columns)
    sheet = Sheet(line, headings, _place_columns(line, headings, columns), delimiter)
    if delimiter != " ":  # the strict reader allows nothing after a closing quote
        text = re.sub(f'(?m)" +(?=[{delimiter}]|$)', '"', text)
    lines = islice(io.StringIO(text), line - 1, None)
    # Unless it is strict, a quote that is left open swallows the rows below in silence.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for found in reader:
            row = Row(sheet, line, cells := [cell.strip() for cell in found])
            if any(cells[len(headings) :]):
                raise ValueError(
                    f"line {line} has more cells than there are headings; "
                    f"put quotes around a cell that has {delimiter!r} in it"
                )
            if any(map(row.cell, sheet.places.values())) and cells[: len(headings)] != headings:
                sheet.rows.append(row)
            line = sheet.line + reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {line}: its quotes or cells are malformed ({error})") from None
    if not sheet.rows:
        raise ValueError(f"there are no rows under the headings on line {sheet.line}")
    return sheet


def _read_text(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        with open(source, encoding="utf-8-sig") as file:
            return _read_text(file)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open text file, not {type(source).__name__}")
    try:
        text = source.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise ValueError("the file is not UTF-8 text; save it as CSV UTF-8") from None
    if not isinstance(text, str):
        raise TypeError("the file must be open as text, not as bytes")
    if "\0" in text:
        raise ValueError("the file has NUL characters, as UTF-16 does; save it as CSV UTF-8")
    if len(text) > MAX_CHARACTERS:
        raise TooLargeError(f"the file is past the limit of {MAX_CHARACTERS:,} characters")
    # An open file or pasted text may still have its byte-order mark and its own line ends.
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))


def _find_headings(top: str, columns: Sequence[Column]) -> tuple[int, list[str], str]:
    """The first row that names the most columns: its line, its cells, and their delimiter."""
    most, best = 0, None
    for delimiter in _DELIMITERS:
        reader, line = csv.reader(io.StringIO(top), delimiter=delimiter, skipinitialspace=True), 1
        with suppress(csv.Error):
            for cells in islice(reader, HEADING_ROWS):
                named = sum(map(bool, _candidates(cells, columns)))
                # A sentence has the odd heading among its words by chance.
                if named > most and (delimiter != " " or named == len(list(filter(None, cells)))):
                    most, best = named, (line, [cell.strip() for cell in cells], delimiter)
                line = reader.line_num + 1
    if best is None:
        wanted = ", ".join(column.chosen or column.name for column in columns)
        options = " and ".join(column.option for column in columns[:2] if column.option)
        raise ValueError(
            f"line 1: found no headings such as {wanted}; add a row of them"
            + (options and f", or name your own with {options}")
        )
    return best


def _place_columns(line: int, headings: list[str], columns: Sequence[Column]) -> dict[str, int]:
    places = {}
    for column, found in zip(columns, _candidates(headings, columns), strict=True):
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


def _candidates(headings: list[str], columns: Sequence[Column]) -> list[list[int]]:
    """For each column, the places of the headings that could stand for it."""
    keys = [_key(heading) for heading in headings]
    taken = {_key(column.chosen) for column in columns if column.chosen}
    usual = [
        "" if key in taken else _key(heading.partition("(")[0]).removeprefix("card ")
        for key, heading in zip(keys, headings, strict=True)
    ]
    return [
        [place for place, key in enumerate(usual) if key in column.words]
        if column.chosen is None
        else [place for place, key in enumerate(keys) if key and key == _key(column.chosen)]
        for column in columns
    ]


def _key(heading: str) -> str:
    """A heading without its letter case and punctuation; CardName has two words."""
    spaced = re.sub("(?i)^card(?=[a-z]{3})", "card ", unicodedata.normalize("NFC", heading.strip()))
    return " ".join(re.findall(r"[^\W_]+|[#%]", spaced.casefold()))
