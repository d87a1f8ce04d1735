"""One round of Quacks of Quedlinburg, with a late-game bag.

Simplified: the score is the space reached, and an exploded pot scores half of it. Of the
ingredients only red has its effect, and there are no rubies, rat tails or flask.
"""

from pushluck import Bust, Game

BAG = {
    ("white", 1): 4, ("white", 2): 2, ("white", 3): 1, ("orange", 1): 5,
    ("green", 1): 2, ("green", 2): 1, ("blue", 1): 2, ("blue", 2): 2,
    ("red", 1): 2, ("red", 4): 1, ("yellow", 2): 2, ("black", 1): 1,
}  # fmt: skip


def draw(state, chip):
    whites, oranges, space = state
    colour, value = chip
    space += value
    if colour == "white":
        whites += value
        if whites > 7:
            return Bust(space / 2)
    elif colour == "orange":
        oranges += 1
    elif colour == "red":
        space += (oranges >= 1) + (oranges >= 3)
    return whites, oranges, space


def score(state):
    return state[2]


game = Game(BAG, start=(0, 0, 0), draw=draw, score=score)

if __name__ == "__main__":
    best = game.solve()
    careful = game.evaluate(lambda state: "draw" if state[0] <= 4 else "stop")
    print(f"best play reaches {best.expected_score:.2f}; no risk, {careful.expected_score:.2f}")
