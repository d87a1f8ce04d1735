"""Which rows of a table are its entries, and which are titles, notes and totals."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from .._common.checks import show
from .._draw.cards import builtin_card
from .numbers import is_number
from .table import Row, Table, words_of

TOTAL = (
    r"\b((sub)?totals?|total[eit]|totaal|totaux|sum|summ?a|summe|somme|(ins)?gesamt(summe)?|razem|"
    r"celkem|spolu|ukupno|toplam|yhteensä|összesen|итого|всего|[合总總][计計]|합계|deck size)\b"
)
_HAS_TOTAL = re.compile(TOTAL).search
_PLAIN = re.compile(
    rf"{TOTAL}|#|\b(all|grand|sub|overall|whole|of|in|for|the|no|number|deck|size|cards?|copies|"
    r"count|qty|quantity|points|value|spaces|symbols|prizes)\b| "
)
_WAYS = ("rows", "copies", "once", "worth", "in_all")  # in which a spreadsheet could add rows up
_AVERAGES = ("average", "avg", "mean", "median")
_NOTE = re.compile(
    r"(?i)[#*] |//|(notes?|source|version|total[\w ]*) ?:|(exported|generated|(last )?updated) "
)
_OTHER_MARKS = re.compile(r"[,;\t|] *[-+]?\d|\d *[;\t|]|\d +\d|^\d+[x×]? ")


@lru_cache(1024)
def is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and builtin_card(text) is None


def names_a_total(label: str) -> bool:
    """Whether a label could be nothing else, as with "Total number of cards"."""
    words = words_of(label.partition("(")[0])
    return _HAS_TOTAL(words) is not None and not _PLAIN.sub("", words)


def entries(table: Table, name: str, worth: str, is_known: Callable[[str], bool]) -> Iterator[Row]:
    """The rows that are no titles or totals. `name` and `worth` are columns, beside "count"."""
    whole: Counter[str] = Counter()
    section, totals, reason, has_titles = whole.copy(), [], "", False
    names: dict[str, int] = {}  # for each, the line of the headings that it first stood under
    top = table.line
    summed = "count" if "count" in table.places else worth
    for row, below in zip_longest(table.rows, table.rows[1:]):
        text, first = row.text(name), next(filter(None, row.cells))
        label = text if is_name(text) else first if is_name(first) else ""
        if is_known(text):
            reason = ""
        elif reason == "a total" and label.lower() in _AVERAGES:
            pass
        elif names_a_total(label):
            reason = "a total"
            if not any(_sums_up(row, worth, sums).get(summed, True) for sums in (whole, section)):
                totals.append(row)  # it may yet be of the whole list
        elif reason := _why_no_entry(row, below, name, has_titles or not whole):
            has_titles |= reason == "a title"
        elif (label or not text) and _is_total(row, name, worth, label, (whole, section), below):
            reason = "a total"
        if reason:
            table.skipped[row.line] = reason
            top = row.line if reason == "the headings again" else top
            section = Counter() if reason in ("a total", "a title") else section
            continue
        if text and names.get(text, top) != top and summed == "count":
            raise row.error(name, "is under the headings above too; keep one list in a file")
        yield row
        copies, value = _peek(row, "count") if summed == "count" else 1, _peek(row, worth)
        once = copies * (name == "card" or text not in names)  # a ladder repeats its count
        for way, amount in zip(_WAYS, (1, copies, once, value, value * copies), strict=True):
            whole[way] += amount
            section[way] += amount
        names.setdefault(text, top)
    for row in (row for row in totals if not _sums_up(row, worth, whole)[summed]):
        found = whole["once" if summed == "count" else "worth"]
        blanks = "; give any blanks a row" * (name == "symbol")
        raise row.error(summed, f"is a total, but the {name}s add up to {found}{blanks}")


def _why_no_entry(row: Row, below: Row | None, name: str, may_be_title: bool) -> str:
    table, (first, *others) = row.table, filter(None, row.cells)
    if _is_headings(row):
        return "the headings again"
    if re.match(r"#\D|//", first) and (others or _OTHER_MARKS.search(first)):
        raise ValueError(f"line {row.line} may be commented out; delete it, or its {first[0]}")
    if not others and _NOTE.match(first):
        return "a note"
    is_alone = not others and len(table.places) > 1
    if is_alone and not is_number(first) and _OTHER_MARKS.search(first):
        way = f"split its cells with {table.delimiter!r}, as in the other rows"
        raise ValueError(f"line {row.line}: {show(first)} is all in one cell; {way}")
    if is_alone and "sideboard" in first.lower():
        raise ValueError(
            f"line {row.line}: delete the sideboard, or only its title if it is played"
        )
    if is_alone and is_name(first) and below and below.text("count"):
        is_title = may_be_title and not names_a_total(below.text(name))
        if "above the headings" in table.skipped.values() if _is_headings(below) else is_title:
            return "a title"
    if is_alone and is_name(row.text(name)) and "count" in table.places:
        raise row.error("count", f"is empty; fill it in, or start {show(first)} with '# '")
    return "" if any(map(row.cell, table.places.values())) else "empty in those columns"


def _is_headings(row: Row) -> bool:
    return all(
        row.cell(at).lower() == row.table.headings[at].lower() for at in row.table.places.values()
    )


def _is_total(
    row: Row, name: str, worth: str, label: str, spans: tuple[Counter[str], ...], below: Row | None
) -> bool:
    """For a label that may be a name. It is a total if all its numbers add up; if some, a doubt."""
    words, table = words_of(label), row.table
    if not (has_total := _HAS_TOTAL(words)) and below:
        return False
    is_likely, is_plain = re.search(f"{TOTAL}$|^total (of|for) ", words), not _PLAIN.sub("", words)
    fits = [_sums_up(row, worth, sums) for sums in spans if sums["rows"] > (not is_likely)]
    is_sum = any(fit.get("count") and all(fit.values()) for fit in fits)
    if is_sum and (is_likely or is_plain):
        return True
    if has_total or (is_plain and " " in words):
        is_doubt = bool(is_likely) or any(any(fit.values()) for fit in fits)
    else:  # where each card has as many copies as points, 1 and 2 make 3 by nature
        is_doubt = (
            is_sum and worth in table.places and bool(row.text(worth) or not row.text("need"))
        )
        is_doubt = is_doubt and any(each.text("count") != each.text(worth) for each in table.rows)
    if is_doubt or words in (*_AVERAGES, "min", "max", "minimum", "maximum"):
        raise row.error(name, f"may be a {name} or a total; delete the row, or rename the {name}")
    return False


def _sums_up(row: Row, worth: str, sums: Counter[str]) -> dict[str, bool]:
    """For its count and its worth, where the row has them, whether each could be a sum."""
    ways = {"count": ["copies", "once"], worth: ["worth", "in_all"]}
    ways[worth] += ["rows"] * ("count" not in row.table.places)
    filled = (column for column in ways if is_number(row.text(column)))
    return {column: row.number(column) in [sums[way] for way in ways[column]] for column in filled}


def _peek(row: Row, name: str) -> Any:
    return row.number(name) if is_number(row.text(name)) else 0
