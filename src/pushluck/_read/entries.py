"""Which rows of a table are its cards or symbols, and why each of the others is skipped."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from .._common.checks import show
from .._draw.cards import builtin_card
from .numbers import is_number
from .table import ABOVE, Row, Table
from .totals import AVERAGES, Totals, names_a_total

TOTAL, TITLE, HEADINGS = "a total", "a title", "the headings again"
_NOTE = re.compile(
    r"(?i)[#*] |//|(notes?|source|version|total[\w ]*) ?:|(exported|generated|(last )?updated) "
)
_HAS_CELLS = re.compile(r"[,;\t|] *[-+]?\d|\d *[;\t|]|\d +\d|^\d+[x×]? ")


def is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and builtin_card(text) is None


def entries(table: Table, name: str, worth: str, is_known: Callable[[str], bool]) -> Iterator[Row]:
    """`name` and `worth` are columns, beside "count". A known name is never skipped."""
    totals, top, reason, may_have_titles = Totals(table, name, worth), table.line, "", True
    tops: dict[str, int] = {}  # for each name, the line of the headings that it first stood under
    for row, below in zip_longest(table.rows, table.rows[1:]):
        text, first = row.text(name), next(filter(None, row.cells))
        label = text if is_name(text) else first if is_name(first) else ""
        if is_known(text):
            reason = ""
        elif reason != TOTAL or label.lower() not in AVERAGES:  # which go with the total above
            reason = "" if names_a_total(label) else _aside(row, below, name, may_have_titles)
            if not reason and (label or not text) and totals.includes(row, label, below is None):
                reason = TOTAL
        if reason:
            table.skipped[row.line] = reason
            top = row.line if reason == HEADINGS else top
            if reason in (TOTAL, TITLE):
                totals.section.clear()
            continue
        if text and tops.get(text, top) != top and "count" in table.places:
            raise row.error(name, "is under the headings above too; keep one list in a file")
        if not tops:  # a list has titles only if it opens with one
            may_have_titles = TITLE in table.skipped.values()
        yield row
        totals.add(row, is_new_name=text not in tops)
        tops.setdefault(text, top)
    totals.check()


def _aside(row: Row, below: Row | None, name: str, may_have_titles: bool) -> str:
    """What a row is, if it is a title, a note or the like; or else ""."""
    table, (first, *others) = row.table, filter(None, row.cells)
    if _is_headings(row):
        return HEADINGS
    if re.match(r"#\D|//", first) and (others or _HAS_CELLS.search(first)):
        raise ValueError(f"line {row.line} may be commented out; delete it, or its {first[0]}")
    if not others and _NOTE.match(first):
        return "a note"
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
    headings = row.table.headings
    return all(row.cell(at).lower() == headings[at].lower() for at in row.table.places.values())
