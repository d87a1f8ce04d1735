"""The scratch command."""

from argparse import Namespace

from .. import ScratchCard, Symbol, scratch_probability
from .._report.reading import symbols_account
from .._report.scratch import CardReport
from ._game import given_options, open_input
from ._options import Commands, add_plot, add_sheet, add_solver_options, new_command
from ._output import ProgressLine, note, print_json, print_report_table
from ._plot import plot_card

SIMPLE_OPTIONS = ("winners", "losers")
CARD_OPTIONS = ("max_scratches", "pays", "cards", "simulate", "seed", "plot", "memory_limit")


def add_command(commands: Commands) -> None:
    example = "scratch --symbol win:2:2:30 --symbol lose:1:1 --spaces 16"
    scratch = new_command(commands, "scratch", run, "the odds of a scratch card", example)
    add = scratch.add_argument
    add("--spaces", type=int, metavar="N", help="in all (default: 16, or as many as the symbols)")
    add_solver_options(scratch)
    add = scratch.add_argument_group("the simple form: every winner before any loser").add_argument
    add("--winners", type=int, metavar="N", help="default: 2")
    add("--losers", type=int, metavar="N", help="default: 1")
    any_card = scratch.add_argument_group("any card")
    add = any_card.add_mutually_exclusive_group().add_argument
    add(
        "--symbol",
        action="extend",
        nargs="+",
        metavar="NAME:COUNT[:NEED[:PRIZE]]",
        help="COUNT spaces show it; NEED of them win PRIZE; star:5:3=5,4=20 is a ladder",
    )
    about = "a CSV or .xlsx file with a symbol in each row; - is standard input"
    add("--symbols", metavar="PATH", help=about)
    add = any_card.add_argument
    add_sheet(add)
    add("--max-scratches", type=int, metavar="N", help="the most spaces that may be scratched")
    about = "the first prize reached, which ends the card (the default); the best; or all"
    add("--pays", choices=("first", "best", "all"), help=about)
    add("--cards", type=int, metavar="N", help="also give the budgets for a run of N cards")
    add("--simulate", type=int, metavar="N", help="also scratch N shuffled cards")
    add("--seed", type=int, metavar="N", help="repeat a simulation")
    add_plot(scratch)


def run(arguments: Namespace) -> None:
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    has_symbols = "symbol" in given or "symbols" in given
    for name in SIMPLE_OPTIONS if has_symbols else CARD_OPTIONS:
        if name in given:
            relation = "does not go with" if has_symbols else "needs"
            raise ValueError(f"--{name.replace('_', '-')} {relation} --symbol or --symbols")
    if "seed" in given and "simulate" not in given:
        raise ValueError("--seed needs --simulate")
    if "sheet" in given and "symbols" not in given:
        raise ValueError("--sheet needs --symbols")
    if has_symbols:
        _report_card(arguments)
        return
    options = {name: given[name] for name in ("spaces", "exact", *SIMPLE_OPTIONS) if name in given}
    chance = scratch_probability(**options)
    print_json({"scratch_probability": chance}) if arguments.json else print(chance)


def _symbols(arguments: Namespace) -> dict[str, Symbol]:
    from .._read.symbol_list import parse_symbols, read_symbol_list

    if arguments.symbol:
        return parse_symbols([text.split(":") for text in arguments.symbol])
    with open_input(arguments.symbols) as file:
        symbols, table = read_symbol_list(file, arguments.sheet)
    note(symbols_account(symbols, table))
    return symbols


def _report_card(arguments: Namespace) -> None:
    symbols = _symbols(arguments)
    if arguments.json and "null" in symbols:
        raise ValueError("--json uses the name null for no symbol, so no symbol can have it")
    if arguments.simulate is not None and arguments.simulate < 1:
        raise ValueError(f"--simulate must be 1 or more, not {arguments.simulate}")
    card = ScratchCard(
        symbols,
        spaces=arguments.spaces,
        max_scratches=arguments.max_scratches,
        pays=arguments.pays or "first",
    )
    with ProgressLine("counting") as progress:
        options = given_options(arguments, "exact", "cards", "memory_limit")
        report = CardReport(card, progress=progress, **options)
        if arguments.simulate:
            progress.label = "simulating"
            report.simulate(arguments.simulate, arguments.seed, progress)
    for message in report.notes:
        note(message)
    print_json(report.figures) if arguments.json else _print_report(report)
    if arguments.plot:
        plot_card(arguments.plot, report)


def _print_report(report: CardReport) -> None:
    print(report.summary())
    for table in report.tables():
        print_report_table(table)
