"""Keeps count of the cards at a Flip 7 table."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from threading import Lock
from typing import Self

from .._common.checks import true_or_false, whole_number
from .._common.types import Card, Progress
from .._draw.advice import Advice
from .._draw.cards import read_card
from ._hand import bust_chance, round_score
from ._round import advise
from ._tracker_state import Status, TrackerState

# A change is brief, so one lock serves all, and a tracker copies and pickles as plain data.
_CHANGING = Lock()


class Tracker:
    """One player's view of a game. Each change is one step for `undo`; a refused one does nothing.

    >>> tracker = Tracker()
    >>> tracker.take(10, 12)
    >>> tracker.see(12, 12, "freeze")
    >>> tracker.score, tracker.cards_left, tracker.advise().draw
    (22, 89, True)
    """

    def __init__(self, *, alone: bool = False, target: int | None = None) -> None:
        self._history = [TrackerState()]
        self.alone, self.target = alone, target
        del self._history[:-1]

    def take(self, *cards: Card) -> None:
        """Record cards that you drew or were dealt, in order."""
        self._apply(TrackerState.take, cards)

    def see(self, *cards: Card) -> None:
        """Record cards that came off the pile for other players."""
        self._apply(TrackerState.see, cards)

    def receive(self, card: Card) -> None:
        """Record that an action card, already seen, is played on you."""
        self._apply(TrackerState.receive, (card,))

    def stay(self) -> None:
        """Keep your hand and leave the round."""
        self._change(TrackerState.stay)

    def discard(self, *cards: Card) -> None:
        """Move other players' cards to the discards, as when they spend a second chance."""
        self._apply(TrackerState.discard, cards)

    def next_round(self) -> None:
        """Discard everything on the table. Everyone is back in; the target stays."""
        self._change(TrackerState.next_round)

    def reshuffle(self) -> None:
        """Put the discards in the pile now. It happens by itself unless a card was missed."""
        self._change(TrackerState.reshuffle)

    def undo(self) -> None:
        """Take back the last change."""
        with _CHANGING:
            if len(self._history) == 1:
                raise ValueError("there is nothing to undo")
            self._history.pop()

    def advise(self, *, progress: Progress | None = None) -> Advice | None:
        """The call, or None when you have no choice."""
        now = self._now.ready()
        if now.status != "playing" or now.effects.forced:
            return None
        return advise(
            now.hand,
            seen=now.others,
            discards=now.discards,
            alone=now.alone,
            target=now.target,
            progress=progress,
        )

    @property
    def alone(self) -> bool:
        """Whether you are the last player in. It can be set."""
        return self._now.alone

    @alone.setter
    def alone(self, alone: bool) -> None:
        checked = true_or_false(alone, "alone")
        self._change(lambda state: replace(state, alone=checked))

    @property
    def target(self) -> int | None:
        """The score to play for in a round, or None for the best average. It can be set."""
        return self._now.target

    @target.setter
    def target(self, target: int | None) -> None:
        checked = None if target is None else whole_number(target, "the target", least=1)
        self._change(lambda state: replace(state, target=checked))

    @property
    def hand(self) -> tuple[Card, ...]:
        return self._now.hand

    @property
    def status(self) -> Status:
        return self._now.status

    @property
    def score(self) -> int:
        """What this round is worth if it ends now."""
        now = self._now
        return round_score(now.hand, now.status)

    @property
    def forced_draws(self) -> int:
        """Draws that a flip-three still demands."""
        now = self._now
        return now.effects.forced if now.status == "playing" else 0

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
        now = self._now.ready()
        return bust_chance(now.hand, now.pile) if now.status == "playing" else 0.0

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _history=self._history.copy())
        return other

    @property
    def _now(self) -> TrackerState:
        return self._history[-1]

    def _apply(
        self, move: Callable[[TrackerState, Card], TrackerState], cards: tuple[Card, ...]
    ) -> None:
        checked = [read_card(card) for card in cards]
        self._change(lambda state: reduce(move, checked, state))

    def _change(self, move: Callable[[TrackerState], TrackerState]) -> None:
        with _CHANGING:
            self._history.append(move(self._now))
