"""From bytes to text, and the one tokenizer, from text to cells."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from .._common.limits import TooLargeError
from .numbers import is_number

MAX_CHARACTERS, MAX_LINE, BLOCK_BYTES = 20_000_000, 1_000_000, 16384
TOP_ROWS, TOP_CHARACTERS = 100, 100_000  # how far down the headings may be
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how the files of workbooks begin
NOT_UTF8 = "the file is not UTF-8 text; save it as CSV UTF-8"


def text_of(content: str | bytes) -> str:
    """A whole file's text, which may still have its byte-order mark and its own line ends."""
    if len(content) > MAX_CHARACTERS:
        raise TooLargeError(f"the file is past the limit of {MAX_CHARACTERS:,} characters")
    text = content if isinstance(content, str) else content.decode()
    if "\0" in text:  # as UTF-16 has
        raise UnicodeError
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))


def blocks_of_lines(file: io.BufferedReader) -> Iterator[list[str]]:
    """The whole lines that each read brings. It takes what a pipe has, and waits for no more."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), True)
    number, rest, block = 1, "", b"to come"
    if file.peek(4).startswith((ZIP, OLD_OFFICE)):
        raise ValueError("the file is a workbook; save it as CSV UTF-8, or give a list to --deck")
    while block:
        block = file.read1(BLOCK_BYTES)
        try:
            lines = (rest + decoder.decode(block, final=not block)).split("\n")
            if b"\0" in block:
                raise UnicodeError
        except UnicodeError:
            raise ValueError(NOT_UTF8) from None
        if len(lines[0]) > MAX_LINE:  # the others are shorter than a block
            raise ValueError(f"line {number} is past the limit of {MAX_LINE:,} characters")
        rest = lines.pop() if block else ""
        yield lines
        number += len(lines)


def rows_of(
    text: str, delimiter: str, first: int = 1, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Each row's line and cells, from line `first` on.

    Unless it is strict, a quote that is left open swallows the rows below in silence.
    """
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
            for line, cells in islice(rows_of(text, delimiter, strict=False), TOP_ROWS):
                found.append((fit(cells, delimiter), line, cells, delimiter))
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
