"""The options that commands share."""

import argparse
from collections.abc import Callable
from typing import Any, TypeAlias

from .._read.text import parse_size, parse_whole
from ._game import COLUMNS
from ._plot import plot_path

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


def help_for(about: str, example: str) -> dict[str, Any]:
    return {
        "description": about,
        "epilog": f"example:\n  pushluck {example}",
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,  # a new option would break a script's abbreviation
    }


def new_command(
    commands: Commands,
    name: str,
    run: Callable[[argparse.Namespace], None],
    about: str,
    example: str,
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=about, **help_for(about, example)
    )
    parser.register("type", int, _explained(lambda text: parse_whole(text, "its value")))
    parser.add_argument("--json", action="store_true", help="print JSON, with the API's names")
    parser.set_defaults(run=run)
    return parser


def add_game(parser: argparse.ArgumentParser, *, exact: bool = True) -> None:
    about = "the counts of 0, 1, 2 and so on, or CARD:COUNT pairs such as 1:4 5:1 +4:1"
    parser.add_argument("deck", nargs="*", metavar="DECK", help=about)
    add_solver_options(parser, exact=exact)
    add = parser.add_argument_group("a deck list, in place of DECK").add_argument
    about = "a CSV or .xlsx file with a card in each row; - is standard input"
    add("--deck", dest="deck_list", metavar="PATH", help=about)
    for name in COLUMNS:
        add(f"--{name}-column", metavar="HEADING", help="where the headings don't say which")
    add_sheet(add)
    add = parser.add_argument_group("rules").add_argument
    add("--max-cards", type=int, metavar="N", help="holding N numbers ends the game")
    add(
        "--bonus", action="append", metavar="CARDS:POINTS", help="for ending with that many numbers"
    )
    add("--points", action="append", metavar="NAME:POINTS", help="what a named card scores")
    add("--alone", action="store_true", help="freeze and flip-three act on you")


def add_sheet(add: Callable[..., object]) -> None:
    add("--sheet", metavar="NAME", help="the list's sheet, in a workbook that has several lists")


def _explained(parse: Callable[[str], int]) -> Callable[[str], int]:
    """Of a plain ValueError, argparse says only that the value is invalid."""

    def read(text: str) -> int:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return read


def add_solver_options(parser: argparse.ArgumentParser, *, exact: bool = True) -> None:
    add = parser.add_argument
    if exact:
        add("--exact", action="store_true", help="give fractions")
    add(
        "--memory-limit",
        type=_explained(parse_size),
        metavar="SIZE",
        help="such as 512M or 8G (default: 2G)",
    )


def add_position(parser: argparse.ArgumentParser, *, hand: bool) -> None:
    cards: dict[str, Any] = {"action": "extend", "nargs": "+", "metavar": "CARDS"}
    if hand:
        parser.add_argument("--hand", required=True, help="your cards, such as 3,7", **cards)
    parser.add_argument("--seen", help="other cards that are out of the pile", **cards)


def add_target(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", type=int, metavar="N", help="play for the best chance of N points or more")


def add_plot(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plot", type=plot_path, metavar="FILE", help="write a .png or .svg")
