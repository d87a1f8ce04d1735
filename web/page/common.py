"""What the views share: the memory limit, reading a field, and the shapes of answers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pushluck import Distribution
from pushluck._read.text import Card, parse_whole
from pushluck._report.call import Call
from pushluck._report.histogram import histogram_rows
from pushluck._report.numbers import percent

Json = dict[str, Any]
Progress = Callable[[float], object]

MEMORY_LIMIT = 256 << 20  # what a phone can spare
_OUT_OF_MEMORY = "this needs more memory than the page may use; the command line may manage it"

# The package's messages name its arguments and the command's options, where the page has fields.
_FIELD_NAMES = {
    r"\w+= \(--(\w+)-column\)": r"the \1 column field",
    r"\(--points NAME:POINTS\)": "(named cards)",
    r"pays must be 'best'.*": "“Which prize is paid” must be the best prize or every prize",
    r"pays must be 'first'.*": "choose which prize is paid",
    r": it is not JSON \(.*": "; choose a file that was exported from a match",
    r".* or it is damaged: $": _OUT_OF_MEMORY,  # the one cause that has no words
    r"--bonus": "the bonus",
    r", which grows with memory_limit": "",
    r"memory_limit is": "this page's limit is",
}


def reason(error: Exception) -> str:
    text = _OUT_OF_MEMORY if isinstance(error, MemoryError) else str(error)
    for pattern, name in _FIELD_NAMES.items():
        text = re.sub(pattern, name, text)
    return text


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def whole(text: str | None, what: str) -> int | None:
    """The number in a field, or None if it is empty."""
    return parse_whole(text.strip(), what) if text and text.strip() else None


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


def histogram(title: str, label: str, distribution: Distribution) -> Json:
    rows = histogram_rows(distribution)
    most = max(share for _, share, _ in rows)
    cells = [[name, percent(share), percent(at_least)] for name, share, at_least in rows]
    return {
        "title": title,
        "rows": [[label, "chance", "at least"], *cells],
        "bars": [share / most for _, share, _ in rows],
    }
