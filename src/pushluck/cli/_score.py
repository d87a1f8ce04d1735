"""The score command."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader
from itertools import chain

from .. import Rules, expected_score
from .._read.source import blocks_of_lines
from .._report.numbers import Number
from ._game import open_input, read_game, read_options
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
    from .._read.deck_file import read_decks

    options = read_options(arguments)
    # Even a keyword at its default is a tenth of a small deck's time.
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    score = partial(expected_score, **given) if given else expected_score
    show, write = _json_line if arguments.json else _text_line, sys.stdout.write
    names, shares_terminal = given.get("rules", Rules()).points, sys.stdout.isatty()
    with open_input(arguments.file) as file, ProgressLine("scoring") as progress:
        lines = chain.from_iterable(_blocks(file, progress))
        for number, name, deck in read_decks(lines, names, note):
            try:
                text = show(name, score(deck))
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
            if shares_terminal:
                progress.clear()
            write(text)


def _blocks(file: BufferedReader, progress: ProgressLine) -> Iterator[Iterable[str]]:
    """The file's lines, as they come."""
    size, done = os.fstat(file.fileno()).st_size, 0

    def reported(line: str) -> str:
        nonlocal done
        done += len(line) + 1
        progress(min(done / size, 1))
        return line

    for lines in blocks_of_lines(file):
        yield map(reported, lines) if size and sys.stderr.isatty() else lines
        sys.stdout.flush()  # the next block may be long in coming


def _text_line(name: str | None, score: Number) -> str:
    return f"{score}\n" if name is None else f"{printable(name)}\t{score}\n"


def _json_line(name: str | None, score: Number) -> str:
    named = "" if name is None else f'"name": {json_text(name)}, '
    value = repr(score) if isinstance(score, float) else json_text(score)
    return f'{{{named}"expected_score": {value}}}\n'
