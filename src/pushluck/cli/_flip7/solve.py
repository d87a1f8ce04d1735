"""The `pushluck flip7 solve` command."""

from argparse import Namespace
from collections import Counter
from dataclasses import replace
from functools import partial

from ... import flip7
from ..._read.text import parse_cards
from .._game import given_options
from .._solve import report_on_deck


def run(arguments: Namespace) -> None:
    seen = parse_cards(",".join(arguments.seen or ()))
    options = given_options(arguments, "exact", "memory_limit")
    solve = partial(flip7.solve, seen=seen, alone=arguments.alone, **options)
    pile = Counter(flip7.DECK) - Counter(seen)
    rules = replace(flip7.RULES, alone=arguments.alone)
    report_on_deck(solve, dict(pile), options | {"rules": rules}, arguments)
