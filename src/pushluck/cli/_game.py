"""The game that a command's arguments describe."""

import os
import sys
from argparse import Namespace
from dataclasses import replace
from io import BufferedReader
from typing import Any

from .. import Rules
from .._read.rules import parse_rules
from .._read.text import Deck, parse_deck
from .._report.play import unpaid_bonus
from .._report.reading import deck_account, unused_names
from ._output import note

COLUMNS = ("card", "count", "points")
_LISTS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_FILE_OPTIONS = dict.fromkeys(_LISTS, "--deck") | {".py": "--game"}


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
    rules = options["rules"] or Rules()
    deck: Deck
    if arguments.deck_list is None:
        deck = parse_deck(text, rules.points)
    else:
        from .._read.deck_list import read_deck_list  # which a typed deck need not wait for

        columns = {name: getattr(arguments, f"{name}_column") for name in COLUMNS}
        with open_input(arguments.deck_list) as file:
            deck, points, table = read_deck_list(file, columns, rules, arguments.sheet)
        note(deck_account(deck, table))
        options["rules"] = replace(rules, points=points)
    for remark in unused_names(rules.points, deck):
        note(remark)
    return deck, options


def open_input(path: str) -> BufferedReader:
    """A file's bytes, or for - those of standard input."""
    return open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-")


def read_options(arguments: Namespace) -> dict[str, Any]:
    """The keywords that every solving function takes, apart from a deck list's points."""
    return {"rules": _read_rules(arguments), **given_options(arguments, "exact", "memory_limit")}


def given_options(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of these options that were given, so that the others keep the library's defaults."""
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def _read_rules(arguments: Namespace) -> Rules | None:
    for name in given_options(arguments, "sheet", *(f"{name}_column" for name in COLUMNS)):
        if arguments.deck_list is None:
            raise ValueError(f"--{name.replace('_', '-')} needs --deck")
    rules = parse_rules(arguments.max_cards, arguments.bonus, arguments.points, arguments.alone)
    if remark := unpaid_bonus(rules):
        note(remark)
    return rules
