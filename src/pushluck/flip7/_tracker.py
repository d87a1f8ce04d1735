"""Keeps count of the cards at a Flip 7 table."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from .._common.checks import show, true_or_false, whole_number
from .._common.types import Card, Progress
from .._common.utility import at_least
from .._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE, read_card
from .._draw.checked import CheckedGame
from .._draw.situation import Situation
from .._draw.strategy import Advice
from ._round import DECK, RULES, advise

Status = Literal["playing", "bust", "frozen", "flip7"]


@dataclass(frozen=True)
class _Table:
    hand: tuple[Card, ...] = ()
    others: tuple[Card, ...] = ()  # the rest of the cards on the table
    discards: tuple[Card, ...] = ()
    is_bust: bool = False
    second_chances_spent: int = 0
    forced: int = 0
    has_freeze: bool = False
    alone: bool = False
    target: int | None = None

    @property
    def pile(self) -> Counter[Card]:
        return Counter(DECK) - Counter(self.hand + self.others + self.discards)

    @property
    def status(self) -> Status:
        if self.is_bust:
            return "bust"
        if sum(isinstance(card, int) for card in self.hand) == RULES.max_cards:
            return "flip7"
        return "frozen" if self.has_freeze and not self.forced else "playing"

    def ready(self) -> "_Table":
        """An empty pile is refilled only when a card is needed, from the discards of that time."""
        return self if self.pile else replace(self, discards=())

    def see(self, card: Card) -> "_Table":
        table = self.ready()
        if card not in DECK:
            raise ValueError(f"Flip 7 has no card {show(card)}")
        if not table.pile[card]:
            hint = "; reshuffle if the discards are back in" * (card in table.discards)
            raise ValueError(
                f"no {show(card)} is left in the pile, of {DECK[card]} in the deck{hint}"
            )
        return replace(table, others=(*table.others, card))

    def take(self, card: Card) -> "_Table":
        if self.status != "playing":
            raise ValueError(
                f"card {show(card)} cannot be yours: your round is over ({self.status})"
            )
        table = replace(self.see(card), forced=max(self.forced - 1, 0))
        if card == FLIP_THREE:
            return replace(table, forced=table.forced + 3 * self.alone)
        if card == FREEZE:
            return replace(table, has_freeze=self.has_freeze or self.alone)
        if card not in self.hand:
            return replace(table, hand=(*self.hand, card), others=self.others)
        if card == SECOND_CHANCE:  # a spare goes to another player, if there is one
            return table.discard(card) if self.alone else table
        if SECOND_CHANCE not in self.hand:
            return replace(table, is_bust=True)
        table = replace(table.discard(card), second_chances_spent=self.second_chances_spent + 1)
        hand = _without(self.hand, SECOND_CHANCE)
        return replace(table, hand=hand, discards=(*table.discards, SECOND_CHANCE))

    def discard(self, card: Card) -> "_Table":
        if card not in self.others:
            raise ValueError(f"card {show(card)} is not in front of another player")
        return replace(self, others=_without(self.others, card), discards=(*self.discards, card))


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


class Tracker:
    """One player's view of a game. Each change is one step for `undo`; a refused one does nothing.

    >>> tracker = Tracker()
    >>> tracker.take(10, 12)
    >>> tracker.see(12, 12, "freeze")
    >>> tracker.score, tracker.cards_left, tracker.advise().draw
    (22, 89, True)
    """

    def __init__(self, *, alone: bool = False, target: int | None = None) -> None:
        self._history = [_Table()]
        self.alone, self.target = alone, target
        del self._history[:-1]

    def take(self, *cards: Card) -> None:
        """Record cards that you drew or were handed, in order."""
        self._apply(_Table.take, cards)

    def see(self, *cards: Card) -> None:
        """Record cards that came off the pile for other players."""
        self._apply(_Table.see, cards)

    def discard(self, *cards: Card) -> None:
        """Move other players' cards to the discards, as when they spend a second chance."""
        self._apply(_Table.discard, cards)

    def next_round(self) -> None:
        """Discard everything on the table. Everyone is back in; the target stays."""
        now = self._now
        self._history.append(
            _Table(discards=now.discards + now.hand + now.others, target=now.target)
        )

    def reshuffle(self) -> None:
        """Put the discards in the pile now. It happens by itself unless a card was missed."""
        self._history.append(replace(self._now, discards=()))

    def undo(self) -> None:
        """Take back the last change."""
        if len(self._history) == 1:
            raise ValueError("there is nothing to undo")
        self._history.pop()

    def advise(self, *, progress: Progress | None = None) -> Advice | None:
        """The call, or None when you have no choice. It does not look past a reshuffle."""
        now = self._now.ready()
        if now.status != "playing" or now.forced:
            return None
        utility = None if now.target is None else at_least(now.target)
        seen = now.others + now.discards
        return advise(now.hand, seen=seen, alone=now.alone, utility=utility, progress=progress)

    @property
    def alone(self) -> bool:
        """Whether you are the last player in. It can be set."""
        return self._now.alone

    @alone.setter
    def alone(self, alone: bool) -> None:
        self._history.append(replace(self._now, alone=true_or_false(alone, "alone")))

    @property
    def target(self) -> int | None:
        """The score to play for in a round, or None for the best average. It can be set."""
        return self._now.target

    @target.setter
    def target(self, target: int | None) -> None:
        checked = None if target is None else whole_number(target, "the target", least=1)
        self._history.append(replace(self._now, target=checked))

    @property
    def hand(self) -> tuple[Card, ...]:
        return self._now.hand

    @property
    def status(self) -> Status:
        return self._now.status

    @property
    def score(self) -> int:
        """What this round is worth if it ends now."""
        return 0 if self._now.is_bust else Situation(CheckedGame(DECK, RULES), self.hand).score

    @property
    def forced_draws(self) -> int:
        """Draws that a flip-three still demands."""
        return self._now.forced if self.status == "playing" else 0

    @property
    def second_chances_spent(self) -> int:
        """By you, in this round."""
        return self._now.second_chances_spent

    @property
    def pile(self) -> dict[Card, int]:
        """The copies of each card in the draw pile."""
        return dict(self._now.pile)

    @property
    def cards_left(self) -> int:
        return self._now.pile.total()

    @property
    def discards(self) -> tuple[Card, ...]:
        return self._now.discards

    @property
    def bust_probability(self) -> float:
        """The chance that your next card busts you."""
        pile = self._now.ready().pile
        if self.status != "playing" or SECOND_CHANCE in self.hand or not pile:
            return 0.0
        return sum(pile[card] for card in self.hand) / pile.total()

    @property
    def _now(self) -> _Table:
        return self._history[-1]

    def _apply(self, move: Callable[[_Table, Card], _Table], cards: tuple[Card, ...]) -> None:
        table = self._now
        for card in cards:
            table = move(table, read_card(card))
        self._history.append(table)
