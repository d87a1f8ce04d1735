"""The score command."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedReader
from itertools import chain
from typing import TYPE_CHECKING, Any

from .. import Rules, expected_score
from .._read.source import blocks_of_lines
from .._read.text import FiledDeck
from .._report.numbers import Number
from ._game import open_input, read_game, read_options
from ._options import Commands, add_game, add_target, new_command
from ._output import ProgressLine, json_text, note, printable

if TYPE_CHECKING:
    from ._sweep import Sweep


def add_command(commands: Commands) -> None:
    parser = new_command(commands, "score", run, "the expected score", "score 2 2 2 2")
    add_game(parser)
    add = parser.add_argument
    add("--file", metavar="PATH", help="one deck a line; - is standard input")
    about = "also print the chance of a bust and the value; --target and --stay-at imply it"
    add("--sweep", action="store_true", help=about)
    add_target(parser)
    add("--stay-at", type=int, metavar="N", help="draw until the score is N or more")


def run(arguments: Namespace) -> None:
    sources = bool(arguments.deck), arguments.deck_list is not None, arguments.file is not None
    if sum(sources) != 1:
        raise ValueError("give either a DECK, --deck or --file, such as: pushluck score 2 2 2 2")
    if arguments.file is not None:
        _score_file(arguments)
        return
    deck, options = read_game(arguments)
    with ProgressLine("scoring") as progress:
        if columns := _sweep(arguments, options | {"progress": progress}, progress):
            columns.print([(0, None, deck)])
            return
        score = expected_score(deck, progress=progress, **options)
    print((_json_line if arguments.json else _text_line)(None, score), end="")


def _score_file(arguments: Namespace) -> None:
    from .._read.deck_file import read_decks

    options = read_options(arguments)
    names = (options["rules"] or Rules()).points
    with open_input(arguments.file) as file, ProgressLine("scoring") as progress:
        columns = _sweep(arguments, options, progress)
        blocks = _blocks(file, progress, columns.flush if columns else sys.stdout.flush)
        decks = read_decks(chain.from_iterable(blocks), names, note)
        if columns:
            columns.print(decks)
        else:
            _print_scores(decks, options, arguments.json, progress)


def _sweep(arguments: Namespace, options: dict[str, Any], progress: ProgressLine) -> "Sweep | None":
    if not arguments.sweep and arguments.target is None and arguments.stay_at is None:
        return None
    from ._sweep import Sweep  # which a plain score need not wait for

    return Sweep(arguments, options, progress)


def _print_scores(
    decks: Iterable[FiledDeck], options: dict[str, Any], is_json: bool, progress: ProgressLine
) -> None:
    # Even a keyword at its default is a tenth of a small deck's time.
    given = {
        name: value for name, value in options.items() if value is not None and value is not False
    }
    score = partial(expected_score, **given) if given else expected_score
    show, write = _json_line if is_json else _text_line, sys.stdout.write
    shares_terminal = sys.stdout.isatty()
    for number, name, deck in decks:
        try:
            text = show(name, score(deck))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        if shares_terminal:
            progress.clear()
        write(text)


def _blocks(
    file: BufferedReader, progress: ProgressLine, flush: Callable[[], None]
) -> Iterator[Iterable[str]]:
    """The file's lines, as they come."""
    size, done = os.fstat(file.fileno()).st_size, 0

    def reported(line: str) -> str:
        nonlocal done
        done += len(line) + 1
        progress(min(done / size, 1))
        return line

    for lines in blocks_of_lines(file):
        yield map(reported, lines) if size and sys.stderr.isatty() else lines
        flush()  # the next block may be long in coming


def _text_line(name: str | None, score: Number) -> str:
    return f"{score}\n" if name is None else f"{printable(name)}\t{score}\n"


def _json_line(name: str | None, score: Number) -> str:
    named = "" if name is None else f'"name": {json_text(name)}, '
    value = repr(score) if isinstance(score, float) else json_text(score)
    return f'{{{named}"expected_score": {value}}}\n'
