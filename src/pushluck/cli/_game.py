"""The game that a command's arguments describe."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from .. import Rules, at_least, flip7
from ._text import Card, Deck, parse_cards, parse_deck, parse_pairs, parse_whole


def read_game(arguments: Namespace) -> tuple[Deck, dict[str, Any]]:
    """The deck, and the keywords that every solving function takes."""
    return _typed_deck(arguments), read_options(arguments)


def _typed_deck(arguments: Namespace) -> Deck:
    if arguments.is_flip7:
        return dict(flip7.DECK)
    text = " ".join(word.strip() for word in arguments.deck)
    if not text.strip():
        raise ValueError("give a DECK, such as 2 2 2 2 or 1:4 5:1, before any --hand or --seen")
    return parse_deck(text)


def read_rules(arguments: Namespace) -> Rules | None:
    if arguments.is_flip7:
        return replace(flip7.RULES, alone=arguments.alone)
    bonus, points = _read_points(arguments.bonus), _read_points(arguments.points)
    if not all(isinstance(cards, int) for cards in bonus):
        raise ValueError("--bonus takes CARDS:POINTS, such as 7:15")
    points = {str(name): value for name, value in points.items()}
    rules = Rules(max_cards=arguments.max_cards, bonus=bonus, points=points, alone=arguments.alone)
    return None if rules == Rules() else rules


def _read_points(texts: list[str] | None) -> dict[Any, int]:
    return parse_pairs(texts or (), lambda name, text: parse_whole(text, f"the points for {name}"))


def read_cards(texts: list[str] | None, rules: Rules | None) -> list[Card]:
    return parse_cards(",".join(texts or ()), rules.points if rules else ())


def read_options(arguments: Namespace) -> dict[str, Any]:
    """The keywords that every solving function takes."""
    limit = {} if arguments.memory_limit is None else {"memory_limit": arguments.memory_limit}
    return {"rules": read_rules(arguments), "exact": arguments.exact, **limit}


def read_utility(arguments: Namespace) -> Any:
    return None if arguments.target is None else at_least(arguments.target)
