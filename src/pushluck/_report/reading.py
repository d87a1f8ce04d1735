"""What is said about a list that was read, so that its owner can see that none of it was missed."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .._common.checks import show
from .._common.settings import setting
from .._read.text import Deck

if TYPE_CHECKING:
    from .. import Symbol
    from .._read.table import Table

MOST_LISTED = 8


def deck_account(deck: Mapping[int | str, int], table: "Table") -> str:
    kinds = sum(copies > 0 for copies in deck.values())
    amount = f"{_counted(sum(deck.values()), 'card')} of {_counted(kinds, 'kind')}"
    return _account(amount + ", one in each row," * ("count" not in table.places), table)


def symbols_account(symbols: Mapping[str, "Symbol"], table: "Table") -> str:
    spaces = sum(symbol.count for symbol in symbols.values())
    return _account(f"{_counted(len(symbols), 'symbol')} on {_counted(spaces, 'space')}", table)


def unused_names(names: Iterable[str], deck: Deck) -> list[str]:
    """A remark on each name that was given points, and may be misspelt."""

    def letters(card: object) -> str:
        return "".join(filter(str.isalnum, str(card).casefold()))

    held = set(map(letters, range(len(deck)) if isinstance(deck, list) else deck))
    return [
        f"{setting('points')} names {name!r}, which is not in the deck"
        for name in names
        if letters(name) not in held
    ]


def _account(amount: str, table: "Table") -> str:
    used = [show(table.headings[place]) for place in sorted(set(table.places.values()))]
    source = _listed("the column", used) if table.line else "a list with no headings"
    parts = [
        f"read {amount} from {source}" + f" of the sheet {show(table.sheet)}" * bool(table.sheet)
    ]
    if unused := [table.headings[place] or place + 1 for place in table.unused()]:
        parts.append(f"did not use {_listed('the column', list(map(show, unused)))}")
    lines: dict[str, list[str]] = {}
    for line, reason in table.skipped.items():
        lines.setdefault(reason, []).append(str(line))
    skipped = [f"{_listed('line', lines[reason])} ({reason})" for reason in lines]
    return "; ".join(parts + [f"skipped {', '.join(skipped)}"] * bool(skipped))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listed(noun: str, items: list[str]) -> str:
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1:,} more"]
    *others, last = items
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"
