"""Pig: roll a die and add it up until you hold. A 1 loses the turn, and the first to 100 wins.

Simplified: a turn offers no roll from 100 up, which changes nothing in a race to 100.
`python pig.py holds.png` also draws where to hold against the two totals, with matplotlib.
"""

import sys

from pushluck import Bust, End, Game, Roll, race

GOAL = 100


def moves(turn):
    roll = Roll(range(1, 7), lambda face: Bust() if face == 1 else turn + face)
    return {"hold": End(turn), "roll": roll} if turn < GOAL else {"hold": End(turn)}


game = Game(start=0, moves=moves)


def hold_at(match, mine, theirs):
    """The least turn total at which best play holds."""
    turns = range(2, GOAL + 1)
    return next(x for x in turns if match.advise([mine, theirs], 0, state=x).move == "hold")


def plot(match, file, step=3):
    import matplotlib.pyplot as plt

    totals = range(0, GOAL, step)
    holds = [[hold_at(match, mine, theirs) for mine in totals] for theirs in totals]
    figure, ax = plt.subplots(figsize=(6, 4.6), layout="constrained")
    cells = ax.pcolormesh(totals, totals, holds)
    ax.set(xlabel="your total", ylabel="their total", title="Pig: where best play first holds")
    figure.colorbar(cells, label="turn total")
    figure.savefig(file)


if __name__ == "__main__":
    print(f"A turn is worth {game.solve().expected_score:.2f} at best.")
    match = race([game, game], goal=GOAL)
    print(f"The first player wins {match.win_chances[0]:.2%} of games.")
    for mine, theirs in [(0, 0), (0, 50), (50, 0), (70, 70)]:
        print(f"At {mine} to {theirs}, hold at {hold_at(match, mine, theirs)}.")
    if sys.argv[1:] and sys.argv[1].endswith(".png"):
        plot(match, sys.argv[1])
