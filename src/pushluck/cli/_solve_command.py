"""The solve command, which takes a draw game or the user's own."""

from argparse import Namespace

from . import _game_file, _solve
from ._options import Commands, add_game, add_goal, new_command


def add_command(commands: Commands) -> None:
    about = "the best strategy, its distribution, and what stay-at rules give up"
    parser = new_command(commands, "solve", run, about, "solve 1:4 5:2 +4:1 --max-cards 2")
    add_game(parser)
    add_goal(parser, plot=True)
    about = "run this Python file, and solve the `game` that it defines"
    parser.add_argument("--game", metavar="FILE.py", help=about)


def run(arguments: Namespace) -> None:
    (_solve if arguments.game is None else _game_file).run(arguments)
