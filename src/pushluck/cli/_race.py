"""The race command, which takes a draw game or the user's own."""

from argparse import Namespace

from .._report.race import RaceReport, read_plays, seat_count
from ._game import given_options, read_game
from ._game_file import add_game_file, game_in_file
from ._options import Commands, add_game, add_plot, new_command
from ._output import ProgressLine, note, print_json, print_report_table
from ._plot import plot_race


def add_command(commands: Commands) -> None:
    about = "each seat's chance to win a race to a goal, and how long it lasts"
    parser = new_command(commands, "race", run, about, "race 0 1 2 3 4 5 --goal 50 --players 3")
    add_game(parser, exact=False)
    add_game_file(parser)
    add_plot(parser)
    add = parser.add_argument_group("the race").add_argument
    add("--goal", type=int, required=True, metavar="N", help="the total that wins")
    add("--players", type=int, metavar="N", help="from 1 to 18 (default: 2)")
    about = "first: the first to the goal wins (the default); round: that round is played out"
    add("--finish", choices=("first", "round"), default="first", help=about)
    about = (
        "win, average or a score to stay at: one for all, or one for each seat, as in win,20 "
        "(default: win for one or two players, or else average)"
    )
    add("--play", default="", metavar="HOW", help=about)


def run(arguments: Namespace) -> None:
    # Checked first, or a fault in these options would be blamed on a --game file.
    plays = read_plays(arguments.play, is_own_game=arguments.game is not None)
    seats = seat_count(arguments.players, plays), plays
    with ProgressLine("solving") as progress:
        options = given_options(arguments, "goal", "finish", "memory_limit")
        if arguments.game is None:
            deck, given = read_game(arguments)
            report = RaceReport(deck, *seats, **options | given, progress=progress)
        else:
            with game_in_file(arguments) as game:
                report = RaceReport(game, *seats, **options, progress=progress)
    for remark in report.remarks:
        note(remark)
    if arguments.json:
        print_json(report.figures)
    else:
        print(report.summary())
        for table in report.tables():
            print_report_table(table)
    if arguments.plot:
        plot_race(arguments.plot, report)
