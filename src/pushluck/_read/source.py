"""A file, a workbook or a DataFrame, as the text that a spreadsheet would save of it."""

import codecs
import io
import os
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import IO, Any

from .._common.limits import TooLargeError
from .numbers import unmistakable

Source = str | os.PathLike[str] | IO[Any] | Any  # or a DataFrame

MAX_CHARACTERS, MAX_LINE, BLOCK_BYTES = 20_000_000, 1_000_000, 16384
MAX_UNPACKED, MAX_CELLS = 50_000_000, 2_000_000
_WORKBOOKS = _ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how their files begin
_KINDS = {b"xl/workbook.bin": "an .xlsb", b"content.xml": "an .ods", b"Index/": "a Numbers"}
_NOT_UTF8 = "the file is not UTF-8 text; save it as CSV UTF-8"


def texts_of(source: Source, sheet: str | None) -> dict[str, str]:
    """Each sheet's name and text: the one named, or all that show. Other tables are named ""."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return texts_of(file, sheet)
    if hasattr(source, "itertuples"):
        return {"": _tidied("".join(map(_line, _frame_rows(source))))}
    if not hasattr(source, "read"):
        raise TypeError(
            f"expected a path, an open file or a DataFrame, not {type(source).__name__}"
        )
    try:
        content = source.read(MAX_CHARACTERS + 1)
        if isinstance(content, bytes) and content.startswith(_WORKBOOKS):
            return _sheet_texts(content + source.read(10 * MAX_CHARACTERS), sheet)  # with pictures
        return {"": _tidied(content)}
    except UnicodeError:
        raise ValueError(_NOT_UTF8) from None


def blocks_of_lines(file: io.BufferedReader) -> Iterator[list[str]]:
    """The whole lines that each read brings. It takes what a pipe has, and waits for no more."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), True)
    number, rest, block = 1, "", b"to come"
    if file.peek(4).startswith(_WORKBOOKS):
        raise ValueError("the file is a workbook; save it as CSV UTF-8, or give a list to --deck")
    while block:
        block = file.read1(BLOCK_BYTES)
        try:  # UTF-16 without its mark decodes, but for its NULs
            text = decoder.decode(block.replace(b"\0", b"\xff"), final=not block)
        except UnicodeError:
            raise ValueError(_NOT_UTF8) from None
        lines = (rest + text).split("\n")
        if len(lines[0]) > MAX_LINE:  # the others are shorter than a block
            raise ValueError(f"line {number} is past the limit of {MAX_LINE:,} characters")
        rest = lines.pop() if block else ""
        yield lines
        number += len(lines)


def _tidied(content: str | bytes) -> str:
    if len(content) > MAX_CHARACTERS:
        raise TooLargeError(f"the file is past the limit of {MAX_CHARACTERS:,} characters")
    text = content if isinstance(content, str) else content.decode()
    if "\0" in text:
        raise ValueError("the file has NUL characters, as UTF-16 does; save it as CSV UTF-8")
    return unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text.removeprefix("\ufeff")))


def _frame_rows(frame: Any) -> list[list[object]]:
    """An index is a column if it has a name, or holds names."""
    if any(frame.index.names) or frame.index.inferred_type == "string":
        names = [name or "name" for name in frame.index.names]
        frame = frame.reset_index(names=names, drop=set(names) <= set(frame.columns))
    elif frame.index.inferred_type.startswith("mixed"):  # as after frame.loc["Total"] = ...
        frame = frame.rename(lambda label: label if type(label) is str else "").reset_index(
            names=" "
        )
    labels = [None if type(label) is int else label for label in frame.columns.tolist()]
    return [labels, *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]


def _sheet_texts(data: bytes, sheet: str | None) -> dict[str, str]:
    if b"xl/workbook.xml" not in data:
        kind = next((kind for part, kind in _KINDS.items() if part in data), "a zip, and no")
        kind = "an .xls or password-protected" if data.startswith(_OLD_OFFICE) else kind
        raise ValueError(f"the file is {kind} workbook; save it as a plain .xlsx, or as CSV UTF-8")
    sheets: dict[str, list[str]] = {}
    size = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which go unread
            for name, values in _workbook_rows(data, sheet):
                sheets.setdefault(name, []).append(line := _line(values))
                size += 1 + len(values) + len(line) * MAX_CELLS // MAX_CHARACTERS
                if size > MAX_CELLS:
                    raise TooLargeError(f"it is past the limit of {MAX_CELLS:,} cells")
    except ImportError:
        raise ValueError("a workbook needs openpyxl: pip install 'pushluck[excel]'") from None
    except (MemoryError, TooLargeError) as error:
        raise TooLargeError(f"the workbook is too large ({error}); save the list alone") from None
    except Exception as error:  # a damaged file can fail anywhere in the library
        raise ValueError("the workbook is damaged; save it again, as .xlsx or CSV UTF-8") from error
    return {name: _tidied("".join(lines[1:])) for name, lines in sheets.items()}


def _workbook_rows(data: bytes, sheet: str | None) -> Iterator[tuple[str, list[object]]]:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.filelist if ".xml" in part.filename) > MAX_UNPACKED:
        raise TooLargeError(f"it unpacks past the limit of {MAX_UNPACKED:,} bytes")
    # A program that writes formulas saves no values for them, or saves 0 and asks for this.
    unknown = (None, 0) if b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml") else (None,)
    books = (load_workbook(io.BytesIO(data), True, data_only=only) for only in (True, False))
    for saved, typed in zip(*books, strict=True):
        yield saved.title, []  # so that even a sheet that goes unread is named
        if saved.title.lower() == sheet.lower() if sheet else saved.sheet_state == "visible":
            saved.reset_dimensions()  # some programs state a wrong size
            typed.reset_dimensions()
            for cells in zip(saved.rows, typed.rows, strict=True):
                yield saved.title, [_shown(*pair, unknown) for pair in zip(*cells, strict=True)]


def _shown(cell: Any, formula: Any, unknown: tuple[int | None, ...]) -> object:
    if formula.data_type == "f" and cell.data_type == "n" and cell.value in unknown:
        return "=formula"
    if type(cell.value) not in (int, float) or cell.value < 0:
        return cell.value
    if "%" in cell.number_format:
        return f"{100 * cell.value:g}%"
    sign = re.search(r'^["\\]?([+x×])|([€£¥]|(?<!\[)\$)', cell.number_format)  # as in +4 or $4
    return (sign[1] or sign[2]) + unmistakable(f"{cell.value:.15g}") if sign else cell.value


def _line(values: Iterable[object]) -> str:
    """One line for a row, so that lines are numbered as the sheet's rows are."""
    cells = []
    for value in values:
        is_number = isinstance(value, float | Decimal)
        text = unmistakable(f"{value:.15g}") if is_number else " ".join(str(value).split())
        quoted = '"' + text.replace('"', '""') + '"' if '"' in text else text
        cells.append("" if value is None else quoted)
    return "\t".join(cells).rstrip("\t") + "\t\n"  # so that a lone column is not split at commas
