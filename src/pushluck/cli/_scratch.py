"""The scratch command."""

import re
from argparse import Namespace
from fractions import Fraction
from random import Random
from typing import Any

from .. import ScratchCard, Symbol, TooLargeError, scratch_probability
from ._options import Commands, new_command
from ._output import (
    Number,
    ProgressLine,
    amount,
    chance_text,
    note,
    percent,
    print_histogram,
    print_json,
    print_table,
)
from ._plot import plot_card, plot_path
from ._text import parse_whole

SIMPLE_OPTIONS = ("winners", "losers")
CARD_OPTIONS = ("max_scratches", "simulate", "seed", "plot")
GAMES_PER_REPORT = 500


def add_command(commands: Commands) -> None:
    example = "scratch --symbol win:2:2:30 --symbol lose:1:1 --spaces 16"
    scratch = new_command(commands, "scratch", run, "the odds of a scratch card", example)
    add = scratch.add_argument
    add("--spaces", type=int, metavar="N", help="in all (default: 16, or as many as the symbols)")
    add("--exact", action="store_true", help="give fractions")
    add = scratch.add_argument_group("the simple form: every winner before any loser").add_argument
    add("--winners", type=int, metavar="N", help="default: 2")
    add("--losers", type=int, metavar="N", help="default: 1")
    add = scratch.add_argument_group("any card").add_argument
    add(
        "--symbol",
        action="extend",
        nargs="+",
        metavar="NAME:COUNT[:NEED[:PRIZE]]",
        help="COUNT spaces show it; NEED of them end the card and pay PRIZE",
    )
    add("--max-scratches", type=int, metavar="N", help="the most spaces that may be scratched")
    add("--simulate", type=int, metavar="N", help="also scratch N shuffled cards")
    add("--seed", type=int, metavar="N", help="repeat a simulation")
    add("--plot", type=plot_path, metavar="FILE", help="write a .png or .svg")


def run(arguments: Namespace) -> None:
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    for name in SIMPLE_OPTIONS if arguments.symbol else CARD_OPTIONS:
        if name in given:
            relation = "does not go with" if arguments.symbol else "needs"
            raise ValueError(f"--{name.replace('_', '-')} {relation} --symbol")
    if "seed" in given and "simulate" not in given:
        raise ValueError("--seed needs --simulate")
    if arguments.symbol:
        _report_card(arguments)
        return
    options = {name: given[name] for name in ("spaces", "exact", *SIMPLE_OPTIONS) if name in given}
    chance = scratch_probability(**options)
    print_json({"scratch_probability": chance}) if arguments.json else print(chance)


def _report_card(arguments: Namespace) -> None:
    symbols = _parse_symbols(arguments.symbol)
    if arguments.json and "null" in symbols:
        raise ValueError("--json uses the name null for no symbol, so no symbol can have it")
    card = ScratchCard(symbols, spaces=arguments.spaces, max_scratches=arguments.max_scratches)
    result: dict[str, Any] = {"scratches": None}
    with ProgressLine("counting") as progress:
        result["outcomes"] = card.outcomes(arguments.exact)
        result["expected_prize"] = card.expected_prize(arguments.exact)
        try:
            result["scratches"] = card.scratches(arguments.exact)
        except TooLargeError:
            progress.clear()
            note("the number of scratches is left out, as it can take too many values")
        if arguments.simulate is not None:
            progress.label = "simulating"
            result["simulate"] = _simulate(card, arguments.simulate, arguments.seed, progress)
    print_json(result) if arguments.json else _print_card(card, result)
    if arguments.plot:
        outcomes = {_label(name): chance for name, chance in result["outcomes"].items()}
        plot_card(arguments.plot, outcomes, result["scratches"])


def _print_card(card: ScratchCard, result: dict[str, Any]) -> None:
    scratches, simulated = result["scratches"], result.get("simulate")
    length = "" if scratches is None else f"; scratches: {amount(scratches.mean())} on average"
    print(f"Expected prize: {amount(result['expected_prize'])} a card{length}")
    rows = [["ends on", "prize", "chance", "1 in", "simulated" * bool(simulated)]]
    for name, chance in result["outcomes"].items():
        prize = "" if name is None else f"{float(card.symbols[name].prize):,.15g}"
        share = percent(simulated.get(name, 0), 2) if simulated else ""
        rows.append([_label(name), prize, chance_text(chance, 2), _one_in(chance), share])
    print_table(rows, "<>>>>")
    if scratches is not None:
        print_histogram(scratches, "scratches")


def _one_in(chance: Number) -> str:
    if float(chance) < 1e-300:
        return "-"
    odds = 1 / float(chance)
    return f"{odds:,.0f}" if 1000 <= odds < 1e15 else f"{odds:.3g}"


def _label(name: str | None) -> str:
    return "(nothing)" if name is None else name


def _simulate(
    card: ScratchCard, games: int, seed: int | None, progress: ProgressLine
) -> dict[str | None, float]:
    if games < 1:
        raise ValueError(f"--simulate must be 1 or more, not {games}")
    seeds = Random(seed)
    counts: dict[str | None, int] = {}
    for played in range(0, games, GAMES_PER_REPORT):
        part = min(GAMES_PER_REPORT, games - played)
        for name, share in card.simulate(part, seeds.getrandbits(64)).items():
            counts[name] = counts.get(name, 0) + round(share * part)
        progress(played / games)
    return {name: count / games for name, count in counts.items()}


def _parse_symbols(texts: list[str]) -> dict[str, Symbol]:
    symbols = {}
    for text in texts:
        name, *fields = (field.strip() for field in text.split(":"))
        if not name or not 1 <= len(fields) <= 3:
            raise ValueError(f"--symbol {text!r} is not NAME:COUNT[:NEED[:PRIZE]]")
        if name in symbols:
            raise ValueError(f"symbol {name!r} is given twice")
        count, need, prize = [*fields, "", ""][:3]
        if prize and not need:
            raise ValueError(f"symbol {name!r} has a prize but no need, so it would never pay")
        if not re.fullmatch(r"-?(\d{0,99}\.?\d{1,99}|\d{1,99}/[1-9]\d{0,99})|", prize):
            raise ValueError(f"the prize of {name!r} ({prize!r}) is not a number like 2.50")
        symbols[name] = Symbol(
            parse_whole(count, f"the count of {name!r}"),
            parse_whole(need, f"the need of {name!r}") if need else None,
            Fraction(prize or 0),
        )
    return symbols
