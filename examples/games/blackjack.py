"""One hand of blackjack against a dealer's up card: stand, hit or double.

Simplified: there is no split, surrender or insurance, and a natural is an ordinary 21. The
dealer draws the second card after you have played, and stands on every 17. An ace is 1.
"""

from typing import NamedTuple

from pushluck import DRAW, Bust, End, Game


class Hand(NamedTuple):
    turn: str  # "player", "double" or "dealer": who gets the next card
    total: int  # of that hand, with aces as 1
    has_ace: bool = False
    cards: int = 0  # of the player's, counted up to 3
    stood_on: int = 0
    stake: int = 1


def points(total, has_ace):
    return total + 10 if has_ace and total <= 11 else total


def blackjack(up_card, decks=1):
    def stand(total, has_ace, stake):
        return Hand("dealer", up_card, up_card == 1, 0, points(total, has_ace), stake)

    def moves(hand):
        if hand.turn != "player" or hand.cards < 2:
            return {"deal": DRAW}
        offered = {"stand": stand(hand.total, hand.has_ace, 1), "hit": DRAW}
        if hand.cards == 2:
            offered["double"] = hand._replace(turn="double", stake=2)
        return offered

    def draw(hand, card):
        turn, total, has_ace, cards, stood_on, stake = hand
        total, has_ace = total + card, has_ace or card == 1
        if total > 21:
            return End(stake) if turn == "dealer" else Bust(-stake)
        if turn == "player":
            return Hand(turn, total, has_ace, min(cards + 1, 3))
        if turn == "double":
            return stand(total, has_ace, stake)
        if (dealer := points(total, has_ace)) >= 17:
            return End(stake * ((stood_on > dealer) - (stood_on < dealer)))
        return Hand(turn, total, has_ace, 0, stood_on, stake)

    shoe = {card: decks * (16 if card == 10 else 4) - (card == up_card) for card in range(1, 11)}
    return Game(shoe, start=Hand("player", 0), draw=draw, moves=moves)


game = blackjack(up_card=4)

if __name__ == "__main__":
    for move, worth in game.advise([10, 2]).values.items():
        print(f"10 and 2 against 4: {move} {worth:+.4f}")
