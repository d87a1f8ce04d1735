"""One turn of No Mercy: a duplicate only busts once you hold three cards or more.

Simplified: you play alone with a fresh deck, so there is nothing to steal or to have stolen,
and you score the cards that you stop with.
"""

from pushluck import Bust, Game

DECK = dict.fromkeys(range(1, 6), 11) | dict.fromkeys(range(6, 11), 7)


def draw(hand, card):
    if card in hand and len(hand) >= 3:
        return Bust()
    return tuple(sorted((*hand, card)))


game = Game(DECK, start=(), draw=draw, score=sum)

if __name__ == "__main__":
    best = game.solve()
    print(f"{best.expected_score:.2f} a turn; with 2, 4 and 9, {best.advise([2, 4, 9]).move}")
