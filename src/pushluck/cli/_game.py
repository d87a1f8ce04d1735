"""The game that a command's arguments describe."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .. import Rules, at_least, flip7, read_deck
from .._read.text import Card, Deck, parse_cards, parse_deck, parse_pairs, parse_whole
from ._output import note

COLUMNS = ("card", "count", "points")
_FILE_OPTIONS = {".csv": "--deck", ".tsv": "--deck", ".txt": "--deck", ".py": "solve --game"}


def read_game(arguments: Namespace) -> tuple[Deck, dict[str, Any]]:
    """The deck, and the keywords that every solving function takes."""
    options = read_options(arguments)
    if arguments.is_flip7:
        return dict(flip7.DECK), options
    text = " ".join(word.strip() for word in arguments.deck)
    if bool(text.strip()) == (arguments.deck_list is not None):
        raise ValueError(
            "give either --deck or a DECK, such as 2 2 2 2 or 1:4 5:1, before any --hand or --seen"
        )
    if option := _FILE_OPTIONS.get(os.path.splitext(text)[1].lower()):
        raise ValueError(f"{text[-60:]!r} is no DECK; give a file with {option}")
    if arguments.deck_list is None:
        return parse_deck(text), options
    rules = options["rules"] or Rules()
    columns = {name: getattr(arguments, f"{name}_column") for name in COLUMNS}
    is_piped = arguments.deck_list == "-"
    source = sys.stdin.fileno() if is_piped else arguments.deck_list
    with open(source, encoding="utf-8-sig", closefd=not is_piped) as file:
        deck, points = read_deck(file, rules=rules, **columns)
    for name in rules.points.keys() - deck.keys():
        note(f"--points names {name!r}, which is not in the list")
    return deck, options | {"rules": replace(rules, points=points)}


def read_options(arguments: Namespace) -> dict[str, Any]:
    """The keywords that every solving function takes, apart from a deck list's points."""
    limit = {} if arguments.memory_limit is None else {"memory_limit": arguments.memory_limit}
    return {"rules": _read_rules(arguments), "exact": arguments.exact, **limit}


def _read_rules(arguments: Namespace) -> Rules | None:
    if arguments.is_flip7:
        return replace(flip7.RULES, alone=arguments.alone)
    for name in COLUMNS:
        if arguments.deck_list is None and getattr(arguments, f"{name}_column") is not None:
            raise ValueError(f"--{name}-column needs --deck")
    rules = parse_rules(arguments.max_cards, arguments.bonus, arguments.points, arguments.alone)
    if remark := unpaid_bonus(rules):
        note(remark)
    return rules


def parse_rules(
    max_cards: int | None, bonus: Iterable[str] | None, points: Iterable[str] | None, alone: bool
) -> Rules | None:
    """From texts of CARDS:POINTS and NAME:POINTS pairs; None for no rules."""
    bonuses = _parse_points(bonus)
    if not all(isinstance(cards, int) for cards in bonuses):
        raise ValueError("--bonus takes CARDS:POINTS, such as 7:15")
    named = {str(name): value for name, value in _parse_points(points).items()}
    rules = Rules(max_cards=max_cards, bonus=bonuses, points=named, alone=alone)
    return None if rules == Rules() else rules


def _parse_points(texts: Iterable[str] | None) -> dict[Any, int]:
    return parse_pairs(texts or (), lambda name, text: parse_whole(text, f"the points for {name}"))


def unpaid_bonus(rules: Rules | None) -> str | None:
    """A remark on any bonus that the cap puts out of reach."""
    if rules is None or rules.max_cards is None:
        return None
    past = " or ".join(str(cards) for cards in sorted(rules.bonus) if cards > rules.max_cards)
    ending = f"the game ends at {rules.max_cards}"
    return f"the bonus for {past} cards can never pay, as {ending}" if past else None


def read_cards(texts: list[str] | None, rules: Rules | None) -> list[Card]:
    return parse_cards(",".join(texts or ()), rules.points if rules else ())


def read_utility(arguments: Namespace) -> Any:
    return None if arguments.target is None else at_least(arguments.target)
