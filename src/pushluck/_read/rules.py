"""House rules as people type them."""

from collections.abc import Iterable
from typing import Any

from .. import Rules
from .._common.settings import setting
from .text import Card, parse_cards, parse_pairs, parse_whole


def parse_rules(
    max_cards: int | None, bonus: Iterable[str] | None, points: Iterable[str] | None, alone: bool
) -> Rules | None:
    """From texts of CARDS:POINTS and NAME:POINTS pairs; None for no rules."""
    bonuses = _parse_points("bonus", bonus, ())
    named = _parse_points("points", points, None)
    rules = Rules(max_cards=max_cards, bonus=bonuses, points=named, alone=alone)
    return None if rules == Rules() else rules


def _parse_points(
    keyword: str, texts: Iterable[str] | None, names: tuple[()] | None
) -> dict[Any, int]:
    try:
        pairs: dict[Any, int] = parse_pairs(
            texts or (), lambda name, text: parse_whole(text, f"the score for {name}"), names
        )
        if keyword == "bonus" and not all(isinstance(cards, int) for cards in pairs):
            raise ValueError("it takes CARDS:POINTS, such as 7:15")
        Rules(bonus=pairs) if keyword == "bonus" else Rules(points=pairs)  # which checks them
        return pairs
    except ValueError as error:
        raise ValueError(f"{setting(keyword)}: {error}") from None


def read_cards(texts: list[str] | None, rules: Rules | None) -> list[Card]:
    return parse_cards(",".join(texts or ()), rules.points if rules else ())
