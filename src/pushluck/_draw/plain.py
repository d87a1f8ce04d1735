"""Solves plain games by the forward sum: drawing is right while worth > score * busts."""

from types import ModuleType

from .._common.budget import Budget
from .._common.types import Number
from .._engines import backend
from .._engines.plain_game import PlainGame
from .._engines.python import forward as twin
from .situation import Situation
from .solver import Endings, Goal


def is_plain(position: Situation, *, for_value_alone: bool) -> bool:
    """Whether nothing left can make drawing right again once it is wrong."""
    game, held = position.game, len(position.held)
    rules = game.rules
    for size, points in rules.bonus.items():
        if points and held <= size <= len(game.numbers):
            return False
    if position.has_second_chance or position.added or position.factor != 1 or position.points < 0:
        return False
    left = [c for c, copies in position.counts.items() if copies and c not in game.inert]
    if any(game.numbers.get(card, -1) < 0 for card in left):
        return False
    # Best play stops by itself once it holds every number, so a cap there changes no value.
    most = len(position.held.union(left))
    return rules.max_cards is None or rules.max_cards > most - for_value_alone


class PlainSolver:
    """Needs no table, so it answers for any position of its game."""

    def __init__(self, start: Situation, goal: Goal) -> None:
        self._start = start
        self._goal = goal

    def covers(self, position: Situation) -> bool:
        return True

    def draws(self, position: Situation) -> bool:
        if self._goal.stay_at is not None:
            return position.points < self._goal.stay_at
        return position.worth > position.points * position.busts

    def draw_value(self, position: Situation, budget: Budget) -> Number:
        goal, score = self._goal, position.points
        if not self.draws(position):  # nor will it after one more card
            cards = position.active_cards
            return goal.ratio(score * (cards - position.busts) + position.worth, cards)
        if goal.stay_at is not None:
            stops = self._play(position, budget).stops
            return sum((score * chance for score, chance in stops.items()), goal.ratio(0))
        gain: Number = self._engine().expected_gain(self._game(position), budget)
        return score + gain

    def endings(self, budget: Budget) -> Endings:
        return self._play(self._start, budget)

    def bust_probability(self, budget: Budget) -> Number:
        return self.endings(budget).bust

    def _play(self, position: Situation, budget: Budget) -> Endings:
        goal, game = self._goal, self._game(position)
        never, certain = goal.ratio(0), goal.ratio(1)
        stay_at = goal.stay_at
        if not self.draws(position):
            return Endings({game.score: certain}, never, never)
        if game.cards == len(game.numbers):  # no duplicates, so the deck can run out
            if stay_at is None or stay_at >= game.score + game.worth:
                return Endings({game.score + game.worth: certain}, never, never)
        elif stay_at is not None and stay_at > game.score + sum(v for v, _ in game.numbers):
            return Endings({}, certain, never)
        stops, bust, *_ = self._engine().endings(game, stay_at or 0, budget)
        return Endings(stops, bust, never)

    def _game(self, position: Situation) -> PlainGame:
        counts, held = position.counts, position.held
        numbers = [
            (points, counts[card])
            for card, points in position.game.numbers.items()
            if counts[card] and card not in held
        ]
        numbers.sort(reverse=True)
        return PlainGame(numbers, position.points, position.busts, self._goal.exact)

    def _engine(self) -> ModuleType:
        return twin if self._goal.exact else backend.draw
