"""The Scratch card view: what `pushluck scratch` tells."""

from collections.abc import Mapping
from decimal import Decimal
from io import StringIO

from pushluck import ScratchCard, Symbol
from pushluck._read.numbers import one_currency, unmistakable
from pushluck._read.symbol_list import parse_symbols, read_symbol_list
from pushluck._report.reading import symbols_account
from pushluck._report.scratch import CardReport

from .common import LABELS, MEMORY_LIMIT, Json, Progress, about, section, sentence, whole_field

SMALLER_CARD = (
    f"fewer symbols or prizes, fewer {LABELS['max_scratches']}, or fewer {LABELS['cards']}"
)


def scratch(fields: Json, progress: Progress) -> Json:
    symbols = _read_symbols(fields["symbols"])
    spaces, most, cards = (whole_field(fields, n) for n in ("spaces", "max_scratches", "cards"))
    with about(LABELS["spaces"]):
        ScratchCard(symbols, spaces=spaces, pays="all")
    with about("", if_large=SMALLER_CARD):
        card = ScratchCard(
            symbols, spaces=spaces, max_scratches=most, pays=fields["pays"] or "first"
        )
        report = CardReport(card, cards=cards, memory_limit=MEMORY_LIMIT, progress=progress)
    return {
        "figures": report.headlines(),
        "notes": list(map(sentence, report.notes)),
        "sections": list(map(section, report.tables())),
    }


def symbol_rows(given: Json, _: Progress) -> Json:
    """A list of symbols as the view's rows, and what was read."""
    symbols, table = read_symbol_list(StringIO(given["text"]))
    rows = [
        {"name": name, "count": str(s.count), "need": str(s.need or ""), "prize": _typed(s.prize)}
        for name, s in symbols.items()
    ]
    return {"symbols": rows, "note": sentence(symbols_account(symbols, table))}


def _typed(prize: int | Decimal | Mapping[int, int | Decimal]) -> str:
    if isinstance(prize, Mapping):
        return ",".join(f"{need}={_typed(step)}" for need, step in prize.items())
    return unmistakable(f"{Decimal(prize):f}")


def _read_symbols(rows: list[Json]) -> dict[str, Symbol]:
    symbols: dict[str, Symbol] = {}
    currency = ""
    for place, row in enumerate(rows, 1):
        if any(text.strip() for text in row.values()):  # or else it was just added
            name = row["name"].strip() or f"symbol {place}"
            with about(f"Symbol {place}"):
                symbol = parse_symbols([[name, row["count"], row["need"], row["prize"]]], symbols)
                currency = one_currency(row["prize"], currency, "the prize")
                symbols |= ScratchCard(symbol, pays="all").symbols
    return symbols
