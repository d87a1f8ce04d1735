"""A Flip 7 bot that looks one card ahead with the referee's moves, and so repeats no rule."""

from pushluck import flip7
from pushluck.flip7.bots import StayAt


class LookAhead:
    """Draws if its lead over the best rival is larger, on average, after the next card."""

    def draws(self, position: flip7.Position) -> bool:
        me = position.turn
        return worth_of_a_flip(position, me) >= worth(position.after_stay(), me)

    def aims(self, position: flip7.Position, card: int | str) -> int:
        me = position.turn
        rivals = [seat for seat in position.receivers(card) if seat != me]
        return max(rivals, key=lambda seat: worth_of_a_flip(position.after_give(seat), me))


def worth_of_a_flip(position: flip7.Position, me: int) -> float:
    """The mean worth after the next card, whoever draws it."""
    if position.phase in ("give", "over"):
        return worth(position, me)
    cards = position.next_cards.items()
    return sum(chance * worth(position.after_flip(card), me) for card, chance in cards)


def worth(position: flip7.Position, me: int) -> float:
    """The lead in points. A won or lost match counts for more than any lead."""
    if position.winner is not None:
        return position.goal if position.winner == me else -position.goal
    totals = [player.total + player.score for player in position.players]
    return totals.pop(me) - max(totals)


if __name__ == "__main__":
    for standing in flip7.tournament([LookAhead(), StayAt(15)], margin=0.1, seed=1, goal=100):
        name = type(standing.bot).__name__
        print(f"{name:10} wins {standing.share:.0%} of {standing.matches} matches")
