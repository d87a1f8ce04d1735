"""The solve command, which takes a draw game or the user's own."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import Strategy, TooLargeError, solve
from .._read.text import Deck
from .._report.play import PlayReport
from .._report.stay_at import stay_at_rules, stay_at_table
from ._game import given_options, read_game
from ._game_file import add_game_file, game_in_file
from ._options import Commands, add_game, add_plot, add_target, new_command
from ._output import ProgressLine, note, print_json, print_report_table
from ._plot import plot_scores


def add_command(commands: Commands) -> None:
    about = "the best strategy, its distribution, and what stay-at rules give up"
    parser = new_command(commands, "solve", run, about, "solve 1:4 5:2 +4:1 --max-cards 2")
    add_game(parser)
    add_target(parser)
    add_plot(parser)
    add_game_file(parser)


def run(arguments: Namespace) -> None:
    if arguments.game is None:
        deck, options = read_game(arguments)
        report_on_deck(partial(solve, deck, **options), deck, options, arguments)
        return
    with game_in_file(arguments) as game:
        options = given_options(arguments, "exact", "memory_limit")
        report = _best_play(partial(game.solve, **options), arguments.target)
    print_json(report.figures) if arguments.json else _print_report(report, arguments.exact)
    if arguments.plot:
        plot_scores(arguments.plot, report, "final score")


def report_on_deck(
    solve: Callable[..., Strategy], deck: Deck, options: dict[str, Any], arguments: Namespace
) -> None:
    """`solve` lacks only its `target` and `progress`. The stay-at rules play `deck`."""
    report = _best_play(solve, arguments.target, options["rules"])
    if not arguments.json:  # now, since the stay-at rules take longest
        _print_report(report, arguments.exact)
        sys.stdout.flush()
    try:
        with ProgressLine("trying stay-at rules") as progress:
            rules = stay_at_rules(deck, report, progress=progress, **options)
    except TooLargeError as error:
        rules = []
        note(str(error))
    if arguments.json:
        print_json(report.figures | {"stay_at": [rule._asdict() for rule in rules]})
    elif rules:
        print_report_table(stay_at_table(rules, arguments.target))
    if arguments.plot:
        plot_scores(arguments.plot, report, "final score; a bust is 0")


def _best_play(solve: Callable[..., Any], target: int | None, rules: Any = None) -> PlayReport:
    with ProgressLine("solving") as progress:
        best = solve(target=target, progress=progress)
        progress.label = "working out the distribution"
        return PlayReport(best, target, rules)


def _print_report(report: PlayReport, is_exact: bool) -> None:
    print(report.summary(rounded=not is_exact))
    print_report_table(report.histogram())
