"""The game that a command's arguments describe."""

import os
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

from .. import Rules, read_deck
from .._read.rules import parse_rules
from .._read.text import Deck, parse_deck
from .._report.play import unpaid_bonus
from ._output import note

COLUMNS = ("card", "count", "points")
_FILE_OPTIONS = {".csv": "--deck", ".tsv": "--deck", ".txt": "--deck", ".py": "solve --game"}


def read_game(arguments: Namespace) -> tuple[Deck, dict[str, Any]]:
    """The deck, and the keywords that every solving function takes."""
    options = read_options(arguments)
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
    return {"rules": _read_rules(arguments), **given_options(arguments, "exact", "memory_limit")}


def given_options(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that were given, so that the others keep the library's defaults."""
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def _read_rules(arguments: Namespace) -> Rules | None:
    for name in COLUMNS:
        if arguments.deck_list is None and getattr(arguments, f"{name}_column") is not None:
            raise ValueError(f"--{name}-column needs --deck")
    rules = parse_rules(arguments.max_cards, arguments.bonus, arguments.points, arguments.alone)
    if remark := unpaid_bonus(rules):
        note(remark)
    return rules
