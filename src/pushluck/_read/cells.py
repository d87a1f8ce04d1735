"""The one tokenizer, from text to cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from .numbers import is_number

TOP_ROWS, TOP_CHARACTERS = 100, 100_000  # how far down the headings may be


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
            yield line, [cell.strip() for cell in cells]
            line = first + reader.line_num
    except csv.Error as error:
        where = f"line {line}: " * ("\n" in text)
        raise ValueError(f"{where}its quotes or cells are malformed ({error})") from None


def best_row(
    text: str, delimiters: str, fit: Callable[[list[str], str], float]
) -> tuple[float, int, list[str], str]:
    """The fit, line and cells of the first row near the top that fits best, and its delimiter."""
    found: list[tuple[float, int, list[str], str]] = [(0, 1, [], delimiters[0])]
    for delimiter in delimiters:
        with suppress(ValueError):
            top = islice(rows_of(text[:TOP_CHARACTERS], delimiter, strict=False), TOP_ROWS)
            found.extend((fit(cells, delimiter), line, cells, delimiter) for line, cells in top)
    # Spaces lose a tie, as a title may be made of the words of headings.
    return max(found, key=lambda row: (row[0], row[3] != " ", -row[1], len(row[2]) > 1))


def delimiter_of(line: str) -> str:
    """The mark that leaves the most numbers between it, or else a space."""
    unquoted = re.sub(r'"[^"]*"', "", line)
    marks = "".join(mark for mark in ";\t," if mark in unquoted) or " "
    if len(marks) == 1:
        return marks
    return best_row(line, marks, lambda cells, _: 1 + sum(map(is_number, cells)))[3]


def split_row(line: str, delimiter: str) -> list[str]:
    return next(rows_of(line, delimiter), (1, []))[1]
