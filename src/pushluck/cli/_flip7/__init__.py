"""The flip7 command and its own commands."""

from .. import _advise
from .._options import (
    Commands,
    add_plot,
    add_position,
    add_solver_options,
    add_target,
    help_for,
    new_command,
)
from . import advise as _flip7_advise
from . import match as _match
from . import solve as _solve
from . import track as _track


def add_command(commands: Commands) -> None:
    about = "the card game Flip 7"
    flip7 = commands.add_parser("flip7", help=about, **help_for(about, "flip7 advise --hand 10,12"))
    commands = flip7.add_subparsers(required=True, metavar="COMMAND")
    about = "the best strategy for a round"
    solve = new_command(commands, "solve", _solve.run, about, "flip7 solve --target 40")
    about, example = "whether to draw or stop", "flip7 advise --hand 10,12,+4 --seen 12,5"
    advise = new_command(commands, "advise", _flip7_advise.run, about, example)
    about = "count the cards at the table and get a call after each"
    track = new_command(commands, "track", _track.run, about, "flip7 track")
    for parser in (solve, advise):
        add_position(parser, hand=parser is advise)
        add_solver_options(parser)
    for parser in (solve, advise, track):
        parser.add_argument("--alone", action="store_true", help="you are the last player in")
        add_target(parser)
    add_plot(solve)
    _advise.add_discards(advise)
    _flip7_advise.add_match_options(advise)
    _match.add_command(commands)
