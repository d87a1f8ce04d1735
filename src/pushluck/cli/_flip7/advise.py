"""The `pushluck flip7 advise` command: for points, or, given the totals, to win the match."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial
from typing import Any

from ... import flip7
from ..._read.flip7_text import parse_one_card, parse_rival
from ..._read.text import parse_cards
from ..._report.match import aim_for, call_for
from ..._report.numbers import percent
from .._advise import print_call
from .._game import given_options
from .._output import ProgressLine, print_json, print_table
from .position import quick_position


def add_match_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("to play to win the match").add_argument
    add("--total", type=int, metavar="N", help="your total from earlier rounds")
    add(
        "--rival",
        action="extend",
        nargs="+",
        metavar="RIVAL",
        help="each as TOTAL[:CARDS][:stayed|bust], in the order of play after you",
    )
    add("--goal", type=int, metavar="N", help=f"the total that wins (default: {flip7.GOAL})")
    add("--aim", metavar="CARD", help="ask who should get this action card, which you drew")


def run(arguments: Namespace) -> None:
    hand, seen, discards = (
        parse_cards(",".join(texts or ()))
        for texts in (arguments.hand, arguments.seen, arguments.discards)
    )
    table: dict[str, Any] = {"seen": seen, "discards": discards, "alone": arguments.alone}
    limit = given_options(arguments, "memory_limit")
    if all(getattr(arguments, name) is None for name in ("total", "rival", "goal", "aim")):
        print_call(partial(flip7.advise, hand, exact=arguments.exact, **table, **limit), arguments)
        return
    if arguments.total is None or arguments.rival is None:
        raise ValueError("to play to win, give your --total and a --rival for each other player")
    if arguments.target is not None or arguments.exact:
        raise ValueError("--target and --exact are for one round, so they do not go with --total")
    goal = flip7.GOAL if arguments.goal is None else arguments.goal
    rivals = [parse_rival(text) for word in arguments.rival for text in _each_rival(word)]
    position = quick_position(arguments.total, hand, rivals, goal=goal, **table)
    _print_to_win(position, arguments, limit)


def _each_rival(word: str) -> list[str]:
    """Bare totals may stand between commas; after a colon, commas are between cards."""
    return [word] if ":" in word else re.split("[,;]", word.strip(" ,;"))


def _print_to_win(position: flip7.Position, arguments: Namespace, limit: dict[str, Any]) -> None:
    names = ["you", *(f"rival {seat}" for seat in range(1, len(position.players)))]
    with ProgressLine("solving") as progress:
        if arguments.aim is not None:
            aim = position.aim(parse_one_card(arguments.aim), progress=progress, **limit)
        else:
            advice = position.advise(progress=progress, **limit)
            chances = position.win_chances(progress=progress, **limit)
    if arguments.aim is not None:
        fields = {"aim": aim, "is_exact": aim.is_exact}
        print_json(fields) if arguments.json else print(aim_for(aim, names))
    elif arguments.json:
        print_json(asdict(advice) | {"win_chances": chances})
    else:
        print(call_for(advice))
        rows = [
            [name, str(player.total), str(player.score), percent(chance), player.status]
            for name, player, chance in zip(names, position.players, chances, strict=True)
        ]
        print_table([["", "total", "score", "to win", ""], *rows], "<>>><")
