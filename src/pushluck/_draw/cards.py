"""What the cards are called. A card's one true name is an int or a lower-case string."""

from collections.abc import Collection
from functools import lru_cache

from .._common.actions import FLIP_THREE as FLIP_THREE
from .._common.actions import FREEZE as FREEZE
from .._common.actions import SECOND_CHANCE as SECOND_CHANCE
from .._common.checks import show, whole_number
from .._common.types import Card

_ACTIONS = {
    "secondchance": SECOND_CHANCE,
    "freeze": FREEZE,
    "flipthree": FLIP_THREE,
    "flip3": FLIP_THREE,
}


def tidy(name: str) -> str:
    """The name without differences of letter case, spacing, `_` and `×`."""
    return "-".join(name.casefold().replace("×", "x").replace("_", " ").split())


@lru_cache(256)
def builtin_card(name: str) -> Card | None:
    """The number, modifier or action that a name spells, if any."""
    text = name.casefold().replace("×", "x").replace("_", " ").strip()
    sign = text[:1] if text.startswith(("+", "x")) else ""
    digits = text[len(sign) :].strip()
    if digits.isascii() and digits.isdigit() and len(digits) < 100:
        return f"{sign}{int(digits)}" if sign else int(digits)
    return _ACTIONS.get("".join(text.split()).replace("-", ""))


def read_card(found: object, named: Collection[str] = ()) -> Card:
    """The true name of a card; `named` has the tidied names from `Rules.points`."""
    if not isinstance(found, str):
        return whole_number(found, "a card that is not a name")
    card = builtin_card(found)
    if card is not None:
        return card
    if tidy(found) in named:
        return tidy(found)
    # Rules may tell "fire ball" from "fireball", so spaces are ignored only in second place.
    alike = [name for name in named if name.replace("-", "") == tidy(found).replace("-", "")]
    if len(alike) == 1 and builtin_card(alike[0]) is None:
        return alike[0]
    if isinstance(builtin_card(found.strip().removeprefix("-")), int):
        raise ValueError(
            f"card {show(found)} could be a negative number or a penalty; "
            "for the number, write the integer without quotes"
        )
    names = f"one of {show(list(named))}" if named else "a name that the rules give points"
    raise ValueError(
        f"unknown card {show(found)}: a card is an integer, +N, xN, "
        f"{SECOND_CHANCE}, {FREEZE}, {FLIP_THREE} or {names}"
    )


def typed_card(text: str) -> Card | None:
    """As `builtin_card`, but with a player's short forms, and -4 as a number."""
    word = tidy(text).replace("−", "-")
    if word.startswith("-") and isinstance(number := builtin_card(word[1:]), int):
        return -number
    short = {"sc": SECOND_CHANCE, "fr": FREEZE, "f3": FLIP_THREE}.get(word)
    return short or builtin_card(f"x{word[:-1]}" if word.endswith("x") else text)
