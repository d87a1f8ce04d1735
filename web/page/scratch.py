"""The Scratch card view: what `pushluck scratch` tells."""

from pushluck import ScratchCard, Symbol
from pushluck._read.symbol_list import parse_symbols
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
    return parse_symbols(
        [
            [row["name"].strip() or f"symbol {place}", row["count"], row["need"], row["prize"]]
            for place, row in enumerate(rows, 1)
            if any(text.strip() for text in row.values())  # or else it was just added
        ]
    )
