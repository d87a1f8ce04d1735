"""A turn of Can't Stop: pair up four dice, and climb the columns of their two sums.

Three runners can climb in one turn. If a roll moves none of them, the turn's progress is lost.

Simplified: it is the first turn, on an empty board. A step scores its share of its column, so a
whole column is worth 1. No column is ever topped out, and no roll is offered once the turn is
worth a whole column.
"""

from collections import Counter
from fractions import Fraction
from functools import cache

from pushluck import Bust, End, Game, Roll, dice

COLUMN = 45045  # every column's height divides it, which keeps the states whole
STEP = {total: COLUMN // (13 - 2 * abs(total - 7)) for total in range(2, 13)}


def climbs(runners, sums):
    """The runners and the progress after each legal way to use two sums."""
    for order in (sums, sums[::-1]):
        after, gain = set(runners), 0
        for total in order:
            if total in after or len(after) < 3:
                after.add(total)
                gain += STEP[total]
        if gain:
            yield tuple(sorted(after)), gain


@cache
def four_dice(runners):
    """A die whose faces are what a roll offers: the best progress for each set of runners."""
    die = Counter()
    for (a, b, c, d), ways in dice(4).items():
        pairings = [(a + b, c + d), (a + c, b + d), (a + d, b + c)]
        offers = dict(sorted(climb for sums in pairings for climb in climbs(runners, sums)))
        die[tuple(offers.items())] += ways
    return die


def moves(state):
    """A state is the runners and the progress, with what a roll offers while that is chosen."""
    runners, progress, offers = state
    if offers:
        return {f"climb {after}": (after, progress + gain, ()) for after, gain in offers}
    stop = {"stop": End(Fraction(progress, COLUMN))}
    roll = Roll(four_dice(runners), lambda offers: result(runners, progress, offers))
    return stop | {"roll": roll} if progress < COLUMN else stop


def result(runners, progress, offers):
    if len(offers) == 1:
        [(after, gain)] = offers
        return after, progress + gain, ()
    return (runners, progress, offers) if offers else Bust()


game = Game(start=((), 0, ()), moves=moves)

if __name__ == "__main__":
    best = game.solve()
    print(
        f"A turn is worth {best.expected_score:.3f} columns, and busts {best.bust_probability:.1%}."
    )
    for runners in [(6, 7, 8), (4, 6, 8), (2, 3, 12)]:
        choice = best.advise(state=(runners, sum(STEP[x] for x in runners), ()))
        print(f"On {runners}, a roll fails {choice.bust_probability:.1%} of the time.")
