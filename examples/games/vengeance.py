"""One round of Flip 7 With a Vengeance, for its special numbers and penalties.

Simplified: you play alone, with a small deck and no action cards, so that the penalties fall on
you and seven numbers cannot be reached.
"""

from pushluck import DRAW, Bust, Game

DECK = {"5": 2, "7": 2, "13": 2, "lucky 13": 1, "unlucky 7": 1, "zero": 1, "halve": 1, "-4": 1}
RANKS = {"5": 5, "7": 7, "13": 13, "lucky 13": 13, "unlucky 7": 7, "zero": 0}


def draw(hand, card):
    if card == "unlucky 7":
        return (card,)
    hand = tuple(sorted((*hand, card)))
    alike = [held for held in hand if held in RANKS and RANKS[held] == RANKS.get(card)]
    return Bust() if len(alike) > 1 + ("lucky 13" in alike) else hand


def score(hand):
    total = 0 if "zero" in hand else sum(RANKS.get(card, 0) for card in hand)
    return max(total // (1 + ("halve" in hand)) - 4 * ("-4" in hand), 0)


def moves(hand):
    return {"draw": DRAW} if "zero" in hand else None


game = Game(DECK, start=(), draw=draw, score=score, moves=moves)

if __name__ == "__main__":
    print(f"{game.solve().expected_score:.2f} a round")
