"""The one tokenizer, from text to cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .numbers import is_number

TOP_ROWS, TOP_CHARACTERS = 100, 100_000  # how far down the headings may be


class BestRow(NamedTuple):
    fit: float
    line: int
    cells: list[str]
    delimiter: str


def rows_of(
    text: str, delimiter: str, first: int = 1, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and cells. Unless strict, an open quote swallows the rows below it."""
    if delimiter != " " and '" ' in text:  # the csv module allows nothing after a closing quote
        text = re.sub(f'(?m)" +(?=[{delimiter}]|$)', '"', text)
    lines, line = islice(io.StringIO(text), first - 1, None), first
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            yield line, list(map(str.strip, cells))
            line = first + reader.line_num
    except csv.Error as error:
        where = f"line {line}: " * ("\n" in text)
        raise ValueError(f"{where}its quotes or cells are malformed ({error})") from None


def best_row(text: str, delimiters: str, fit: Callable[[list[str], str], float]) -> BestRow:
    """The first row near the top that fits best."""
    found, text = [BestRow(0, 1, [], delimiters[0])], text[:TOP_CHARACTERS]
    for mark in (delimiters[0], *filter(text.__contains__, delimiters[1:])):
        with suppress(ValueError):
            top = islice(rows_of(text, mark, strict=False), TOP_ROWS)
            found.extend(BestRow(fit(cells, mark), line, cells, mark) for line, cells in top)
    # Spaces lose a tie, as a title may be made of the words of headings.
    return max(
        found, key=lambda row: (row.fit, row.delimiter != " ", -row.line, len(row.cells) > 1)
    )


def delimiter_of(line: str) -> str:
    """The mark that leaves the most numbers between it, or else a space."""
    unquoted = re.sub(r'"[^"]*"', "", line)
    marks = "".join(mark for mark in ";\t," if mark in unquoted) or " "
    if len(marks) == 1:
        return marks
    return best_row(line, marks, lambda cells, _: 1 + sum(map(is_number, cells))).delimiter


def split_row(line: str, delimiter: str) -> list[str]:
    return next(rows_of(line, delimiter), (1, []))[1]
