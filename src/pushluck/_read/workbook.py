"""A workbook's sheets and a DataFrame, as the text that a spreadsheet would save of them."""

import io
import re
import warnings
from collections.abc import Callable, Iterable
from contextlib import closing
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from .._common.checks import show
from .._common.limits import TooLargeError
from .._common.settings import setting
from .cells import MAX_CHARACTERS, OLD_OFFICE, text_of
from .numbers import unmistakable

MAX_UNPACKED, MAX_CELLS = 50_000_000, 2_000_000
_OTHER_KINDS = {"xl/workbook.bin": "an .xlsb", "content.xml": "an .ods", "Index/": "a Numbers"}
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row r="(\d+)"[^<>]* hidden="[1t]')
_SHOWN_SIGN = re.compile(r'["\\]?([+x×])')  # a format that shows 4 as the card +4


def frame_text(frame: Any) -> str:
    """An index is a column if it has a name, or holds names."""
    labels = [None if type(label) is int else label for label in frame.columns.tolist()]
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    index = frame.index.to_frame()
    if any(frame.index.names) or frame.index.inferred_type == "string":
        labels[:0] = [name or "name" for name in frame.index.names]
        rows = [[*names, *row] for names, row in zip(index.to_numpy().tolist(), rows, strict=True)]
    return text_of("".join(map(_line, [labels, *rows])))


def sheet_texts(data: bytes, wanted: str | None, is_list: Callable[[str], bool]) -> dict[str, str]:
    """The sheet of that name, or else the visible sheets that could be the list."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which go unread
            found = _read_sheets(data, wanted)
    except ImportError:
        raise ValueError("a workbook needs openpyxl: pip install 'pushluck[excel]'") from None
    except Exception as error:  # a damaged file can fail anywhere in the library
        if isinstance(error, MemoryError | TooLargeError | _Refused):
            raise
        raise ValueError("the workbook is damaged; save it again, as .xlsx or CSV UTF-8") from error
    texts = {name: text for name, (text, _) in found.items() if text.strip()}
    texts = {name: text for name, text in texts.items() if is_list(text)} or texts
    for name in texts if len(texts) == 1 else ():
        for line in found[name][1]:
            raise ValueError(
                f"line {line} of the sheet {show(name)} is hidden, so it may or may not "
                "belong to the list; show the row, or delete it"
            )
    return texts or {"": ""}


class _Refused(ValueError):
    """Ours, as against the library's."""


def _read_sheets(data: bytes, wanted: str | None) -> dict[str, tuple[str, list[int]]]:
    """Each sheet's text, and its filled rows that are hidden."""
    archive = _xlsx_archive(data)
    from openpyxl import load_workbook

    # A program that writes formulas saves no values for them, or saves 0 and asks for this.
    unknown = (None, 0) if b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml") else (None,)
    saved, typed = (load_workbook(io.BytesIO(data), True, data_only=only) for only in (True, False))
    found, size, cells = {}, 0, 0
    with closing(saved), closing(typed):
        names = [sheet.title for sheet in saved if sheet.sheet_state == "visible"]
        if wanted is not None:
            names = [sheet.title for sheet in saved if sheet.title.lower() == wanted.lower()]
        if not names:
            raise _Refused(f"no sheet is named {show(wanted)} among {show(saved.sheetnames)}")
        for name in names:
            lines = []
            saved[name].reset_dimensions()  # some programs state a wrong size
            typed[name].reset_dimensions()
            for row, formulas in zip(saved[name].rows, typed[name].rows, strict=True):
                values = (_value(*pair, unknown) for pair in zip(row, formulas, strict=True))
                size, cells = size + sum(len(str(c.value or "")) for c in row), cells + len(row) + 1
                if size > MAX_CHARACTERS or cells > MAX_CELLS:
                    raise TooLargeError(
                        f"the workbook is past the limit of {MAX_CELLS:,} cells or "
                        f"{MAX_CHARACTERS:,} characters; name the list's sheet with "
                        f"{setting('sheet', 'sheet=')}, or save it alone"
                    )
                lines.append(_line(values))
            hidden = map(int, _HIDDEN_ROW.findall(archive.read(saved[name]._worksheet_path)))
            found[name] = text_of("".join(lines)), [at for at in hidden if lines[at - 1].strip()]
    return found


def _xlsx_archive(data: bytes) -> ZipFile:
    kind = "an .xls or password-protected"
    if not data.startswith(OLD_OFFICE):
        archive = ZipFile(io.BytesIO(data))
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise TooLargeError(f"the workbook unpacks past the limit of {MAX_UNPACKED:,} bytes")
        if "xl/workbook.xml" in archive.namelist():
            return archive
        listed = "\n".join(archive.namelist())
        kind = next((kind for part, kind in _OTHER_KINDS.items() if part in listed), "a zip, no")
    raise _Refused(f"the file is {kind} workbook; save it as a plain .xlsx, or as CSV UTF-8")


def _value(cell: Any, formula: Any, unknown: tuple[int | None, ...]) -> object:
    if formula.data_type == "f" and cell.data_type == "n" and cell.value in unknown:
        return "=formula"
    is_count = type(cell.value) is int and cell.value >= 0
    sign = _SHOWN_SIGN.match(cell.number_format) if is_count else None
    return f"{sign[1]}{cell.value}" if sign else cell.value


def _line(values: Iterable[object]) -> str:
    """One line for a row, so that lines are numbered as the sheet's rows are."""
    cells = []
    for value in values:
        is_number = isinstance(value, float | Decimal)
        text = unmistakable(f"{value:.15g}") if is_number else " ".join(str(value).split())
        quoted = '"' + text.replace('"', '""') + '"' if '"' in text else text
        cells.append("" if value is None else quoted)
    return "\t".join(cells).rstrip("\t") + "\t\n"  # so that a lone column is not split at commas
