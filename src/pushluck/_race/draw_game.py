"""The draw game as a `Game`, so that it can play to win a race."""

from collections.abc import Iterable
from math import comb, prod
from typing import Any, NamedTuple

from .._common.actions import SECOND_CHANCE, Effects, outcome
from .._common.limits import MAX_KINDS
from .._common.types import Card, Deck
from .._custom.game import Game
from .._custom.moves import DRAW, Bust, Draw, End
from .._draw.checked import CheckedGame
from .._draw.position import listed_cards
from .._draw.rules import Rules, hand_score


class Hand(NamedTuple):
    numbers: frozenset[Card] = frozenset()
    points: int = 0
    added: int = 0
    factor: int = 1
    effects: Effects = Effects()


class DrawGame(Game[Hand, Card]):
    def __init__(self, game: CheckedGame) -> None:
        self._checked = game
        moves = self._moves if game.rules.alone else None
        super().__init__(game.counts, start=Hand(), draw=self._draw, score=self._score, moves=moves)

    def least_edges(self) -> int:
        """The draws that best play has to weigh, or fewer, counted without exploring."""
        game = self._checked
        numbers = len(game.numbers)
        hands = sum(
            comb(numbers, held)
            for held in range(min(game.rules.max_cards or MAX_KINDS, numbers + 1))
        )
        others = [
            n + 1
            for card, n in game.counts.items()
            if card in game.modifiers or card == SECOND_CHANCE
        ]
        inert = sum(game.counts[card] for card in game.inert) + 1
        return min(hands * prod(others) * inert * (len(game.counts) // 2), 10**30)

    def amounts(self) -> list[int]:
        """What every score is made of."""
        game = self._checked
        added = [added for added, _ in game.modifiers.values()]
        return [*game.numbers.values(), *added, *game.rules.bonus.values()]

    def _score(self, hand: Hand) -> int:
        rules = self._checked.rules
        return hand_score(rules, hand.points, hand.factor, hand.added, len(hand.numbers))

    def _moves(self, hand: Hand) -> dict[str, Draw] | None:
        return {"draw": DRAW} if hand.effects.forced else None

    def _draw(self, hand: Hand, card: Card) -> Hand | End:
        game = self._checked
        numbers, points, added, factor, effects = hand
        result = outcome(card, card in numbers, effects.is_protected)
        if result == "bust":
            return Bust()
        if card in game.modifiers:
            more, times = game.modifiers[card]
            added, factor = added + more, factor * times
        elif card in game.numbers and result == "kept":
            numbers, points = numbers | {card}, points + game.numbers[card]
        hand = Hand(numbers, points, added, factor, effects.after(card, result, game.rules.alone))
        is_over = len(numbers) == game.rules.max_cards or hand.effects.is_frozen
        return End(self._score(hand)) if is_over else hand

    def _position(
        self, hand: Iterable[Card], seen: Iterable[Card], state: Any
    ) -> tuple[dict[Any, int], Any]:
        """Cards may be spelled in any way that the draw game takes."""
        hand, seen = (
            [self._checked.card(card) for card in listed_cards(cards, what)]
            for cards, what in [(hand, "hand"), (seen, "seen")]
        )
        return super()._position(hand, seen, state)


def draw_game(deck: Deck, rules: Rules | None = None) -> Game[Any, Card]:
    """The game that `solve(deck, rules=rules)` plays, as a `Game` with the moves stop and draw.

    >>> draw_game([2, 2, 2, 2]).solve(exact=True).expected_score
    Fraction(20, 7)
    """
    return DrawGame(CheckedGame(deck, rules))
