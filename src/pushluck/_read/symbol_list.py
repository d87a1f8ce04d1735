"""A scratch card's symbols, in a table with one in each row, or as people type them."""

import re
import unicodedata
from collections.abc import Container
from decimal import Context, Decimal

from .._common.checks import show
from .._scratch.symbol import Symbol, checked_symbol
from .entries import entries
from .numbers import Amount, one_currency, parse_amount, parse_whole
from .source import Source
from .table import COUNT_WORDS, Columns, Row, Table, list_in, read_table

WORDS = {
    "symbol": "symbols?|(symbol )?name|title|icon",
    "count": f"{COUNT_WORDS}|spaces|spots|num(ber)?|how many|((#|number|times|qty) )?(on|per) card",
    "need": "needs?|(matches )?needed|match(es)?|((#|needed|matches) )?to win|required",
    "prize": "(cash )?prizes?|(prize )?(value|amount)|payout|pays|reward",
}
COLUMNS = Columns(WORDS, {})
_BLANKS = re.compile(
    r"(?i)(blank|dud|empty|filler|los\w+|miss|sorry|try again|"
    r"no(ne|thing| prize| win| luck))s?( spaces)?"
)
_SETTING = re.compile(r"(?i)\b(spaces|scratches|cards|tickets|print run|budget|price|cost)\b")
_DASH = re.compile(r"([$£€]? ?[-\u2013]+ ?€?)?")  # or nothing; accountants write 0 so
_NONE = re.compile(rf"(?i){_DASH.pattern}|n/?a|no(ne| prize)")


def read_symbols(path: Source, *, sheet: str | None = None) -> dict[str, Symbol]:
    """The symbols of a CSV or .xlsx file or a DataFrame. Rows with one name are a ladder's steps.

    >>> from io import StringIO
    >>> read_symbols(StringIO("symbol,count,need,prize\\nstar,5,3,5\\nstar,5,4,20"))
    {'star': Symbol(count=5, need=None, prize={3: 5, 4: 20})}
    """
    return read_symbol_list(path, sheet)[0]


def read_symbol_list(source: Source, sheet: str | None = None) -> tuple[dict[str, Symbol], Table]:
    table = read_table(list_in(source, COLUMNS, sheet), COLUMNS)
    for column in WORDS:
        if column != "prize" or table.unused():  # or else every prize would read as 0
            table.require(column, COLUMNS)
    table.check_commas()
    rows: dict[str, list[Row]] = {}
    own: list[Row] = []
    currency = ""
    for row in entries(table, "symbol", "prize", lambda name: bool(_BLANKS.fullmatch(name))):
        if name := row.text("symbol"):
            own = rows.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), [])
            if own and name != own[0].text("symbol"):  # one ladder, or two symbols?
                fault = f"is nearly the name on line {own[0].line}; spell both alike, or rename one"
                raise row.error("symbol", fault)
        elif not own or row.text("count"):  # or else it is a ladder whose cells are merged
            raise row.error("symbol", "is empty")
        currency = one_currency(row.text("prize"), currency, f"line {row.line}: the prize")
        own.append(row)
    return {own[0].text("symbol"): _symbol(own) for own in rows.values()}, table


def _symbol(rows: list[Row]) -> Symbol:
    name, count = rows[0].text("symbol"), rows[0].whole("count")
    steps: dict[int | None, Amount] = {}
    for row in rows:
        need = None if _NONE.fullmatch(row.text("need")) and len(rows) == 1 else row.whole("need")
        if row.text("count") and row.whole("count") != count:
            raise row.error("count", f"differs from line {rows[0].line}, which has this symbol too")
        if len(rows) > 1 and "prize" not in row.table.places:
            raise row.error("symbol", "is given twice, and a ladder needs a column of prizes")
        if need in steps:
            raise row.error("need", f"is given twice for {show(name)}")
        is_empty = (_DASH if need else _NONE).fullmatch(row.text("prize")) and len(rows) == 1
        prize = 0 if is_empty else row.number("prize")
        if prize and need is None:
            raise row.error("need", "is empty, so the prize could never be won; fill it in")
        if not need and _SETTING.search(name) and not _BLANKS.fullmatch(name):
            raise row.error("symbol", "may be a symbol or a setting; delete the row, or rename it")
        if isinstance(prize, Decimal):  # a spreadsheet's trailing zeros say nothing
            prize = int(prize) if prize == int(prize) else prize.normalize(Context(prec=1000))
        steps[need] = prize
        need = None if need == 0 == prize else need
        try:
            symbol = checked_symbol(name, Symbol(count, need, prize))
        except ValueError as error:
            raise type(error)(f"line {row.line}: {error}") from None
    return symbol if len(rows) == 1 else Symbol(count, None, {n: steps[n] for n in steps if n})


def parse_symbols(rows: list[list[str]], taken: Container[str] = ()) -> dict[str, Symbol]:
    """From a name, a count, a need and a prize for each; the last two may be left out."""
    symbols, currency = {}, ""
    for fields in rows:
        name, *numbers = (field.strip() for field in fields)
        if not name or not 1 <= len(numbers) <= 3:
            raise ValueError(f"the symbol {':'.join(fields)!r} is not NAME:COUNT[:NEED[:PRIZE]]")
        if name in symbols or name in taken:
            raise ValueError(f"symbol {name!r} is given twice")
        symbols[name] = _parse_symbol(name, *numbers)
        currency = one_currency(" ".join(numbers), currency, f"the prize of {name!r}")
    return symbols


def _parse_symbol(name: str, count: str, need: str = "", prize: str = "") -> Symbol:
    """A ladder such as 3=5,4=20 may stand for the need or for the prize."""
    copies = parse_whole(count, f"the count of {name!r}")
    if "=" not in need + prize:
        least = parse_whole(need, f"the need of {name!r}") if need else None
        return Symbol(copies, least, parse_amount(prize or "0", f"the prize of {name!r}"))
    if need and prize:
        raise ValueError(f"the ladder of {name!r} has its own needs and prizes, so give it alone")
    ladder = {}
    for step in re.split(r"[,;\s](?=\d+\s*=)", (need or prize).strip(",; ")):
        if step.count("=") != 1:
            raise ValueError(f"a step of the ladder of {name!r} ({step!r}) is not like 3=20")
        need, prize = step.strip(",; ").split("=")
        least = parse_whole(need, f"a need of {name!r}")
        if least in ladder:
            raise ValueError(f"the ladder of {name!r} has the need {least} twice")
        ladder[least] = parse_amount(prize, f"the prize of {name!r}")
    return Symbol(copies, prize=ladder)
