"""`read_deck`: a designer's spreadsheet, with a card in each row."""

import re
from collections.abc import Mapping

from .._common.checks import show
from .._common.limits import MAX_COPIES, MAX_VALUE
from .._common.settings import setting
from .._common.types import Card
from .._draw.cards import builtin_card, tidy, typed_card
from .._draw.rules import Rules, read_rules
from .bare_list import bare_list
from .entries import entries, is_name
from .numbers import PLAIN_NUMBERS, is_number
from .source import Source
from .table import COUNT_WORDS, Columns, Row, Table, list_in, option, read_table, words_of

WORDS = {
    "card": "cards?|rank|face|number|name|title",
    "count": COUNT_WORDS,
    "points": "points?( value)?|pts|score|vp|victory points",
    "value": "(face )?value",  # the card, or beside a name its points
}
_MAY_BE_COUNTS = re.compile(
    r"num( cards| copies)?|((number|copies|qty) )?in deck|how many|am(oun)?t"
)
_LIKE_A_COUNT = re.compile(
    r"(?i)=.*|(?!\d{4}-)\W?[x×]? ?\d[\d.,/-]*( ?[x×]|\W| cop\w+|(?P<noun> \D{1,15}))?|"
    r"(one|two|three|four|five|six)( cop\w+)?"
)
_HAS_A_COUNT = re.compile(r"\d+ ?[x×] .+|.+ \(?[x×] ?\d+\)?")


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
    chosen = {"card": card, "count": count, "points": points}
    for name, heading in (*chosen.items(), ("sheet", sheet)):
        if not isinstance(heading, str | None):
            raise TypeError(f"{name} must be a name, not {show(heading)}")
    return read_deck_list(path, chosen, rules, sheet)[:2]


def read_deck_list(
    source: Source, chosen: Mapping[str, str | None], rules: Rules | None, sheet: str | None = None
) -> tuple[dict[Card, int], dict[str, int], Table]:
    """What `read_deck` gives, and the table, which tells what was read."""
    given = read_rules(rules).points
    known = {tidy(name): name for name in given}
    has_no_value = chosen["card"] and chosen["points"] is not None
    columns = Columns(WORDS, {**chosen, "value": ""} if has_no_value else chosen)
    title, text, top = found = list_in(source, columns, sheet)

    def is_known(name: str) -> bool:
        return bool(known) and tidy(name) in known

    table = None
    if top.fit < 2 and not any(chosen.values()):
        table = bare_list(text, is_known, needs_counts=top.fit == 1 and not is_known(top.cells[0]))
    table = table or _settle_columns(read_table(found, columns), columns)
    table.sheet, places, spellings = title, table.places, dict(known)
    deck: dict[Card, int] = {}
    scores: dict[str, int] = {}
    for row in entries(table, "card", "points", is_known):
        card = _card(row, known)
        if isinstance(card, int) or builtin_card(card) is not None:
            _check_own_points(row, card)
        elif (card := spellings.setdefault(tidy(card), card)) not in given and "points" in places:
            value = _within(row, "points", -MAX_VALUE, MAX_VALUE)
            if scores.setdefault(card, value) != value:
                raise row.error(
                    "points", f"differs from the {scores[card]} that the card has above"
                )
        elif card not in given and rules is not None:
            ways = f"{setting('points', 'Rules(points=...)')}, or in a column headed Points"
            raise row.error("card", f"is an unknown card; give it points with {ways}")
        copies = _within(row, "count", 0, MAX_COPIES) if "count" in places else 1
        deck[card] = deck.get(card, 0) + copies
    if not deck:
        raise ValueError("the list has no cards")
    is_guess = chosen["card"] is None and chosen["points"] is None and "value" in places
    if is_guess and len(set(scores.values())) < len(scores):  # or else both readings agree
        raise _two_cards(table, places["card"], places["value"])
    return deck, scores | dict(given), table


def _settle_columns(table: Table, columns: Columns) -> Table:
    places, chosen = table.places, columns.chosen
    if "count" not in places and chosen["count"] is None:
        _find_counts(table)
    if "card" not in places and "value" in places:
        places["card"] = places.pop("value")
    elif "card" not in places and "points" in places:
        is_merging = len({row.text("points") for row in table.rows}) < len(table.rows)
        if is_merging and (named := _columns_of_names(table)):
            raise _two_cards(table, named[0], places["points"])
        places["card"] = places.pop("points")
    table.require("card", columns)
    if chosen["card"] is None and words_of(table.heading("card")) == "number":
        named = _columns_of_names(table)  # with those and their points, it only numbers the rows
        if named and any(all(map(is_number, cells)) for cells in table.unused().values()):
            raise _two_cards(table, places["card"], named[0])
    if "value" in places and chosen["points"] is None:
        if chosen["card"] is None and "points" in places:
            raise _two_cards(table, places["card"], places["value"])
        if chosen["card"] is None or any(is_name(row.text("card")) for row in table.rows):
            places.setdefault("points", places["value"])
    if places.get("value") != places.get("points"):
        places.pop("value", None)
    table.check_commas()
    return table


def _columns_of_names(table: Table) -> list[int]:
    """Those not in use that give each row a name of its own."""
    unused = table.unused()
    return [at for at in unused if len(set(filter(is_name, unused[at]))) == len(table.rows)]


def _two_cards(table: Table, *places: int) -> ValueError:
    return ValueError(
        f"line {table.line}: columns {' and '.join(show(table.headings[at]) for at in places)} "
        f"could each be the card, of which a second copy busts; name it with {option('card')}"
    )


def _find_counts(table: Table) -> None:
    """Each row is one card, unless the counts may be under a heading that we aren't sure of."""
    unused, headings = table.unused(), list(map(words_of, table.headings))
    suspects = [place for place in unused if _MAY_BE_COUNTS.fullmatch(headings[place])]
    if len(suspects) == 1:
        cells = unused[suspects[0]]  # collectors' numbers all differ, and are many or start at 1
        if len(set(cells)) < len(cells) or (len(cells) <= 5 and cells[:2] != ["1", "2"]):
            table.places["count"] = suspects[0]
            return
    for place, cells in unused.items():
        is_prose = headings[place] in ("text", "effect", "description")  # such as "2 damage"
        found = filter(None, map(_LIKE_A_COUNT.fullmatch, cells))
        if 2 * sum(not (is_prose and like["noun"]) for like in found) >= len(cells):
            suspects.append(place)
    if (card := table.places.get("card")) is not None:
        is_plural = headings[card] in ("number", "cards") and len(table.places) > 1
        has_count = is_number if is_plural else _HAS_A_COUNT.fullmatch
        counted = [row for row in table.rows if has_count(row.text("card"))]
        suspects += [card] * (2 * len(counted) > len(table.rows))
    if suspects:
        raise ValueError(
            f"line {table.line}: no column is headed 'count', but column {suspects[0] + 1} "
            f"({show(table.headings[suspects[0]])}) has numbers; name the column of counts with "
            f'{option("count")}, or give that "" if each row is one card'
        )


def _card(row: Row, known: Mapping[str, str]) -> Card:
    text = row.text("card").removeprefix("'")  # how a spreadsheet is told that +4 is text
    if text in PLAIN_NUMBERS:
        return PLAIN_NUMBERS[text]
    if not text or text[0] == "=":
        raise row.error("card", "is empty")
    card = builtin_card(text) if row.text("points") or tidy(text) in known else typed_card(text)
    if isinstance(card, str) or (card is None and not is_number(text)):
        return card or text
    number = _within(row, "card", -MAX_VALUE, MAX_VALUE)
    return f"+{number}" if text.startswith("+") else number


def _check_own_points(row: Row, card: Card) -> None:
    """The points beside a number, modifier or action may only repeat what it says."""
    if not is_number(row.text("points")):
        return
    own = [card] if isinstance(card, int) else [0, *map(int, re.findall(r"\d+", card))]
    if row.whole("points") not in own:
        ways = f'name the column of cards with {option("card")}, or give {option("points")} ""'
        raise row.error("points", f"is not what card {card} scores; give the card a name, {ways}")


def _within(row: Row, column: str, least: int, most: int) -> int:
    if not least <= (number := row.whole(column)) <= most:
        raise row.error(column, f"is not from {least:,} to {most:,}")
    return number
