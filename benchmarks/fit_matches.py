"""Fits the four constants of `flip7/odds/later_rounds.py`, which give the chances between rounds.

BestChance plays itself, and the fit is the one under which the winners were likeliest, given the
totals at the start of each round. The bots use the constants in force, so paste the result in and
run it again until it settles. It needs SciPy.
"""

import math
import sys

from scipy.optimize import minimize

from pushluck import flip7
from pushluck.flip7.bots import BestChance
from pushluck.flip7.odds import later_rounds

MATCHES = {2: 3000, 4: 1500}  # for each number of players
SEED = 7


def round_starts(players: int, number: int) -> list[tuple[flip7.Position, int | None]]:
    """The position at the start of each round but the first, with the winner of the match."""
    match = flip7.play([BestChance()] * players, seed=SEED * 10**6 + number)
    starts = [
        after
        for event, after in zip(match.events, match.positions[1:], strict=True)
        if event.ending
    ]
    return [(position, match.winner) for position in starts[:-1]]


def surprise(constants: list[float], starts: list[tuple[flip7.Position, int]]) -> float:
    """The mean of minus the logarithm of the chance that each winner was given."""
    later_rounds.FIT = later_rounds.Fit(*constants)
    logs = [math.log(position.win_chances()[winner]) for position, winner in starts]
    return -sum(logs) / len(logs)


if __name__ == "__main__":
    share = float(sys.argv[1]) if sys.argv[1:] else 1  # of the matches, for a rough fit
    starts = [
        start
        for players, matches in MATCHES.items()
        for number in range(round(share * matches))
        for start in round_starts(players, number)
    ]
    best = minimize(
        surprise, later_rounds.FIT, (starts,), bounds=[(0, 5), (-1, 1), (0, 5), (0, 6)], tol=1e-6
    )
    print(f"FIT = Fit({', '.join(f'{constant:.2f}' for constant in best.x)})")
