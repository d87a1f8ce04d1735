"""The Scratch card view: what `pushluck scratch` tells."""

from pushluck import ScratchCard, Symbol
from pushluck._read.symbol_text import parse_symbol
from pushluck._report.numbers import amount, percent
from pushluck._report.scratch import CardReport

from .common import Json, Progress, histogram, sentence, whole


def scratch(fields: Json, _: Progress) -> Json:
    card = ScratchCard(
        _read_symbols(fields["symbols"]),
        spaces=whole(fields["spaces"], "the number of spaces"),
        max_scratches=whole(fields["max_scratches"], "the number of scratches"),
        pays=fields["pays"] or "first",
    )
    report = CardReport(card, cards=whole(fields["cards"], "the number of cards"))
    figures = [("Average prize", amount(report.figures["expected_prize"]))]
    if payout := report.figures["payout"]:
        won = sum(share for paid, share in payout.items() if paid > 0)
        figures.insert(0, ("Chance of a prize", percent(won)))
    tables = {
        "Odds": report.outcome_cells(),
        "What one card pays": report.payout_cells(),
        "What the run pays": report.budget_cells(),
    }
    sections = [{"title": title, "rows": rows} for title, rows in tables.items() if rows]
    if card.pays == "first" and (scratches := report.figures["scratches"]):
        figures.append(("Average scratches", amount(scratches.mean())))
        sections.append(histogram("How long a card takes", "scratches", scratches))
    return {"figures": figures, "notes": list(map(sentence, report.notes)), "sections": sections}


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
