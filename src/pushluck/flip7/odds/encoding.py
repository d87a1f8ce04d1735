"""A deck as the model's engine takes it."""

from functools import lru_cache
from math import inf, prod, sqrt
from types import ModuleType
from typing import TYPE_CHECKING

from ..._common.types import Card
from ..._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ..._draw.checked import CheckedGame
from ..._engines import backend
from .._hand import FULL_HAND, Hand, score_of
from .._round import RULES
from .._state import Counts

if TYPE_CHECKING:
    from ..._engines.python.match import model

Pile = tuple[int, ...]  # the copies of each number and modifier, of second chances and of attacks

USUAL_CARD = 10  # a deck whose cards are worth far more is counted in larger units
EXTRA_DRAWS = 2  # that a flip-three forces on a player who would stay, short of a bust
MAX_GAIN = 128  # the most units that the model follows a hand for


class EncodedDeck:
    """Counts points in units, which are points in Flip 7, so that any deck's round is short."""

    def __init__(self, engine: ModuleType, deck: Counts) -> None:
        self.engine, self._game = engine, CheckedGame(deck, RULES)
        numbers, modifiers = self._game.numbers, self._game.modifiers
        scores = sorted(filter(None, [score_of((card,)) for card in deck]))
        self.unit = unit = max(round(scores[len(scores) // 2] / USUAL_CARD), 1)
        self._order = [*numbers, *modifiers]
        self._places = {card: place for place, card in enumerate(numbers)}
        self._cards = engine.Cards(
            [round(number / unit) for number in numbers.values()],
            [(round(added / unit), times) for added, times in modifiers.values()],
            FULL_HAND,
            round(RULES.bonus[FULL_HAND] / unit),
        )
        self.hand = lru_cache(maxsize=32)(self._hand)
        pile = self.pile(deck)
        self.finished_hand = self._hand((), pile, pile, 0, 0)
        self.mean, self.deviation = self._usual_round(deck)

    def pile(self, counts: Counts) -> Pile:
        attacks = counts.get(FREEZE, 0) + counts.get(FLIP_THREE, 0)
        return (*map(counts.__getitem__, self._order), counts.get(SECOND_CHANCE, 0), attacks)

    def _hand(
        self, hand: Hand, pile: Pile, discards: Pile, draws_left: float, most: int
    ) -> "model.Hand":
        held = [self._places[card] for card in hand if card in self._places]
        modifiers = self._game.modifiers
        factor = min(prod([modifiers[card][1] for card in hand if card in modifiers]), MAX_GAIN)
        found: model.Hand = self.engine.Hand(
            self._cards, pile, discards, draws_left, held, factor, SECOND_CHANCE in hand, most
        )
        return found

    def _usual_round(self, deck: Counts) -> tuple[float, float]:
        """The mean and the standard deviation of the score of one who plays for points."""
        pile = self.pile(deck)
        player = self.engine.Player(
            self._hand((), pile, self.pile(dict.fromkeys(deck, 0)), inf, MAX_GAIN), 0, 0, 1
        )
        self.engine.Round([player], *attack_rates(deck), 0, 0, 0)
        mean = sum([score * chance for score, chance in player.distribution()])
        variance = sum([(score - mean) ** 2 * chance for score, chance in player.distribution()])
        return max(mean, 1), max(sqrt(variance), 1)


def encoded(deck: Counts) -> EncodedDeck:
    return _encoded(backend.engine("match.model"), tuple(deck.items()))


@lru_cache(maxsize=4)
def _encoded(engine: ModuleType, deck: tuple[tuple[Card, int], ...]) -> EncodedDeck:
    return EncodedDeck(engine, dict(deck))


def attack_rates(pile: Counts) -> tuple[float, float]:
    """The chances, at each turn, of being stopped by a freeze and pushed on by a flip-three.

    About one card is drawn for each player between turns, so on average one card's worth comes.
    """
    cards = sum(pile.values())
    return pile.get(FREEZE, 0) / cards, min(EXTRA_DRAWS * pile.get(FLIP_THREE, 0) / cards, 1)
