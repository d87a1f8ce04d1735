"""A moment in a game: the hand, and what is left of the deck."""

from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from typing import Any

from .._common.actions import FLIP_THREE, SECOND_CHANCE, Effects
from .._common.checks import show, whole_number
from .._common.limits import MAX_COPIES, MAX_SCORE, refuse_scores
from .._common.types import Card
from .._engines.position import EncodedPosition
from .checked import CheckedGame
from .rules import engine_rules

_NO_EFFECTS = Effects()


class Position:
    """The deck without `hand` and `seen`, which are checked as they come out."""

    def __init__(
        self, game: CheckedGame, hand: Iterable[Card] = (), seen: Iterable[Card] = ()
    ) -> None:
        self.game = game
        self.counts = game.counts.copy()
        self.held: set[Card] = set()
        self.scoring: list[Card] = []  # the numbers and modifiers in the hand
        self.points = self.added = 0
        self.factor = 1
        self.effects = _NO_EFFECTS
        for found in listed_cards(hand, "hand"):
            self._hold(game.card(found))
        for found in listed_cards(seen, "seen"):
            self.discard(game.card(found))
        if self.factor > MAX_SCORE:
            refuse_scores()
        if game.must_open and not self.scoring and self.effects == _NO_EFFECTS:
            self.effects = Effects(forced=1)

    def _hold(self, card: Card) -> None:
        """Move a card from the deck to the hand."""
        game = self.game
        if card in self.held:
            raise ValueError(f"the hand holds card {show(card)} twice, which is a bust")
        self.discard(card)
        if card in game.numbers:
            if len(self.held) == game.rules.max_cards:
                raise ValueError(
                    f"card {show(card)} is one too many: max_cards is {game.rules.max_cards}"
                )
            self.held.add(card)
            self.scoring.append(card)
            self.points += game.numbers[card]
        elif card in game.modifiers:
            added, factor = game.modifiers[card]
            self.scoring.append(card)
            self.added += added
            self.factor = min(self.factor * factor, MAX_SCORE + 1)  # a later x0 may undo it
        elif card == SECOND_CHANCE and self.effects.is_protected:
            raise ValueError(f"a hand holds one {card!r} at most; list a spare as seen")
        elif card not in game.inert and card != FLIP_THREE:  # which counts as played out
            self.effects = self.effects.receive(card)

    def discard(self, card: Card) -> None:
        """Take a card out of the deck without holding it."""
        if not self.counts.get(card):
            copies = self.game.counts.get(card)
            has = f"only {copies}" if copies else "none"
            raise ValueError(f"too many of card {show(card)}: the deck has {has}")
        self.counts[card] -= 1

    def encoded(self) -> EncodedPosition:
        """What can follow, for the engines. Its cards are in the order of `game.places`."""
        game, held = self.game, self.held
        cards = [
            (role, amount, 0 if card in held else copies)
            for (role, amount), (card, copies) in zip(game.codes, self.counts.items(), strict=True)
        ]
        hand = len(held), self.points, self.added, self.factor
        busts = sum([self.counts[card] for card in held])
        return EncodedPosition(engine_rules(game.rules), cards, *hand, busts, self.effects)


def listed_cards(cards: Any, what: str) -> Iterable[object]:
    if type(cards) is list or type(cards) is tuple:
        return cards
    if isinstance(cards, Mapping):
        counts = {
            card: whole_number(count, f"the count of card {show(card)} in {what}", least=0)
            for card, count in cards.items()
        }
        return chain.from_iterable(repeat(c, min(n, MAX_COPIES + 1)) for c, n in counts.items())
    # A pandas Series could be either cards or counts.
    is_doubtful = isinstance(cards, str | bytes | bytearray) or hasattr(cards, "items")
    if is_doubtful or not isinstance(cards, Iterable):
        raise TypeError(f"{what} must list cards, such as [3, '+4'], not be {type(cards).__name__}")
    return cards
