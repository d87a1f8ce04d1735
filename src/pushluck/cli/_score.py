"""The score command."""

import sys
from argparse import Namespace
from functools import partial

from .. import Rules, expected_score
from ._deck_file import read_decks
from ._game import read_game, read_options
from ._options import Commands, add_game, new_command
from ._output import Number, ProgressLine, print_json
from ._text import Card


def add_command(commands: Commands) -> None:
    parser = new_command(commands, "score", run, "the expected score", "score 2 2 2 2")
    add_game(parser)
    parser.add_argument("--file", metavar="PATH", help="one deck a line; - is standard input")


def run(arguments: Namespace) -> None:
    if bool(arguments.deck) == (arguments.file is not None):
        raise ValueError("give either a DECK or --file, such as: pushluck score 2 2 2 2")
    options, shares_terminal = read_options(arguments), sys.stdout.isatty()
    with ProgressLine("scoring") as progress:

        def show(score: Number) -> None:
            if shares_terminal:
                progress.clear()
            print_json({"expected_score": score}) if arguments.json else print(score)

        if arguments.file is None:
            show(expected_score(read_game(arguments)[0], progress=progress, **options))
            return
        for line, deck, done in read_decks(arguments.file, partial(_is_card, options["rules"])):
            try:
                score = expected_score(deck, **options)
            except ValueError as error:
                raise ValueError(f"line {line}: {error}") from None
            show(score)
            progress(done)


def _is_card(rules: Rules | None, card: Card) -> bool:
    try:
        expected_score({card: 0}, rules=rules)
    except ValueError:
        return False
    return True
