"""Reads a table with a symbol in each row."""

import unicodedata
from decimal import Context, Decimal

from .._common.checks import show
from .._common.sheet import COUNT_WORDS, Column, Row, Source, read_sheet
from .symbol import Symbol, checked_symbol

COLUMNS = [
    Column("symbol", ("symbol", "symbols", "name", "symbol name", "title", "icon")),
    Column("count", (*COUNT_WORDS, "spaces", "number")),
    Column("need", ("need", "needs", "needed", "match", "matches", "to win", "required")),
    Column("prize", ("prize", "prizes", "payout", "pays", "value", "amount"), required=False),
]


def read_symbols(path: Source) -> dict[str, Symbol]:
    """The symbols of a CSV file, for `ScratchCard`. Rows with one name are a ladder's steps.

    >>> from io import StringIO
    >>> read_symbols(StringIO("symbol,count,need,prize\\nstar,5,3,5\\nstar,5,4,20"))
    {'star': Symbol(count=5, need=None, prize={3: 5, 4: 20})}
    """
    sheet = read_sheet(path, COLUMNS)
    others = [name for at, name in enumerate(sheet.headings) if at not in sheet.places.values()]
    if "prize" not in sheet.places and any(others):  # or else every prize would read as 0
        raise ValueError(
            f"line {sheet.line}: no column is headed 'prize'; "
            f"rename one of {show(others)}, or add an empty one"
        )
    rows: dict[str, list[Row]] = {}
    for row in sheet:
        if not (name := row.text("symbol")):
            raise row.error("symbol", "is empty")
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        if key in ("total", "totals", "sum") and row is sheet.rows[-1]:
            continue
        own = rows.setdefault(key, [])
        if own and name != own[0].text("symbol"):  # one ladder, or two symbols?
            fault = f"is nearly the name on line {own[0].line}; spell both alike, or rename one"
            raise row.error("symbol", fault)
        own.append(row)
    return {own[0].text("symbol"): _symbol(own) for own in rows.values()}


def _symbol(rows: list[Row]) -> Symbol:
    name, count = rows[0].text("symbol"), rows[0].whole("count")
    steps: dict[int | None, int | Decimal] = {}
    for row in rows:
        need = row.whole("need") if row.text("need").strip("-") or len(rows) > 1 else None
        if row.text("count") and row.whole("count") != count:
            raise row.error("count", f"differs from line {rows[0].line}, which has this symbol too")
        if len(rows) > 1 and "prize" not in row.sheet.places:
            raise row.error("symbol", "is given twice, and a ladder needs a column of prizes")
        if need in steps:
            raise row.error("need", f"is given twice for {show(name)}")
        steps[need] = _prize(row) if row.text("prize").strip("-") or len(rows) > 1 else 0
        try:
            symbol = checked_symbol(name, Symbol(count, need, steps[need]))
        except ValueError as error:
            raise type(error)(f"line {row.line}: {error}") from None
    return symbol if len(rows) == 1 else Symbol(count, None, {n: steps[n] for n in steps if n})


def _prize(row: Row) -> int | Decimal:
    top, bottom = row.number("prize").as_integer_ratio()
    return top if bottom == 1 else Context(prec=200).divide(top, bottom)
