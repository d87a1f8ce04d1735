"""A moment in a game: the hand, and what is left of the deck."""

from collections.abc import Iterable, Mapping
from itertools import chain, repeat
from typing import Any

from .._common.checks import show, whole_number
from .._common.limits import MAX_COPIES, MAX_SCORE, SCORE_TOO_LARGE, TooLargeError
from .._common.types import Card
from .cards import FREEZE, SECOND_CHANCE
from .checked import CheckedGame


class Situation:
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
        self.seen: list[Card] = []
        self.points = self.added = 0
        self.factor = 1
        self.has_second_chance = self.is_frozen = False
        for found in _listed(hand, "hand"):
            self.hold(game.card(found))
        for found in _listed(seen, "seen"):
            self.discard(game.card(found))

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
            self.factor *= factor
            if self.factor > MAX_SCORE:
                raise TooLargeError(SCORE_TOO_LARGE)
        elif card == SECOND_CHANCE:
            if self.has_second_chance:
                raise ValueError(f"a hand holds one {card!r} at most; list a spare as seen")
            self.has_second_chance = True
        elif card == FREEZE and game.rules.alone:
            self.is_frozen = True

    def discard(self, card: Card) -> None:
        """Take a card out of the deck without holding it."""
        self._remove(card)
        self.seen.append(card)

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
    def score(self) -> int:
        return self.points * self.factor + self.added + self.game.rules.bonus.get(len(self.held), 0)

    @property
    def is_full(self) -> bool:
        return len(self.held) == self.game.rules.max_cards

    @property
    def can_draw(self) -> bool:
        return self.cards > 0 and not self.is_frozen and not self.is_full

    @property
    def active_cards(self) -> int:
        """The cards left that do something. The others change odds, but no value."""
        return self.cards - sum([self.counts[card] for card in self.game.inert])


def _listed(cards: Any, what: str) -> Iterable[object]:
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
