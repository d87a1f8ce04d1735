"""Chooses how to scratch shuffled cards, as a check on the exact answers."""

from .._common.checks import show
from .._common.limits import TooLargeError
from .._common.shuffling import Simulation
from .._engines.backend import engine
from .._engines.python import scratch as twin
from .pays_first import Layout
from .reveal import PrizeSymbol, steps_from_best

MAX_SIMULATED_DRAWS = 1_000_000  # in one game
FEW_SCRATCHES = 32


def scratch_many(
    layout: Layout, symbols: list[PrizeSymbol], pays: str, simulation: Simulation
) -> list[int]:
    """On how many cards each symbol pays, and last on how many none does."""
    spaces, marked, scratches = layout.spaces, layout.marked, layout.scratches
    depth = layout.depth if pays == "first" else min(marked, scratches)
    # Scratch through the blanks, unless that is long and the marked spaces alone are quicker.
    with_blanks = min(scratches, depth * spaces // max(marked, 1))
    without_blanks = marked if scratches < spaces else depth
    if (draws := min(with_blanks, without_blanks)) > MAX_SIMULATED_DRAWS:
        raise TooLargeError(
            f"one simulated card takes about {show(draws)} draws; "
            f"the limit is {MAX_SIMULATED_DRAWS:,}"
        )
    skips_blanks = with_blanks > max(without_blanks, FEW_SCRATCHES)
    if skips_blanks and scratches == spaces:
        spaces = scratches = marked
        skips_blanks = False
    needs = [symbol.needs for symbol in symbols]
    steps = [
        (i, needs[i][step], [*needs[i], symbols[i].copies + 1][step + 1])
        for i, step in steps_from_best(symbols)
    ]
    copies = [symbol.copies for symbol in symbols]
    card = twin.Card(copies, steps, spaces, scratches, pays, skips_blanks)
    fits = spaces < 2**32 and simulation.fits_compiled(copies)
    wins: list[int] = (engine("scratch") if fits else twin).scratch_many(card, simulation)
    return wins
