"""The Scratch card view: what `pushluck scratch` tells."""

from pushluck import ScratchCard, Symbol
from pushluck._read.symbol_text import parse_symbol
from pushluck._report.scratch import CardReport

from .common import Json, Progress, section, sentence, whole


def scratch(fields: Json, _: Progress) -> Json:
    card = ScratchCard(
        _read_symbols(fields["symbols"]),
        spaces=whole(fields["spaces"], "the number of spaces"),
        max_scratches=whole(fields["max_scratches"], "the number of scratches"),
        pays=fields["pays"] or "first",
    )
    report = CardReport(card, cards=whole(fields["cards"], "the number of cards"))
    return {
        "figures": report.headlines(),
        "notes": list(map(sentence, report.notes)),
        "sections": list(map(section, report.tables())),
    }


def _read_symbols(rows: list[Json]) -> dict[str, Symbol]:
    symbols = {}
    for place, row in enumerate(rows, 1):
        if not any(text.strip() for text in row.values()):  # just added
            continue
        name = row["name"].strip() or f"symbol {place}"
        if name in symbols:
            raise ValueError(f"symbol {name!r} is given twice")
        symbols[name] = parse_symbol(name, row["count"], row["need"], row["prize"])
    return symbols
