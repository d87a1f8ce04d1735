"""A Flip 7 bot of your own, in a tournament with two that come with pushluck."""

from pushluck import flip7
from pushluck.flip7.bots import BestChance, StayAt


class Cautious:
    """Stays once a bust is likelier than one in four, unless staying would lose the match."""

    def draws(self, position: flip7.Position) -> bool:
        totals = [player.total + player.score for player in position.players]
        is_losing = totals[position.turn] < max(totals) >= position.goal
        return is_losing or position.bust_probability < 0.25

    def aims(self, position: flip7.Position, card: int | str) -> int:
        rivals = [seat for seat in position.receivers(card) if seat != position.turn]
        pick = min if card == "second-chance" else max
        return pick(rivals, key=lambda seat: position.players[seat].total)


if __name__ == "__main__":
    for standing in flip7.tournament([Cautious(), StayAt(25), BestChance()], 300, seed=1):
        name = type(standing.bot).__name__
        print(f"{name:10} wins {standing.share:.0%}, give or take {standing.margin:.0%}")
