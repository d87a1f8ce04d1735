"""Solves plain games by the forward sum: drawing is right while worth > score * busts."""

from math import prod
from types import ModuleType

from .._common.budget import Budget
from .._common.limits import MAX_KINDS, MAX_VALUE
from .._common.types import Number
from .._engines import backend
from .._engines.python import draw as twin
from .._engines.python.plain.deck import BUSTS, MEAN, Deck
from .._engines.python.plain.rule import FOR_AVERAGE, STAY_AT
from .position import Position
from .solver import Endings, Objective

# The forward sum takes each copy of "+4" on its own, where the table only counts them. Past this
# many repeats, a table of up to SMALL_TABLE hands (32 MiB) is the quicker of the two.
FEW_REPEATS = 16
SMALL_TABLE = 2**22


def is_plain(position: Position) -> bool:
    """Whether nothing left can make drawing right again once it is wrong."""
    game, counts, held = position.game, position.counts, position.held
    if position.has_second_chance or position.score < 0:
        return False
    values = [points for card, points in game.numbers.items() if counts[card] and card not in held]
    if values and (min(values) < 0 or max(values) * position.factor > MAX_VALUE):
        return False
    for size, points in game.rules.bonus.items():
        if (
            points
            and 0 <= size - len(held) <= len(values)
            and size <= (game.rules.max_cards or size)
        ):
            return False
    return len(game.numbers) == len(game.counts) or _others_are_plain(position, values)


def _others_are_plain(position: Position, values: list[int]) -> bool:
    """Whether the cards left, beside the numbers with these values, suit the forward sum."""
    game, counts = position.game, position.counts
    actions = counts.keys() - game.numbers.keys() - game.modifiers.keys() - game.inert
    left = {card: effect for card, effect in game.modifiers.items() if counts[card]}
    if any(counts[card] for card in actions) or any(factor != 1 for _, factor in left.values()):
        return False
    extras = sum(counts[card] for card in left)
    table = 2 ** len(values) * prod(counts[card] + 1 for card in left)
    if extras - len(left) > FEW_REPEATS and table <= SMALL_TABLE:
        return False
    top = position.score + position.factor * sum(values) + _extra_worth(position)
    return len(values) + extras <= MAX_KINDS and top <= MAX_KINDS * MAX_VALUE


def _extra_worth(position: Position) -> int:
    """The sum of the cards such as "+4" that are left."""
    counts, modifiers = position.counts, position.game.modifiers
    return sum([counts[card] * added for card, (added, _) in modifiers.items()]) if modifiers else 0


def _gain(position: Position) -> int:
    """What one more card adds to the score, summed over the cards left."""
    worth = position.worth * position.factor + _extra_worth(position)
    return worth - position.score * position.busts


def _plain_game(position: Position, objective: Objective) -> Deck:
    game, counts, held, factor = position.game, position.counts, position.held, position.factor
    numbers = [
        (points * factor, counts[card])
        for card, points in game.numbers.items()
        if counts[card] and card not in held
    ]
    extras: list[int] = []
    for card, (added, _) in game.modifiers.items():
        extras += [added] * counts[card]
    room = None if game.rules.max_cards is None else game.rules.max_cards - len(held)
    start = numbers, position.score, position.busts, objective.exact, extras, room
    rule = FOR_AVERAGE if objective.stay_at is None else STAY_AT
    return Deck(*start, rule=rule, threshold=objective.stay_at or 0)


class PlainSolver:
    """Needs no table, so it answers for any position of its game."""

    def __init__(self, start: Position, objective: Objective) -> None:
        self._start = start
        self._objective = objective

    def covers(self, position: Position) -> bool:
        return True

    def draws(self, position: Position) -> bool:
        if self._objective.stay_at is not None:
            return position.score < self._objective.stay_at
        return _gain(position) > 0

    def draw_value(self, position: Position, budget: Budget) -> Number:
        objective, score = self._objective, position.score
        if not self.draws(position):  # nor will it after one more card
            cards = position.active_cards
            return objective.ratio(score * cards + _gain(position), cards)
        mean: Number = self._engine().plain_sum(_plain_game(position, objective), MEAN, budget)
        return mean

    def endings(self, budget: Budget) -> Endings:
        deck = _plain_game(self._start, self._objective)
        return Endings(*self._engine().plain_endings(deck, budget))

    def bust_probability(self, budget: Budget) -> Number:
        deck = _plain_game(self._start, self._objective)
        chance: Number = self._engine().plain_sum(deck, BUSTS, budget)
        return chance

    def _engine(self) -> ModuleType:
        return twin if self._objective.exact else backend.draw
