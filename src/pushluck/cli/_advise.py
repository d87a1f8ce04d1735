"""The advise command for any deck, and the wording of a call."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from .. import Advice, advise
from ._game import read_cards, read_game
from ._options import Commands, add_game, add_goal, add_position, new_command
from ._output import ProgressLine, amount, chance_text, print_json


def add_command(commands: Commands) -> None:
    about = "whether to draw or stop"
    parser = new_command(commands, "advise", run, about, "advise 2 2 2 2 --hand 1")
    add_game(parser)
    add_position(parser, hand=True)
    add_discards(parser)
    add_goal(parser, plot=False)


def add_discards(parser: ArgumentParser) -> None:
    about = "cards out of the pile that are shuffled in when it runs out"
    parser.add_argument("--discards", action="extend", nargs="+", metavar="CARDS", help=about)


def run(arguments: Namespace) -> None:
    deck, options = read_game(arguments)
    hand, seen, discards = (
        read_cards(texts, options["rules"])
        for texts in (arguments.hand, arguments.seen, arguments.discards)
    )
    print_call(partial(advise, deck, hand, seen=seen, discards=discards, **options), arguments)


def print_call(ask: Callable[..., Advice], arguments: Namespace) -> None:
    """`ask` is an `advise` that lacks only its `target` and `progress`."""
    with ProgressLine("solving") as progress:
        for_average = partial(ask, progress=progress)
        advice = for_average(target=arguments.target)
        call = "" if arguments.json else describe_call(advice, arguments.target, for_average)
    print_json(asdict(advice)) if arguments.json else print(call)


def describe_call(advice: Advice, target: int | None, for_average: Callable[[], Advice]) -> str:
    """The call in one line, with the better choice first."""
    stop, draw = advice.stop_value, advice.draw_value
    if target is not None and stop == draw == 0:  # a tie that says nothing about what to do
        return f"{describe_call(for_average(), None, for_average)} ({target} is out of reach)"
    show = amount if target is None else chance_text
    goal = "" if target is None else f" to reach {target}"
    average = "" if goal else " on average"
    if draw is None:
        return f"STOP: {show(stop)}{goal}; no draw is allowed"
    bust = f"{chance_text(advice.bust_probability, 0)} to bust"
    if target is not None and math.isclose(stop, draw, rel_tol=1e-12):
        bust += " (a tie, so play for points)"
    if advice.draw:
        return f"DRAW: {show(draw)}{goal}{average}, against {show(stop)} for stopping; {bust}"
    return f"STOP: {show(stop)}{goal}, against {show(draw)}{average} for drawing; {bust}"
