"""`read_deck`: a designer's spreadsheet, with a card in each row."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .._common.checks import show
from .._common.limits import MAX_COPIES, MAX_VALUE
from .._common.settings import setting
from .._common.types import Card
from .._draw.cards import builtin_card, tidy, typed_card
from .._draw.rules import Rules, read_rules
from .bare_list import bare_list
from .numbers import is_number
from .table import (
    COUNT_WORDS,
    Column,
    Row,
    Source,
    Table,
    headings_in,
    list_text,
    read_table,
    words_of,
)
from .totals import entries, is_name

WORDS = {
    "card": ("card", "cards", "rank", "face", "number", "name", "title"),
    "count": COUNT_WORDS,
    "points": (
        *("points", "point", "pts", "score", "vp"),
        *("point value", "points value", "victory points"),
    ),
    "value": ("value", "face value"),  # the card, or beside a name its points
}
_MAY_BE_COUNTS = re.compile(r"num( cards| copies)?|((number|copies|qty) )?in deck|how many")
_LIKE_A_COUNT = re.compile(
    r"(?i)=.*|\W?[x×]? ?\d[\d.,/-]*( ?[x×]|\W| \D{1,15})?|(one|two|three|four|five|six)( cop\w+)?"
)
_HAS_A_COUNT = re.compile(r"\d+ ?[x×] .+|.+ \(?[x×] ?\d+\)?")


class DeckList(NamedTuple):
    deck: dict[Card, int]
    points: dict[str, int]
    table: Table


def read_deck(
    path: Source,
    *,
    card: str | None = None,
    count: str | None = None,
    points: str | None = None,
    rules: Rules | None = None,
    sheet: str | None = None,
) -> tuple[dict[Card, int], dict[str, int]]:
    """The deck in a list with a card in each row, and its named cards' points for `Rules`.

    `path` is a CSV or .xlsx file, which may be open, or a DataFrame. `card`, `count` and `points`
    name columns where the headings don't; "" means that there is none. With `rules`, its points
    join and override the file's, and a name with no points is refused.

    >>> from io import StringIO
    >>> read_deck(StringIO("Name,Qty,Points\\nDragon,2,9\\n5,3,\\n+4,1,"))
    ({'Dragon': 2, 5: 3, '+4': 1}, {'Dragon': 9})
    """
    return read_deck_list(path, {"card": card, "count": count, "points": points}, rules, sheet)[:2]


def deck_columns(chosen: Mapping[str, str | None]) -> list[Column]:
    for name, heading in chosen.items():
        if not isinstance(heading, str | None):
            raise TypeError(f"{name} must be a column's heading, not {show(heading)}")
    if chosen.get("card") and chosen.get("points") is not None:
        chosen = {**chosen, "value": ""}
    return [Column(name, WORDS[name], chosen.get(name), False, _option(name)) for name in WORDS]


def read_deck_list(
    source: Source, chosen: Mapping[str, str | None], rules: Rules | None, sheet: str | None = None
) -> DeckList:
    given, columns = read_rules(rules).points, deck_columns(chosen)
    known = {tidy(name): name for name in given}
    sheet, text = list_text(source, columns, sheet)
    named, _, headings, _ = headings_in(text, columns)
    table = None
    if named < 2 and not any(chosen.values()):
        has_heading = named == 1 and tidy(headings[0]) not in known
        table = bare_list(text, lambda name: tidy(name) in known, needs_counts=has_heading)
    table = table or _settle_columns(read_table(text, columns), chosen)
    table.sheet, places, spellings = sheet, table.places, dict(known)
    deck: dict[Card, int] = {}
    scores: dict[str, int] = {}
    for row in entries(table, "card", "points", lambda name: tidy(name) in known):
        card = _card(row, known)
        if isinstance(card, int) or builtin_card(card) is not None:
            _check_own_points(row, card)
        elif (card := spellings.setdefault(tidy(card), card)) not in given:
            if "points" in places:
                value = _within(row, "points", -MAX_VALUE, MAX_VALUE)
                if scores.setdefault(card, value) != value:
                    raise row.error("points", f"differs from {show(card)}'s {scores[card]} above")
            elif rules is not None:
                ways = f"{setting('points', 'Rules(points=...)')}, or in a column headed Points"
                raise row.error("card", f"is an unknown card; give it points with {ways}")
        copies = _within(row, "count", 0, MAX_COPIES) if "count" in places else 1
        deck[card] = deck.get(card, 0) + copies
    if not deck:
        raise ValueError("the list has no cards")
    is_guess = chosen.get("card") is None and chosen.get("points") is None and "value" in places
    if is_guess and len(set(scores.values())) < len(scores):
        # Only where names share a value do the readings differ.
        raise _two_cards(table, table.heading("card"), table.heading("value"))
    return DeckList(deck, scores | dict(given), table)


def _option(name: str) -> str:
    return _option("card") if name == "value" else setting(f"{name}_column", f"{name}=")


def _settle_columns(table: Table, chosen: Mapping[str, str | None]) -> Table:
    places = table.places
    if "count" not in places and chosen.get("count") is None:
        _find_counts(table)
    if "card" not in places:
        if not places.keys() & {"value", "points"}:
            raise ValueError(
                f"line {table.line}: no column is headed 'card' among {show(table.headings)}; "
                f"rename one, or name the column with {_option('card')}"
            )
        if "value" not in places and len({r.text("points") for r in table.rows}) < len(table.rows):
            for place, cells in table.unused().items():  # names, which the points would merge
                if len(set(cells)) == len(table.rows) and all(map(is_name, cells)):
                    raise _two_cards(table, table.headings[place], table.heading("points"))
        places["card"] = places.pop("value" if "value" in places else "points")
    elif "value" in places and chosen.get("points") is None:
        if chosen.get("card") is None and "points" in places:
            raise _two_cards(table, table.heading("card"), table.heading("value"))
        if chosen.get("card") is None or any(is_name(row.text("card")) for row in table.rows):
            places.setdefault("points", places["value"])
    table.check_commas((), ("card", "count", "points"))
    return table


def _two_cards(table: Table, one: str, other: str) -> ValueError:
    return ValueError(
        f"line {table.line}: columns {show(one)} and {show(other)} could each be the card, "
        f"of which a second copy busts; name the column with {_option('card')}"
    )


def _find_counts(table: Table) -> None:
    """Each row is one card, unless the counts may be under a heading that we aren't sure of."""
    unused, card = table.unused(), table.places.get("card")
    likely = [at for at in unused if _MAY_BE_COUNTS.fullmatch(words_of(table.headings[at]))]
    if len(likely) == 1 and not _may_number_the_rows(unused[likely[0]]):
        table.places["count"] = likely[0]
        return
    suspects = likely + [
        place
        for place, cells in unused.items()
        if 2 * sum(bool(_LIKE_A_COUNT.fullmatch(cell)) for cell in cells) >= len(cells)
    ]
    if card is not None:
        cards = [row.text("card") for row in table.rows]
        is_plural = words_of(table.headings[card]) in ("number", "cards") and len(table.places) > 1
        if 2 * sum(map(bool, map(is_number if is_plural else _HAS_A_COUNT.fullmatch, cards))) > len(
            cards
        ):
            suspects.append(card)
    for place in suspects:
        raise ValueError(
            f"line {table.line}: no column is headed 'count', but column {place + 1} "
            f"({show(table.headings[place])}) has numbers; name the column of counts with "
            f'{_option("count")}, or give that "" if each row is one card'
        )


def _may_number_the_rows(cells: list[str]) -> bool:
    """Whether they could be collectors' numbers: all different, and many or from 1 up."""
    return len(set(cells)) == len(cells) and (len(cells) > 5 or cells[:2] == ["1", "2"])


def _card(row: Row, known: Mapping[str, str]) -> Card:
    text = row.text("card").removeprefix("'")  # how a spreadsheet is told that +4 is text
    if not text or text.startswith("="):
        raise row.error("card", "is empty")
    is_own = tidy(text) in known or row.text("points")
    card = builtin_card(text) if is_own else typed_card(text)
    if isinstance(card, str) or (card is None and not is_number(text)):
        return card or text
    if text.startswith("+"):
        return f"+{row.whole('card')}"
    return _within(row, "card", -MAX_VALUE, MAX_VALUE)


def _check_own_points(row: Row, card: Card) -> None:
    """The points beside a number, modifier or action may only repeat what it says."""
    if is_number(row.digits("points")):
        own = [card] if isinstance(card, int) else [0, *map(int, re.findall(r"\d+", card))]
        if row.whole("points") not in own:
            raise row.error(
                "points",
                f"is not what card {card} scores; give the card a name, name the column of "
                f'cards with {_option("card")}, or ignore this one with "" for {_option("points")}',
            )


def _within(row: Row, column: str, least: int, most: int) -> int:
    number = row.whole(column)
    if not least <= number <= most:
        raise row.error(column, f"is not from {least:,} to {most:,}")
    return number
