"""Flip 7's cards and players as people type them."""

import re
from collections.abc import Sequence

from .. import flip7
from .._draw.cards import typed_card
from .numbers import parse_whole
from .text import Card, parse_cards

ATTACKS = ("freeze", "flip-three")


def parse_entered_cards(text: str) -> list[Card]:
    """At a prompt, where any other word may have been meant as a command."""
    cards = parse_cards(text)
    for card in cards:
        if typed_card(str(card)) is None:
            raise ValueError(f"{str(card)[:40]!r} is not a card or a command")
    return cards


def parse_one_card(text: str) -> Card:
    cards = parse_entered_cards(text)
    if len(cards) != 1:
        raise ValueError(f"{text[:40]!r} is not one card")
    return cards[0]


def parse_joining_name(text: str, names: Sequence[str]) -> str:
    """People type a name in any case, so bo is Bo coming back, and no second player."""
    name = text.strip()
    alike = (known for known in names if known.casefold() == name.casefold())
    return name if name in names else next(alike, name)


def parse_rival(text: str) -> flip7.Player:
    """TOTAL[:CARDS][:stayed|bust], such as 150, 150:7,9 or 224:stayed."""
    plain = text.lower().replace("frozen", "stayed")
    found = re.fullmatch(r"\s*(\d[\d,.']{0,12})\s*(?::([^:]*?))??(?::\s*(stayed|bust))?\s*", plain)
    if not found:
        raise ValueError(f"the rival {text[:40]!r} is not like 150, 150:7,9 or 224:stayed")
    hand = parse_cards(found[2] or "")
    if any(card in ATTACKS for card in hand):
        raise ValueError(f"the rival {text[:40]!r} holds a played action card; list it in --seen")
    total = parse_whole(found[1], "the rival's total")
    return flip7.Player(total, hand, found[3] or "playing")  # type: ignore[arg-type]
