"""Reads a table with a symbol in each row."""

import unicodedata
from decimal import Context, Decimal

from .._common.checks import show
from .._scratch.symbol import Symbol, checked_symbol
from .sheet import COUNT_WORDS, SUM_LABELS, TOTAL_LABEL, Column, Row, Source, read_sheet

NEED_WORDS = ("need", "needs", "needed", "match", "matches", "matches needed", "to win", "required")
PRIZE_WORDS = (
    "prize",
    "prizes",
    "prize value",
    "prize amount",
    "payout",
    "pays",
    "value",
    "amount",
)
COLUMNS = [
    Column("symbol", ("symbol", "symbols", "name", "symbol name", "title", "icon")),
    Column("count", (*COUNT_WORDS, "spaces", "number")),
    Column("need", NEED_WORDS),
    Column("prize", PRIZE_WORDS, required=False),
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
    totals: list[Row] = []
    own: list[Row] = []
    for row in sheet:
        name = row.text("symbol")
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        is_label = TOTAL_LABEL.fullmatch(name) or (key in SUM_LABELS and row is sheet.rows[-1])
        if own and not name and not row.text("count"):  # a ladder whose cells are merged
            own.append(row)
        elif is_label and (name or not row.text("need")):
            totals.append(row)
        elif name:
            own = rows.setdefault(key, [])
            if own and name != own[0].text("symbol"):  # one ladder, or two symbols?
                fault = f"is nearly the name on line {own[0].line}; spell both alike, or rename one"
                raise row.error("symbol", fault)
            own.append(row)
        else:
            raise row.error("symbol", "is empty")
    symbols = {own[0].text("symbol"): _symbol(own) for own in rows.values()}
    spaces = sum(symbol.count for symbol in symbols.values())
    # A spreadsheet's sum counts a ladder's symbol at every step.
    summed = sum(row.whole("count") for own in rows.values() for row in own if row.text("count"))
    for row in totals:
        if row.text("count") and row.whole("count") not in (spaces, summed):
            fault = f"is a total, but the symbols add up to {spaces}; give any blanks a row"
            raise row.error("count", fault)
    return symbols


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
        is_blank = need == 0 == steps[need]
        try:
            symbol = checked_symbol(name, Symbol(count, None if is_blank else need, steps[need]))
        except ValueError as error:
            raise type(error)(f"line {row.line}: {error}") from None
    return symbol if len(rows) == 1 else Symbol(count, None, {n: steps[n] for n in steps if n})


def _prize(row: Row) -> int | Decimal:
    top, bottom = row.number("prize", is_money=True).as_integer_ratio()
    return top if bottom == 1 else Context(prec=200).divide(top, bottom)
