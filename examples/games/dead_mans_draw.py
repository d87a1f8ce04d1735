"""One turn of Dead Man's Draw: a second card of a suit busts.

Simplified: each card is worth its suit's average, and you score the sum that you bank. Two suits
have their effect: an anchor keeps the cards before it through a bust, and a kraken forces two
more draws.
"""

from pushluck import DRAW, Bust, Game

SUITS = "anchor cannon chest hook key kraken map mermaid oracle sword"
DECK = dict.fromkeys(SUITS.split(), 5)


def draw(state, suit):
    suits, total, kept, forced = state
    if suit in suits:
        return Bust(kept)
    kept = total if suit == "anchor" else kept
    forced = 2 if suit == "kraken" else max(forced - 1, 0)
    return suits | {suit}, total + (7 if suit == "mermaid" else 5), kept, forced


def moves(state):
    return {"draw": DRAW} if state[3] else None


game = Game(DECK, start=(frozenset(), 0, 0, 0), draw=draw, score=lambda s: s[1], moves=moves)

if __name__ == "__main__":
    best = game.solve()
    move = best.advise(["mermaid", "key", "map"]).move
    print(f"{best.expected_score:.2f} a turn; with a mermaid, a key and a map, {move}")
