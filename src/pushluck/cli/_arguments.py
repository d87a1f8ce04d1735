"""The commands and their options."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from .. import __version__
from . import _advise, _info, _score, _scratch, _solve, _track
from ._plot import plot_path
from ._text import parse_size


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # With a space before it, argparse does not take a card such as -4:2 for an option.
    return build_parser().parse_args([re.sub(r"^(?=-\d)", " ", word) for word in argv])


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pushluck",
        **_help("Exact odds and optimal play for draw games and scratch cards.", "score 2 2 2 2"),
    )
    parser.add_argument("--version", action="version", version=f"pushluck {__version__}")
    parser.set_defaults(is_flip7=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    score = _command(commands, "score", _score.run, "the expected score", "score 2 2 2 2")
    _add_game(score)
    score.add_argument("--file", metavar="PATH", help="one deck a line; - is standard input")

    about = "the best strategy, its distribution, and what stay-at rules give up"
    solve = _command(commands, "solve", _solve.run, about, "solve 1:4 5:2 +4:1 --max-cards 2")
    _add_game(solve)
    _add_goal(solve, plot=True)

    about = "whether to draw or stop"
    advise = _command(commands, "advise", _advise.run, about, "advise 2 2 2 2 --hand 1")
    _add_game(advise)
    _add_position(advise, hand=True)
    _add_goal(advise, plot=False)

    _add_scratch(commands)
    _add_flip7(commands)
    _command(commands, "info", _info.run, "the version, the backend, and why that one", "info")
    return parser


def _add_scratch(commands: Any) -> None:
    example = "scratch --symbol win:2:2:30 --symbol lose:1:1 --spaces 16"
    scratch = _command(commands, "scratch", _scratch.run, "the odds of a scratch card", example)
    add = scratch.add_argument
    add("--spaces", type=int, metavar="N", help="in all (default: 16, or as many as the symbols)")
    add("--exact", action="store_true", help="give fractions")
    add = scratch.add_argument_group("the simple form: every winner before any loser").add_argument
    add("--winners", type=int, metavar="N", help="default: 2")
    add("--losers", type=int, metavar="N", help="default: 1")
    add = scratch.add_argument_group("any card").add_argument
    add(
        "--symbol",
        action="extend",
        nargs="+",
        metavar="NAME:COUNT[:NEED[:PRIZE]]",
        help="COUNT spaces show it; NEED of them end the card and pay PRIZE",
    )
    add("--max-scratches", type=int, metavar="N", help="the most spaces that may be scratched")
    add("--simulate", type=int, metavar="N", help="also scratch N shuffled cards")
    add("--seed", type=int, metavar="N", help="repeat a simulation")
    add("--plot", type=plot_path, metavar="FILE", help="write a .png or .svg")


def _add_flip7(commands: Any) -> None:
    about = "the card game Flip 7"
    flip7 = commands.add_parser("flip7", help=about, **_help(about, "flip7 advise --hand 10,12"))
    flip7.set_defaults(is_flip7=True)
    commands = flip7.add_subparsers(required=True, metavar="COMMAND")
    about = "the best strategy for a round"
    solve = _command(commands, "solve", _solve.run, about, "flip7 solve --target 40")
    about, example = "whether to draw or stop", "flip7 advise --hand 10,12,+4 --seen 12,5"
    advise = _command(commands, "advise", _advise.run, about, example)
    about = "count the cards at the table and get a call after each"
    track = _command(commands, "track", _track.run, about, "flip7 track")
    for parser in (solve, advise):
        _add_position(parser, hand=parser is advise)
        _add_solver_options(parser)
    for parser in (solve, advise, track):
        parser.add_argument("--alone", action="store_true", help="you are the last player in")
        _add_goal(parser, plot=parser is solve)


def _help(about: str, example: str) -> dict[str, Any]:
    return {
        "description": about,
        "epilog": f"example:\n  pushluck {example}",
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,  # a new option would break a script's abbreviation
    }


def _command(
    commands: Any, name: str, run: Callable[[argparse.Namespace], None], about: str, example: str
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=about, **_help(about, example))
    parser.add_argument("--json", action="store_true", help="print JSON, with the API's names")
    parser.set_defaults(run=run)
    return parser


def _add_game(parser: argparse.ArgumentParser) -> None:
    about = "the counts of 0, 1, 2 and so on, or CARD:COUNT pairs such as 1:4 5:1 +4:1"
    parser.add_argument("deck", nargs="*", metavar="DECK", help=about)
    _add_solver_options(parser)
    add = parser.add_argument_group("rules").add_argument
    add("--max-cards", type=int, metavar="N", help="holding N numbers ends the game")
    add(
        "--bonus", action="append", metavar="CARDS:POINTS", help="for ending with that many numbers"
    )
    add("--points", action="append", metavar="NAME:POINTS", help="what a named card scores")
    add("--alone", action="store_true", help="freeze and flip-three act on you")


def _add_solver_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--exact", action="store_true", help="give fractions")
    add("--memory-limit", type=parse_size, metavar="SIZE", help="such as 512M or 8G (default: 2G)")


def _add_position(parser: argparse.ArgumentParser, *, hand: bool) -> None:
    cards: dict[str, Any] = {"action": "extend", "nargs": "+", "metavar": "CARDS"}
    if hand:
        parser.add_argument("--hand", required=True, help="your cards, such as 3,7", **cards)
    parser.add_argument("--seen", help="other players' cards, and discards", **cards)


def _add_goal(parser: argparse.ArgumentParser, *, plot: bool) -> None:
    add = parser.add_argument
    add("--target", type=int, metavar="N", help="play for the best chance of N points or more")
    if plot:
        add("--plot", type=plot_path, metavar="FILE", help="write a .png or .svg")
