"""The score command."""

import sys
from argparse import Namespace
from functools import partial

from .. import Rules, expected_score
from .._read.deck_file import DeckFile
from .._read.lines import blocks_of_lines
from .._read.text import Card
from .._report.numbers import Number
from ._game import read_game, read_options
from ._options import Commands, add_game, new_command
from ._output import ProgressLine, json_text, note, printable


def add_command(commands: Commands) -> None:
    parser = new_command(commands, "score", run, "the expected score", "score 2 2 2 2")
    add_game(parser)
    parser.add_argument("--file", metavar="PATH", help="one deck a line; - is standard input")


def run(arguments: Namespace) -> None:
    sources = bool(arguments.deck), arguments.deck_list is not None, arguments.file is not None
    if sum(sources) != 1:
        raise ValueError("give either a DECK, --deck or --file, such as: pushluck score 2 2 2 2")
    if arguments.file is not None:
        _score_file(arguments)
        return
    deck, options = read_game(arguments)
    with ProgressLine("scoring") as progress:
        score = expected_score(deck, progress=progress, **options)
    print((_json_line if arguments.json else _text_line)(None, score), end="")


def _score_file(arguments: Namespace) -> None:
    options = read_options(arguments)
    decks = DeckFile(partial(_is_card, options["rules"]), note)
    # Even a keyword at its default is a tenth of a small deck's time.
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    score = partial(expected_score, **given) if given else expected_score
    show, write = _json_line if arguments.json else _text_line, sys.stdout.write
    is_watched, shares_terminal, before = sys.stderr.isatty(), sys.stdout.isatty(), 0.0
    with ProgressLine("scoring") as progress:
        for first, lines, done in blocks_of_lines(arguments.file):
            for number, line in enumerate(lines, first):
                try:
                    row = decks.parse(line, number)
                    if row is None:
                        continue
                    text = show(row[0], score(row[1]))
                except ValueError as error:
                    raise ValueError(f"line {number}: {error}") from None
                if shares_terminal:
                    progress.clear()
                write(text)
                if is_watched:
                    progress(before + (done - before) * (number - first) / len(lines))
            sys.stdout.flush()  # the next block may be long in coming
            before = done
    decks.finish(number)


def _text_line(name: str | None, score: Number) -> str:
    return f"{score}\n" if name is None else f"{printable(name)}\t{score}\n"


def _json_line(name: str | None, score: Number) -> str:
    named = "" if name is None else f'"name": {json_text(name)}, '
    value = repr(score) if isinstance(score, float) else json_text(score)
    return f'{{{named}"expected_score": {value}}}\n'


def _is_card(rules: Rules | None, card: Card) -> bool:
    try:
        expected_score({card: 0}, rules=rules)
    except ValueError:
        return False
    return True
