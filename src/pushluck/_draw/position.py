"""A moment in a game: the hand, and what is left of the deck."""

from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from typing import Any

from .._common.actions import FLIP_THREE, SECOND_CHANCE, Effects
from .._common.checks import show, whole_number
from .._common.limits import MAX_COPIES, MAX_SCORE, SCORE_TOO_LARGE, TooLargeError
from .._common.types import Card
from .._engines.position import EncodedPosition
from .checked import CheckedGame
from .rules import engine_rules, hand_score

_NO_EFFECTS = Effects()


class Position:
    """The deck without `hand` and `seen`, which are checked as they come out."""

    def __init__(
        self, game: CheckedGame, hand: Iterable[Card] = (), seen: Iterable[Card] = ()
    ) -> None:
        self.game = game
        self.counts = game.counts.copy()
        self.cards = game.cards
        self.worth = game.worth  # of the numbers that would not bust
        self.busts = 0  # copies left of the numbers held
        self.held: set[Card] = set()
        self.scoring: list[Card] = []  # the numbers and modifiers in the hand
        self.seen: dict[Card, int] = {}
        self.forgiven = 0  # copies of the numbers held that are among those seen
        self.points = self.added = 0
        self.factor = 1
        self.score = hand_score(game.rules, 0, 1, 0, 0)
        self.effects = _NO_EFFECTS
        self.bookmark = 0, 0  # for a table: how much of `scoring` it has read, and where that led
        for found in listed_cards(hand, "hand"):
            self.hold(game.card(found))
        for found in listed_cards(seen, "seen"):
            self.discard(game.card(found))
        if self.factor > MAX_SCORE:
            raise TooLargeError(SCORE_TOO_LARGE)
        if game.must_open and not self.scoring and self.effects == _NO_EFFECTS:
            self.effects = Effects(forced=1)

    def hold(self, card: Card) -> None:
        """Move a card from the deck to the hand."""
        game = self.game
        if card in self.held:
            raise ValueError(f"the hand holds card {show(card)} twice, which is a bust")
        self._remove(card)
        if card in game.numbers:
            if self.is_full:
                raise ValueError(
                    f"card {show(card)} is one too many: max_cards is {game.rules.max_cards}"
                )
            self.held.add(card)
            self.scoring.append(card)
            self.points += game.numbers[card]
            self.busts += self.counts[card]
            self.worth -= self.counts[card] * game.numbers[card]
        elif card in game.modifiers:
            added, factor = game.modifiers[card]
            self.scoring.append(card)
            self.added += added
            self.factor = min(self.factor * factor, MAX_SCORE + 1)  # a later x0 may undo it
        elif card == SECOND_CHANCE and self.has_second_chance:
            raise ValueError(f"a hand holds one {card!r} at most; list a spare as seen")
        elif card not in game.inert and card != FLIP_THREE:  # which counts as played out
            self.effects = self.effects.receive(card)
        self.score = hand_score(game.rules, self.points, self.factor, self.added, len(self.held))

    def discard(self, card: Card) -> None:
        """Take a card out of the deck without holding it."""
        self._remove(card)
        self.seen[card] = self.seen.get(card, 0) + 1
        self.forgiven += card in self.held

    def _remove(self, card: Card) -> None:
        if not self.counts.get(card):
            copies = self.game.counts.get(card)
            has = f"only {copies}" if copies else "none"
            raise ValueError(f"too many of card {show(card)}: the deck has {has}")
        self.counts[card] -= 1
        self.cards -= 1
        if card in self.held:
            self.busts -= 1
        else:
            self.worth -= self.game.numbers.get(card, 0)

    @property
    def has_second_chance(self) -> bool:
        return self.effects.is_protected

    @property
    def is_full(self) -> bool:
        return len(self.held) == self.game.rules.max_cards

    @property
    def can_draw(self) -> bool:
        return self.cards > 0 and not self.effects.is_frozen and not self.is_full

    @property
    def active_cards(self) -> int:
        """The cards left that do something. The others change odds, but no value."""
        return self.cards - sum(map(self.counts.__getitem__, self.game.inert))

    def encoded(self) -> EncodedPosition:
        """What can follow, for the table engines. Its cards are in the order of `game.places`."""
        game, held = self.game, self.held
        cards = [(*game.meaning(c), 0 if c in held else n) for c, n in self.counts.items()]
        hand = len(held), self.points, self.added, self.factor
        return EncodedPosition(engine_rules(game.rules), cards, *hand, self.busts, self.effects)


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
