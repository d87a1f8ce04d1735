"""Which rows of a table are its cards or symbols, and why each of the others is skipped."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from .._common.checks import show
from .._draw.cards import builtin_card
from .numbers import is_number
from .table import ABOVE, Row, Table
from .totals import AVERAGES, Totals, names_a_total

TOTAL, TITLE, NOTE, HEADINGS = "a total", "a title", "a note", "the headings again"
_NOTE = re.compile(
    r"(?i)[#*] |//|©|\(c\) |(notes?|source|version|to ?do|total[\w ]*) ?:|(exported|generated|"
    r"(last )?updated|(made|created|designed|printed|playtested) (by|on)) "
)
_PROSE = re.compile(r"(?=\S+ \S+ ).* (?!(of|the|and|in|an?) )[a-z]")  # unlike Lord of the Deep
_HAS_CELLS = re.compile(r"[,;\t|] *[-+]?\d|\d *[;\t|]|\d +\d|^\d+[x×]? ")


def is_name(text: str) -> bool:
    return not text.isdecimal() and any(map(str.isalpha, text)) and builtin_card(text) is None


def entries(table: Table, name: str, worth: str, is_known: Callable[[str], bool]) -> Iterator[Row]:
    """`name` and `worth` are columns, beside "count". A known name is never skipped."""
    totals, top, reason, may_have_titles = Totals(table, name, worth), table.line, "", True
    tops: dict[str, int] = {}  # for each name, the line of the headings that it first stood under
    last = next((row for row in reversed(table.rows) if _is_filled(row)), table.rows[-1])
    for row, below in zip_longest(table.rows, table.rows[1:]):
        text, first = row.text(name), row.cells[0] or next(filter(None, row.cells))
        label = text if is_name(text) else first if first != text and is_name(first) else ""
        if is_known(text):
            reason = ""
        elif row.line > last.line and _is_footer(row, last, first):
            reason = NOTE
        elif reason != TOTAL or label.lower() not in AVERAGES:  # which go with the total above
            is_odd = first[0] in "#/" or not _is_filled(row) or _is_headings(row)
            is_aside = is_odd and not names_a_total(label)
            reason = _aside(row, below, name, may_have_titles) if is_aside else ""
            if not reason and (label or not text):
                reason = TOTAL * totals.includes(row, label, row.line >= last.line)
        if reason:
            table.skipped[row.line] = reason
            top = row.line if reason == HEADINGS else top
            if reason in (TOTAL, TITLE):
                totals.start_section()
            continue
        if text and tops.get(text, top) != top and "count" in table.places:
            raise row.error(name, "is under the headings above too; keep one list in a file")
        if not tops:  # a list has titles only if it opens with one
            may_have_titles = TITLE in table.skipped.values()
        yield row
        totals.add(row, is_new_name=text not in tops)
        tops.setdefault(text, top)
    totals.check()


def _is_filled(row: Row) -> bool:
    """Whether it has two cells or more, and one of them is in use."""
    if all(row.cells) and len(row.cells) == len(row.table.headings) > 1:  # as most are
        return True
    return sum(map(bool, row.cells)) > 1 and any(map(row.cell, row.table.places.values()))


def _is_footer(row: Row, last: Row, text: str) -> bool:
    """A sentence under the list, which a total, an empty row or a full stop sets apart."""
    table, end = row.table, last.line + "".join(last.cells).count("\n")
    is_apart = row.line > end + 1 or text.endswith(".") or table.skipped.get(last.line) == TOTAL
    is_prose = _PROSE.match(text) and not _HAS_CELLS.search(text)
    return bool(is_apart and is_prose) and len(table.places) > 1


def _aside(row: Row, below: Row | None, name: str, may_have_titles: bool) -> str:
    """What a row is, if it is a title, a note or the like; or else ""."""
    table, (first, *others) = row.table, filter(None, row.cells)
    if _is_headings(row):
        return HEADINGS
    if re.match(r"#\D|//", first) and (others or _HAS_CELLS.search(first)):
        raise ValueError(f"line {row.line} may be commented out; delete it, or its {first[0]}")
    if not others and _NOTE.match(first):
        return NOTE
    if not others and len(table.places) > 1 and not is_number(first):
        if _HAS_CELLS.search(first):
            way = f"split its cells with {table.delimiter!r}, as in the other rows"
            raise ValueError(f"line {row.line}: {show(first)} is all in one cell; {way}")
        if "sideboard" in first.lower():
            raise ValueError(f"line {row.line}: delete the sideboard, or its title if it is played")
        if is_name(first) and below and _has_a_title(below, name, may_have_titles):
            return TITLE
        if is_name(row.text(name)) and "count" in table.places:
            raise row.error("count", f"is empty; fill it in, or start {show(first)} with '# '")
    return "" if any(map(row.cell, table.places.values())) else "empty in those columns"


def _has_a_title(row: Row, name: str, may_have_titles: bool) -> bool:
    """Whether a name alone above this row is a title, and no card that lost its count."""
    if _is_headings(row):
        return ABOVE in row.table.skipped.values()
    return may_have_titles and bool(row.text("count")) and not names_a_total(row.text(name))


def _is_headings(row: Row) -> bool:
    for place in row.table.places.values():
        if row.cell(place).lower() != row.table.headings[place].lower():
            return False
    return True
