"""`read_deck`: a designer's spreadsheet, with a card in each row."""

import re
from collections.abc import Iterator

from .._common.checks import show
from .._common.limits import MAX_COPIES, MAX_VALUE
from .._common.types import Card
from .._draw.cards import builtin_card, tidy
from .._draw.rules import Rules, read_rules
from .sheet import (
    COUNT_WORDS,
    SUM_LABELS,
    TOTAL_LABEL,
    Column,
    Row,
    Sheet,
    Source,
    parse_number,
    read_sheet,
)

CARD_WORDS = ("card", "cards", "rank", "face", "number", "name", "title")
VALUE_WORDS = ("value", "face value")  # the card, or beside a name its points
POINTS_WORDS = (
    *("points", "point", "pts", "score", "vp"),
    *("point value", "points value", "victory points"),
)
_CARD, _COUNT, _POINTS = (f"{name}= (--{name}-column)" for name in ("card", "count", "points"))


def read_deck(
    path: Source,
    *,
    card: str | None = None,
    count: str | None = None,
    points: str | None = None,
    rules: Rules | None = None,
) -> tuple[dict[Card, int], dict[str, int]]:
    """The deck in a CSV file with a card in each row, and its named cards' points for `Rules`.

    `path` may be an open text file. `card`, `count` and `points` name columns where the headings
    don't; "" means that there is none. With `rules`, its points join and override the file's,
    and a name with no points is refused.

    >>> from io import StringIO
    >>> read_deck(StringIO("Name,Qty,Points\\nDragon,2,9\\n5,3,\\n+4,1,"))
    ({'Dragon': 2, 5: 3, '+4': 1}, {'Dragon': 9})
    """
    given = read_rules(rules).points
    sheet = _read_columns(path, card, count, points)
    deck: dict[Card, int] = {}
    scores: dict[str, int] = {}
    spellings = {tidy(name): name for name in given}
    for row, found, copies in _cards_in(sheet):
        if isinstance(found, int) or builtin_card(found) is not None:
            _check_own_points(row, found)
        else:
            found = spellings.setdefault(tidy(found), found)
            if found not in given and "points" in sheet.places:
                value = _within(row, "points", -MAX_VALUE, MAX_VALUE)
                if scores.setdefault(found, value) != value:
                    raise row.error("points", f"differs from {show(found)}'s {scores[found]} above")
            elif found not in given and rules is not None:
                raise row.error(
                    "card",
                    f"is an unknown card; give it points in a column, named with {_POINTS}, "
                    "or in the rules (--points NAME:POINTS)",
                )
        deck[found] = deck.get(found, 0) + copies
    if not deck:
        raise ValueError(f"there are no cards under the headings on line {sheet.line}")
    is_guess = card is None and points is None and "value" in sheet.places
    if is_guess and len(set(scores.values())) < len(scores):
        # Only where names share a value do the readings differ.
        raise _card_or_value(sheet.line, sheet.heading("card"), sheet.heading("value"))
    return deck, scores | dict(given)


def _read_columns(path: Source, card: str | None, count: str | None, points: str | None) -> Sheet:
    for name, chosen in (("card", card), ("count", count), ("points", points)):
        if not isinstance(chosen, str | None):
            raise TypeError(f"{name} must be a column's heading, not {show(chosen)}")
    columns = [
        Column("card", CARD_WORDS, card, False, _CARD),
        Column("count", COUNT_WORDS, count, False, _COUNT),
        Column("points", POINTS_WORDS, points, False, _POINTS),
        Column("value", VALUE_WORDS, "" if card and points is not None else None, False, _CARD),
    ]
    sheet = read_sheet(path, columns)
    places = sheet.places
    if "count" not in places and count is None:
        _check_no_counts(sheet)
    if "card" not in places:
        if not places.keys() & {"value", "points"}:
            raise ValueError(
                f"line {sheet.line}: no column is headed 'card' among {show(sheet.headings)}; "
                f"rename one, or name the column with {_CARD}"
            )
        if "value" not in places:
            _check_no_names(sheet)
        places["card"] = places.pop("value" if "value" in places else "points")
    elif "value" in places and points is None:
        has_names = any(_is_name(row.text("card")) for row in sheet)
        if card is None and "points" in places:
            raise _card_or_value(sheet.line, sheet.heading("card"), sheet.heading("value"))
        if card is None or has_names:
            places.setdefault("points", places["value"])
    return sheet


def _card_or_value(line: int, one: str, other: str) -> ValueError:
    return ValueError(
        f"line {line}: columns {show(one)} and {show(other)} could each be the card, "
        f"of which a second copy busts; name the column with {_CARD}"
    )


def _check_no_counts(sheet: Sheet) -> None:
    """Each row is one card, unless the counts may be under a heading that we don't know."""
    for place, heading in enumerate(sheet.headings):
        cells = [row.cell(place).strip("xX× ") for row in sheet.rows[:100] if row.cell(place)]
        numbers = sum(parse_number(cell) is not None for cell in cells)
        if place not in sheet.places.values() and 2 * numbers > len(cells):
            raise ValueError(
                f"line {sheet.line}: no column is headed 'count', but column {place + 1} "
                f"({show(heading)}) has numbers; name the counts with {_COUNT}, "
                'or give that option "" if each row is one card'
            )


def _check_no_names(sheet: Sheet) -> None:
    """The points are the cards, unless that merges names under a heading that we don't know."""
    if len({row.text("points") for row in sheet}) == len(sheet.rows):
        return
    for place, heading in enumerate(sheet.headings):
        cells = {row.cell(place) for row in sheet}
        if len(cells) == len(sheet.rows) and all(map(_is_name, cells)):
            raise _card_or_value(sheet.line, heading, sheet.heading("points"))


def _cards_in(sheet: Sheet) -> Iterator[tuple[Row, Card, int]]:
    """Each row's card and copies, without the titles of sections and the rows of totals."""
    has_counts, total, subtotal = "count" in sheet.places, 0, 0
    # Among names with no points beside them, a name alone may have lost its count.
    has_titles = has_counts and (
        "points" in sheet.places
        or not any(
            row.text("count") and _is_name(row.text("card")) and not _is_total(row) for row in sheet
        )
    )
    unmatched, is_summed = [], False  # totals that may yet be of the whole list
    for row in sheet:
        filled, text = [cell for cell in row.cells if cell], row.text("card")
        if len(filled) == 1 and has_titles and _is_name(filled[0]):
            subtotal = 0
            continue
        if is_summed and text.casefold() in ("average", "mean"):
            continue
        copies = _within(row, "count", 0, MAX_COPIES) if has_counts else 1
        sums_up = has_counts and copies == total and row is sheet.rows[-1] and len(sheet.rows) > 2
        is_summed = _is_total(row) or (sums_up and text.casefold() in SUM_LABELS)
        if is_summed:
            if has_counts and copies not in (total, subtotal):
                unmatched.append((row, copies))
            subtotal = 0
        elif text:
            total, subtotal = total + copies, subtotal + copies
            yield row, _card(row, text), copies
        else:
            raise row.error("card", "is empty")
    for row, copies in unmatched:
        if copies != total:
            raise row.error("count", f"is a total, but the cards add up to {total}")


def _is_total(row: Row) -> bool:
    text = row.text("card")
    label = text if any(map(str.isalpha, text)) else next(filter(None, row.cells))
    return TOTAL_LABEL.fullmatch(label) is not None


def _is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and builtin_card(text) is None


def _card(row: Row, text: str) -> Card:
    text = text.removeprefix("'")  # how a spreadsheet is told that +4 is text
    found = builtin_card(text)
    if found is None and parse_number(text) is None:
        return text
    if found is None and text.startswith("+"):
        return f"+{row.whole('card')}"
    return found if isinstance(found, str) else _within(row, "card", -MAX_VALUE, MAX_VALUE)


def _check_own_points(row: Row, card: Card) -> None:
    """The points beside a number, modifier or action may only repeat what it says."""
    text = row.text("points")
    if parse_number(text) is not None:
        own = [card] if isinstance(card, int) else [0, *map(int, re.findall(r"\d+", card))]
        if row.whole("points") not in own:
            raise row.error(
                "points",
                f"is not what card {card} scores; give the card a name, name the column of "
                f'cards with {_CARD}, or ignore this one with "" for {_POINTS}',
            )


def _within(row: Row, column: str, least: int, most: int) -> int:
    number = row.whole(column)
    if not least <= number <= most:
        raise row.error(column, f"is not from {least:,} to {most:,}")
    return number
