"""Zombie Dice: draw dice from a cup until you hold three, and roll them for brains.

Feet are rolled again, and three shots lose the turn. The round in which someone reaches 13 brains
is played out. The cup is the deck, so this game both draws and rolls.

Simplified: the cup is never refilled, so you must stop when it cannot bring you to three dice.
After a shared lead everyone plays on, and not just the leaders.
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from pushluck import DRAW, Bust, End, Game, Roll, race

CUP = {"green": 6, "yellow": 4, "red": 3}
FACES = {"green": "BBBFFS", "yellow": "BBFFSS", "red": "BFFSSS"}  # brains, feet and shots


class Turn(NamedTuple):
    brains: int = 0
    shots: int = 0
    held: tuple[str, ...] = ()  # the colours of the dice to roll
    may_stop: bool = False


@cache
def three_dice(held):
    """A die whose faces are the brains, the shots, and the colours that show feet."""
    return Counter(
        (
            faces.count("B"),
            faces.count("S"),
            tuple(x for x, face in zip(held, faces, strict=True) if face == "F"),
        )
        for faces in product(*(FACES[colour] for colour in held))
    )


def roll(turn):
    def result(face):
        brains, shots, feet = face
        after = Turn(turn.brains + brains, turn.shots + shots, feet, may_stop=True)
        return Bust() if after.shots >= 3 else after

    return Roll(three_dice(turn.held), result)


def draw(turn, colour):
    turn = Turn(turn.brains, turn.shots, tuple(sorted((*turn.held, colour))))
    return roll(turn) if len(turn.held) == 3 else turn


def moves(turn):
    offered = {"stop": End(turn.brains)} if turn.may_stop else {}
    if sum(CUP.values()) - turn.brains - turn.shots >= 3:
        offered["roll"] = roll(turn) if len(turn.held) == 3 else DRAW
    return offered


game = Game(CUP, start=Turn(), draw=draw, moves=moves)

if __name__ == "__main__":
    print(f"A turn is worth {game.solve().expected_score:.2f} brains at best.")
    match = race([game, game], goal=13, finish="round")
    print(f"The first of two players wins {match.win_chances[0]:.1%} of games.")
    drawn, turn = ["green", "green", "yellow", "red", "red", "yellow"], Turn(4, 2, (), True)
    for totals in ([0, 0], [0, 12]):
        move = match.advise(totals, 0, drawn, state=turn).move
        print(f"With 4 brains and 2 shots at {totals[0]} to {totals[1]}, {move}.")
