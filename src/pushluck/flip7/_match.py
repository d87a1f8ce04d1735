"""The referee and score sheet of a match, with its history."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Self

from .._common.checks import show, whole_number
from .._common.types import Card, Deck
from . import _match_file, _moves
from ._entries import Entry, Event, Step, take_step
from ._position import Position, position_of
from ._round import DECK
from ._settings import read_goal, read_match_deck, read_names, read_seat
from ._state import State

# A change is brief, so one lock serves every match, and a match copies and pickles as plain data.
_CHANGING = Lock()


class _Correction(NamedTuple):
    event: Event
    steps: tuple[Step, ...]  # as they were before it


class _History(NamedTuple):
    steps: tuple[Step, ...] = ()
    corrections: tuple[_Correction, ...] = ()

    @property
    def ends_in_correction(self) -> bool:
        return bool(self.corrections) and len(self.corrections[-1].steps) == len(self.steps)

    @property
    def last_change(self) -> Event:
        return (self.corrections if self.ends_in_correction else self.steps)[-1].event

    def before_last_change(self) -> "_History":
        if self.ends_in_correction:
            return _History(self.corrections[-1].steps, self.corrections[:-1])
        return _History(self.steps[:-1], self.corrections)


class Match:
    """A match of Flip 7, entered card by card. Seats count from 0; a refused call changes nothing.

    >>> match = Match(["Ada", "Bo"])
    >>> match.flip(12)
    >>> match.flip("freeze")
    >>> match.due, match.waiting
    (1, 'freeze')
    """

    def __init__(
        self, names: Iterable[str], *, goal: int = 200, deck: Deck = DECK, first: int = 0
    ) -> None:
        self._names = read_names(names)
        first = read_seat(first, len(self._names), "first")
        self._start = _moves.start(read_match_deck(deck), read_goal(goal), len(self._names), first)
        self._history = _History()
        self._undone: tuple[_History, ...] = ()

    def flip(self, card: Card, seat: int | None = None) -> None:
        """The next card of the pile goes to a player still in; by default, to whoever is due."""
        self._enter(Entry("flip", seat, card))

    def stay(self, seat: int | None = None) -> None:
        """A player keeps their hand and leaves the round."""
        self._enter(Entry("stay", seat))

    def give(self, seat: int) -> None:
        """The waiting card goes to this player."""
        self._enter(Entry("give", seat))

    def set_total(self, seat: int, total: int) -> None:
        """Set a player's total from earlier rounds. A winner is found when the round ends."""
        self._enter(Entry("total", seat, total=total))

    def correct(self, index: int, card: Card) -> None:
        """Replace the card of `events[index]`, and replay the rest as it was entered."""
        with _CHANGING:
            steps, corrections = self._history
            index = whole_number(index, "the index")
            if not -len(steps) <= index < len(steps):
                raise ValueError(f"there is no event {show(index)}: the match has {len(steps)}")
            index %= len(steps)
            if steps[index].entry.kind != "flip":
                raise ValueError(f"that event is a {steps[index].entry.kind}, not a flipped card")
            step = self._next_step(steps[:index], steps[index].entry._replace(card=card))
            later = [later.entry for later in steps[index + 1 :]]
            mended = self._replay((*steps[:index], step), later)
            correction = _Correction(replace(step.event, kind="correct"), steps)
            self._history, self._undone = _History(mended, (*corrections, correction)), ()

    def undo(self) -> Event:
        """Take back the last entry or correction, and return it."""
        with _CHANGING:
            if not self.can_undo:
                raise ValueError("there is nothing to undo")
            self._undone += (self._history,)
            self._history = self._history.before_last_change()
            return self._undone[-1].last_change

    def redo(self) -> Event:
        """Put back what was last undone, and return it."""
        with _CHANGING:
            if not self.can_redo:
                raise ValueError("there is nothing to redo")
            self._history, self._undone = self._undone[-1], self._undone[:-1]
            return self._history.last_change

    def to_json(self) -> str:
        start = self._start
        settings = {"names": self.names, "goal": start.goal, "deck": start.deck}
        entries = [step.entry for step in self._history.steps]
        return _match_file.encode(settings | {"first": start.first}, entries)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        if not isinstance(text, str | bytes):
            raise TypeError(f"a saved match is a str or bytes, not {type(text).__name__}")
        try:
            settings, entries = _match_file.decode(text)
            match = cls(**settings)
            match._history = _History(match._replay((), entries))
        except _match_file.LaterFormatError:
            raise
        except (ValueError, TypeError, OverflowError, MemoryError) as error:
            raise ValueError(f"this is not a saved match, or it is damaged: {error}") from None
        return match

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match whole or not at all, in place of any file that is there."""
        _match_file.write_whole(path, self.to_json())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            return cls.from_json(Path(path).read_bytes())
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    @property
    def due(self) -> int | None:
        """The seat whose move it is, or None once the match is won."""
        state = self._now
        return state.due if state.winner is None else None

    @property
    def waiting(self) -> Card | None:
        """The card that whoever is due must give out."""
        return self._now.waiting

    @property
    def position(self) -> Position:
        return position_of(self._now)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The position before each event, and then the present one."""
        return tuple(map(position_of, [self._start, *(step.state for step in self._history.steps)]))

    @property
    def totals(self) -> tuple[int, ...]:
        """Without the round in play."""
        return tuple(seat.total for seat in self._now.seats)

    @property
    def rounds(self) -> tuple[tuple[int, ...], ...]:
        """Each player's score in each finished round."""
        return self._now.rounds

    @property
    def winner(self) -> int | None:
        return self._now.winner

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(step.event for step in self._history.steps)

    @property
    def cards_left(self) -> int:
        return sum(self._now.pile.values())

    @property
    def can_undo(self) -> bool:
        return bool(self._history.steps)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def __repr__(self) -> str:
        return f"<Match {dict(zip(self.names, self.totals, strict=True))}>"

    @property
    def _now(self) -> State:
        return self._state_after(self._history.steps)

    def _state_after(self, steps: Sequence[Step]) -> State:
        return steps[-1].state if steps else self._start

    def _next_step(self, steps: Sequence[Step], entry: Entry) -> Step:
        return take_step(self._state_after(steps), entry, len(steps), self._names)

    def _enter(self, entry: Entry) -> None:
        with _CHANGING:
            steps, corrections = self._history
            step = self._next_step(steps, entry)
            self._history, self._undone = _History((*steps, step), corrections), ()

    def _replay(self, start: Sequence[Step], entries: Iterable[Entry]) -> tuple[Step, ...]:
        steps = list(start)
        for entry in entries:
            try:
                steps.append(self._next_step(steps, entry))
            except ValueError as error:
                raise ValueError(f"entry {len(steps) + 1} does not fit: {error}") from None
        return tuple(steps)
