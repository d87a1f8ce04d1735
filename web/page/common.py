"""What the views share: the memory limit, reading a field, and the shapes of answers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pushluck import TooLargeError
from pushluck._read.text import Card, parse_whole
from pushluck._report.call import Call
from pushluck._report.numbers import percent
from pushluck._report.table import Table

Json = dict[str, Any]
Progress = Callable[[float], object]

MEMORY_LIMIT = 256 << 20  # what a phone can spare
# What the package's messages call each setting here.
LABELS = {
    "memory_limit": "this page's limit",
    "deck": "“Deck”",
    "card_column": "“Card column”",
    "count_column": "“Count column”",
    "points_column": "“Points column”",
    "max_cards": "“Most numbers held”",
    "bonus": "“Bonus”",
    "points": "“Named cards”",
    "target": "“Target”",
    "hand": "“Your hand”",
    "seen": "“Cards seen”",
    "goal": "“Goal”",
    "players": "“Players”",
    "spaces": "“Spaces”",
    "max_scratches": "“Scratches allowed”",
    "pays": "“Which prize is paid”",
    "best_or_all": "the best prize or every prize",
    "cards": "“Cards printed”",
}


def reason(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "this needs more memory than the page may use; the command line may manage it"
    return str(error)


@contextmanager
def about(label: str, *, if_large: str = "") -> Iterator[None]:
    """An error starts with the label of the field at fault, and one of size says what to try."""
    try:
        yield
    except (ValueError, OverflowError, MemoryError) as error:
        text = f"{label}: " * bool(label) + reason(error)
        is_large = if_large and isinstance(error, TooLargeError | MemoryError)
        raise ValueError(f"{text}. Try {if_large}." if is_large else text) from None


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def whole(text: str | None, what: str) -> int | None:
    """The number in a field, or None if it is empty."""
    return parse_whole(text.strip(), what) if text and text.strip() else None


def whole_field(fields: Json, name: str) -> int | None:
    return whole(fields.get(name), LABELS[name])


def chance(value: float, decimals: int = 0) -> Json:
    # In a narrow column, a tiny chance has no room for its digits.
    is_tiny = decimals == 0 and 0 < value < 0.01
    return {"value": value, "text": "<1%" if is_tiny else percent(value, decimals)}


def call(made: Call, *, without_bust: bool = False) -> Json:
    """`without_bust` is for a view in which the risk has a meter of its own."""
    reason = (made._replace(risk="") if without_bust else made).explanation
    return {"verb": made.verb, "reason": reason, "isDraw": made.verb == "DRAW"}


def pad(cards: Iterable[Card], pile: Iterable[Card] | Mapping[Card, int]) -> list[Json]:
    left = Counter(pile)
    return [{"card": card, "left": left[card]} for card in in_pad_order(cards)]


def in_pad_order(cards: Iterable[Card]) -> list[Card]:
    """A multiplier follows the numbers, which fills the rows of seven keys."""
    return sorted(cards, key=lambda card: (isinstance(card, str), str(card)[0] != "x"))


def section(table: Table) -> Json:
    return {name: value for name, value in table._asdict().items() if value}
