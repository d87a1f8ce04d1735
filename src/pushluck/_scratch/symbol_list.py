"""Reads a table with a symbol in each row."""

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
        if not row.text("symbol"):
            raise row.error("symbol", "is empty")
        if row.text("symbol").casefold() not in ("total", "totals", "sum") or row.text("need"):
            rows.setdefault(row.text("symbol"), []).append(row)
    return {name: _symbol(name, own) for name, own in rows.items()}


def _symbol(name: str, rows: list[Row]) -> Symbol:
    count = rows[0].whole("count")
    steps: dict[int | None, int | Decimal] = {}
    for row in rows:
        need = row.whole("need") if row.text("need").strip("-") or len(rows) > 1 else None
        if row.text("count") and row.whole("count") != count:
            raise row.error("count", f"differs from line {rows[0].line}, which has this symbol too")
        if need in steps:
            raise row.error("need", f"is given twice for {show(name)}")
        steps[need] = _prize(row)
        try:
            symbol = checked_symbol(name, Symbol(count, need, steps[need]))
        except ValueError as error:
            raise type(error)(f"line {row.line}: {error}") from None
    return symbol if len(rows) == 1 else Symbol(count, None, {n: steps[n] for n in steps if n})


def _prize(row: Row) -> int | Decimal:
    top, bottom = row.number("prize").as_integer_ratio() if row.text("prize").strip("-") else (0, 1)
    return top if bottom == 1 else Context(prec=200).divide(top, bottom)
