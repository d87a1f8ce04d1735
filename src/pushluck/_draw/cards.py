"""What the cards are called. A card's one true name is an int or a lower-case string."""

from collections.abc import Container

from .._common.checks import show, whole_number
from .._common.types import Card

SECOND_CHANCE = "second-chance"
FREEZE = "freeze"
FLIP_THREE = "flip-three"
_ACTIONS = {
    "secondchance": SECOND_CHANCE,
    "freeze": FREEZE,
    "flipthree": FLIP_THREE,
    "flip3": FLIP_THREE,
}


def tidy(name: str) -> str:
    """The name without differences of letter case, spacing, `_` and `×`."""
    return "-".join(name.casefold().replace("×", "x").replace("_", " ").split())


def builtin_card(name: str) -> Card | None:
    """The number, modifier or action that a name spells, if any."""
    text = name.casefold().replace("×", "x").replace("_", " ").strip()
    sign = text[:1] if text.startswith(("+", "x")) else ""
    digits = text[len(sign) :].strip()
    if digits.isascii() and digits.isdigit() and len(digits) < 100:
        return f"{sign}{int(digits)}" if sign else int(digits)
    return _ACTIONS.get(tidy(name).replace("-", ""))


def read_card(found: object, named: Container[str] = ()) -> Card:
    """The true name of a card; `named` has the tidied names from `Rules.points`."""
    if not isinstance(found, str):
        return whole_number(found, "a card that is not a name")
    card = builtin_card(found)
    if card is not None:
        return card
    if tidy(found) in named:
        return tidy(found)
    raise ValueError(
        f"unknown card {show(found)}: a card is an integer, +N, xN, "
        f"{SECOND_CHANCE}, {FREEZE}, {FLIP_THREE} or a name that the rules give points"
    )
