"""`--game`: the game that a Python file defines."""

import runpy
import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from .. import Game, TooLargeError
from ._game import read_options


def add_game_file(parser: ArgumentParser) -> None:
    about = "in place of DECK: run this Python file, and take the `game` that it defines"
    parser.add_argument("--game", metavar="FILE.py", help=about)


@contextmanager
def game_in_file(arguments: Namespace) -> Iterator[Game[Any, Any]]:
    """Solve it inside the block, since that runs the user's functions."""
    path = Path(arguments.game)
    if read_options(arguments)["rules"] or arguments.deck or arguments.deck_list:
        raise ValueError("--game takes its deck and rules from the file, so give no others")
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    with _users_code(path):
        game = runpy.run_path(str(path)).get("game")
    if not isinstance(game, Game):
        raise ValueError(f"{path} must set game = Game(...), outside any function or __main__ test")
    with _users_code(path):
        yield game


@contextmanager
def _users_code(path: Path) -> Iterator[None]:
    """It can import its neighbours, its prints stay out of the results, and a fault is one line."""
    sys.path.insert(0, folder := str(path.resolve().parent))
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (TooLargeError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        raise ValueError(_describe(error, str(path))) from error
    finally:
        sys.path.remove(folder)


def _describe(error: Any, file: str) -> str:
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == file
    ]
    place = f"{file}, line {lines[-1]}" if lines else file
    notes = getattr(error, "__notes__", [])
    return "; ".join([f"{place}: {type(error).__name__}: {error}", *notes])
