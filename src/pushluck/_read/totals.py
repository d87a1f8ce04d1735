"""Which rows of a table are its entries, and which are titles and totals."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import zip_longest
from operator import add, sub
from typing import NamedTuple

from .._common.checks import show
from .._draw.cards import builtin_card
from .numbers import is_number
from .table import Row, Table, words_of

TOTAL_WORDS = {
    *("total", "totals", "subtotal", "subtotals", "sub-total", "sum", "totale", "totali", "totaal"),
    *("totalt", "totaux", "somme", "suma", "summa", "summe", "gesamt", "gesamtsumme", "insgesamt"),
    *(
        "razem",
        "celkem",
        "toplam",
        "yhteensä",
        "összesen",
        "итого",
        "всего",
        "合计",
        "合計",
        "합계",
    ),
}
_PLAIN_WORDS = TOTAL_WORDS | {
    *("all", "grand", "sub", "overall", "whole", "of", "in", "for", "the", "no", "number", "#"),
    *("deck", "size", "card", "cards", "copies", "count", "qty", "quantity", "points", "value"),
    *("spaces", "symbols", "prizes"),
}
_AVERAGES = ("average", "avg", "mean", "median")
_FOOTNOTE = re.compile(r"(?i)(notes?|source|version) ?:|(exported|generated|(last )?updated) ")
_OTHER_MARKS = re.compile(r"[,;\t|]\s*[-+]?\d|\d\s*[;\t|]|\d +\d|^\d+[x×]? ")


class _Sums(NamedTuple):
    """What a spreadsheet could make of some rows."""

    rows: int = 0
    copies: int | Fraction = 0
    once: int | Fraction = 0  # where a ladder repeats its symbol's count
    worth: int | Fraction = 0
    worth_of_copies: int | Fraction = 0


def is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and builtin_card(text) is None


def names_a_total(label: str) -> bool:
    """Whether a label could be nothing else, as with "Total number of cards"."""
    words = words_of(label.partition("(")[0]).split()
    has_total = words == ["deck", "size"] or not TOTAL_WORDS.isdisjoint(words)
    return has_total and _PLAIN_WORDS.issuperset(words)


def entries(table: Table, name: str, worth: str, is_known: Callable[[str], bool]) -> Iterator[Row]:
    """The rows that are no titles or totals. `name` and `worth` are columns, beside "count"."""
    sums = start = _Sums()
    totals: list[Row] = []  # those that may yet be of the whole list
    names: set[str] = set()
    has_titles, reason = False, ""
    for row, below in zip_longest(table.rows, table.rows[1:]):
        text, first = row.text(name), next(filter(None, row.cells))
        label = text if is_name(text) else first if is_name(first) else ""
        spans = sums, _Sums(*map(sub, sums, start))
        if is_known(text):
            reason = ""
        elif names_a_total(label) or (reason == "a total" and label.lower() in _AVERAGES):
            reason = "a total"
            if label.lower() not in _AVERAGES and not _agrees(row, worth, spans[1]):
                totals += [] if _agrees(row, worth, sums) else [row]
        elif reason := _why_no_entry(row, below, name, has_titles or not sums.rows):
            has_titles |= reason == "a title"
        elif (label or not text) and _is_total(row, name, worth, label, spans, below is None):
            reason = "a total"
        if reason:
            table.skip(row.line, reason)
            start = sums if reason in ("a total", "a title") else start
            continue
        yield row
        copies, value = _peek(row, "count") or 0, _peek(row, worth) or 0
        once = copies * (name == "card" or text not in names)
        sums = _Sums(*map(add, sums, (1, copies, once, value, value * copies)))
        names.add(text)
    for row in (row for row in totals if not _agrees(row, worth, sums)):
        column, found = ("count", sums.once) if "count" in table.places else (worth, sums.worth)
        blanks = "; give any blanks a row" * (name == "symbol")
        raise row.error(column, f"is a total, but the {name}s add up to {found}{blanks}")


def _why_no_entry(row: Row, below: Row | None, name: str, may_be_title: bool) -> str:
    table, (first, *others) = row.table, filter(None, row.cells)
    if _is_headings(row):
        return "the headings again"
    if not others and _FOOTNOTE.match(first):
        return "a note"
    if first.startswith(("# ", "//")):
        if others or _OTHER_MARKS.search(first):
            raise ValueError(f"line {row.line} may be commented out; delete it, or its {first[0]}")
        return "a comment"
    if not others and not is_number(first) and len(table.places) > 1:
        if _OTHER_MARKS.search(first):
            raise ValueError(
                f"line {row.line}: {show(first)} is all in one cell; "
                f"split its cells with {table.delimiter!r}, as in the other rows"
            )
        if below and below.text("count") and "sideboard" not in first.lower():
            is_over_entry = may_be_title and not names_a_total(below.text(name))
            if "above the headings" in table.skipped if _is_headings(below) else is_over_entry:
                return "a title"
    return "" if any(map(row.cell, table.places.values())) else "empty in those columns"


def _is_headings(row: Row) -> bool:
    places, headings = row.table.places.values(), row.table.headings
    return all(row.cell(place).lower() == headings[place].lower() for place in places)


def _is_total(
    row: Row, name: str, worth: str, label: str, spans: tuple[_Sums, ...], is_last: bool
) -> bool:
    """For a label that may be a name. It is a total if all its numbers agree; if some, a doubt."""
    words = words_of(label).split()
    has_total = not TOTAL_WORDS.isdisjoint(words)
    if not has_total and not is_last:
        return False
    copies, value = _peek(row, "count"), _peek(row, worth)
    spans = tuple(
        span for span in spans if span.rows > (words[-1:] != ["total"] or value is not None)
    )
    is_counted = any(copies in (span.copies, span.once) for span in spans)
    is_valued = any(value in (span.worth, span.worth_of_copies) for span in spans)
    agrees = (is_counted and value is None) or (is_valued and (is_counted or copies is None))
    is_likely = has_total and (words[-1] in TOTAL_WORDS or words[1:2] in (["of"], ["for"]))
    if agrees and (is_likely or (is_counted and _PLAIN_WORDS.issuperset(words))):
        return True
    if has_total or (words[1:] and _PLAIN_WORDS.issuperset(words)):
        is_doubt = is_likely or is_counted or is_valued
    else:  # where each card has as many copies as points, 1 and 2 make 3 by nature
        is_bare = worth in row.table.places and value is None and not row.text("need")
        is_doubt = is_counted and (is_bare or (is_valued and not _mirrors(row, worth)))
    if is_doubt or label.lower() in _AVERAGES:
        raise row.error(name, f"may be a {name} or a total; delete the row, or rename the {name}")
    return False


def _mirrors(row: Row, worth: str) -> bool:
    return all(other.text("count") == other.text(worth) for other in row.table.rows)


def _agrees(row: Row, worth: str, sums: _Sums) -> bool:
    if "count" in row.table.places:
        return _peek(row, "count") in (None, sums.copies, sums.once)
    return _peek(row, worth) in (None, sums.worth, sums.rows)


def _peek(row: Row, name: str) -> int | Fraction | None:
    if not is_number(row.digits(name)):
        return None
    number = row.number(name)
    return number if isinstance(number, int) else Fraction(number)
