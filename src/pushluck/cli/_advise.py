"""The advise command."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from .. import Advice, advise
from .._read.rules import read_cards
from .._report.call import describe_call
from ._game import read_game
from ._options import Commands, add_game, add_position, add_target, new_command
from ._output import ProgressLine, print_json


def add_command(commands: Commands) -> None:
    about = "whether to draw or stop"
    parser = new_command(commands, "advise", run, about, "advise 2 2 2 2 --hand 1")
    add_game(parser)
    add_position(parser, hand=True)
    add_discards(parser)
    add_target(parser)


def add_discards(parser: ArgumentParser) -> None:
    about = "cards out of the pile that are shuffled in when it runs out"
    parser.add_argument("--discards", action="extend", nargs="+", metavar="CARDS", help=about)


def run(arguments: Namespace) -> None:
    deck, options = read_game(arguments)
    hand, seen, discards = (
        read_cards(texts, options["rules"])
        for texts in (arguments.hand, arguments.seen, arguments.discards)
    )
    print_call(partial(advise, deck, hand, seen=seen, discards=discards, **options), arguments)


def print_call(ask: Callable[..., Advice], arguments: Namespace) -> None:
    """`ask` is an `advise` that lacks only its `target` and `progress`."""
    with ProgressLine("solving") as progress:
        for_average = partial(ask, progress=progress)
        advice = for_average(target=arguments.target)
        call = "" if arguments.json else describe_call(advice, arguments.target, for_average)
    print_json(asdict(advice)) if arguments.json else print(call)
