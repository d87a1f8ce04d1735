"""Farkle: roll six dice, set aside some that score, and then bank or roll the rest.

A 1 scores 100, a 5 scores 50, three alike 100 times the face, and three 1s 1,000. A roll with
nothing to set aside loses the turn. With all six set aside, you may roll all six again.

Simplified: straights, three pairs and four or more alike score nothing extra, there is no least
score to get on the board, and a turn offers no roll from 10,000 up.
"""

from functools import cache
from itertools import product

from pushluck import Bust, End, Game, Roll, dice, race

GOAL = 10_000
SINGLES = {1: 100, 5: 50}


def ways_to_score(face, count):
    """For each number of these dice that can be set aside, their points."""
    triple = 1000 if face == 1 else 100 * face
    kept = range(count + 1) if face in SINGLES else range(0, count + 1, 3)
    return [(n, n // 3 * triple + n % 3 * SINGLES.get(face, 0)) for n in kept]


@cache
def offers(faces):
    """For each number of dice left over, the most points that a roll can set aside."""
    best = {}
    for ways in product(*(ways_to_score(face, faces.count(face)) for face in set(faces))):
        left, points = len(faces) - sum(n for n, _ in ways), sum(points for _, points in ways)
        if points > best.get(left, 0):
            best[left] = points
    return tuple(sorted(best.items()))


def moves(state):
    """A state is the points so far, with the number of dice to roll or what a roll offers."""
    points, held = state
    if isinstance(held, tuple):
        return {f"take {gain}, leave {left}": (points + gain, left or 6) for left, gain in held}
    roll = Roll(dice(held), lambda faces: (points, offers(faces)) if offers(faces) else Bust())
    return {"bank": End(points), "roll": roll} if points < GOAL else {"bank": End(points)}


game = Game(start=(0, 6), moves=moves)

if __name__ == "__main__":
    best = game.solve()
    print(f"A turn is worth {best.expected_score:.2f}, and busts {best.bust_probability:.1%}.")
    for held in range(1, 7):
        points = range(300, GOAL + 1, 50)
        least = next(x for x in points if best.advise(state=(x, held)).move == "bank")
        print(f"With {held} to roll, bank from {least}.")
    first = best.advise(state=(0, offers((1, 1, 2, 3, 4, 5))))
    print(f"After a first roll of 1 1 2 3 4 5: {first.move}.")
    table = race([best] * 4, goal=GOAL)
    shares = ", ".join(f"{chance:.1%}" for chance in table.win_chances)
    print(f"Four such players win {shares}, in {table.rounds:.1f} rounds.")
