"""The referee and score sheet of a match, with its history."""

import copy
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from .._common.actions import FREEZE
from .._common.checks import show, whole_number
from .._common.types import Card, Deck
from . import _match_file, _moves
from ._draft import Draft
from ._entries import Entry, Event, Moment, Step
from ._history import CHANGING, History
from ._position import Position, position_of
from ._round import DECK
from ._settings import GOAL, read_goal, read_match_deck, read_names, read_seat
from ._sheet import SheetRow, rows_of
from ._state import Scores, State


class Match:
    """A match of Flip 7, entered card by card. Seats count from 0; a refused call changes nothing.

    >>> match = Match(["Ada", "Bo"])
    >>> match.flip(12)
    >>> match.flip("freeze")
    >>> match.due, match.waiting
    (1, 'freeze')
    """

    def __init__(
        self, names: Iterable[str], *, goal: int = GOAL, deck: Deck = DECK, first: int = 0
    ) -> None:
        names = read_names(names)
        first = read_seat(first, len(names), "first")
        state = _moves.start(read_match_deck(deck), read_goal(goal), len(names), first)
        self._history = History(Moment(state, names, tuple((name, 0) for name in names)))

    def flip(self, card: Card, seat: int | None = None) -> None:
        """The next card of the pile goes to a player still in; by default, to whoever is due."""
        self._history.enter(Entry("flip", seat, card))

    def stay(self, seat: int | None = None) -> None:
        """A player keeps their hand and leaves the round."""
        self._history.enter(Entry("stay", seat))

    def give(self, seat: int) -> None:
        """The waiting card goes to this player."""
        self._history.enter(Entry("give", seat))

    def set_total(self, seat: int, total: int) -> None:
        """Set a player's total from earlier rounds. A winner is found when the round ends."""
        self._history.enter(Entry("total", seat, total=total))

    def score_round(self, scores: Iterable[int | None]) -> None:
        """End the round in play on these scores: one for each name, and None for one who left."""
        self._history.enter(Entry("scores", scores=scores))

    def join(self, name: str, *, after: int | None = None, total: int = 0) -> None:
        """Seat a player after that seat, or last, to be dealt in when the next deal starts.

        Later seats move up by one. A player who had left gets their own seat and total back.
        """
        self._history.enter(Entry("join", after, total=total, name=name))

    def leave(self, seat: int) -> None:
        """A player is out at once. They stay on the score sheet, and cannot win."""
        self._history.enter(Entry("leave", seat))

    def rename(self, seat: int, name: str) -> None:
        self._history.enter(Entry("rename", seat, name=name))

    def set_goal(self, goal: int) -> None:
        """It counts when the round ends. A won match plays on if the winner is short of it."""
        self._history.enter(Entry("goal", goal=goal))

    def reshuffle(self) -> None:
        """The table has shuffled its discards into the pile."""
        self._history.enter(Entry("reshuffle"))

    def rewrite(self, start: int, stop: int) -> "Rewrite":
        """Replace `events[start:stop]` with whatever is entered in the past, and replay the rest.

        >>> match = Match(["Ada", "Bo"])
        >>> match.flip(12)
        >>> match.flip(7)
        >>> with match.rewrite(1, 1) as past:
        ...     past.flip(9)
        >>> [player.hand for player in match.position.players]
        [(12, 7), (9,)]
        """
        return Rewrite(self, start, stop)

    def correct(self, index: int, card: Card) -> None:
        """Replace the card of `events[index]`, and replay the rest as it was entered."""
        with CHANGING:
            events, index = self.events, whole_number(index, "the index")
            if not -len(events) <= index < len(events):
                raise ValueError(f"there is no event {show(index)}: the match has {len(events)}")
            wrong = events[index]
            if wrong.kind != "flip":
                raise ValueError(f"that event is a {wrong.kind}, not a flipped card")
            rewrite = self.rewrite(wrong.index, wrong.index + 1)
            rewrite.past.flip(card, rewrite.seat)
            rewrite._finish_or_raise(replace(rewrite.past.events[-1], kind="correct"))

    def undo(self) -> Event:
        """Take back the last entry, correction or rewrite, and return it."""
        return self._history.undo()

    def redo(self) -> Event:
        """Put back what was last undone, and return it."""
        return self._history.redo()

    def rematch(self) -> Self:
        """A new match for those who have not left, with this goal and deck. The deal moves on."""
        state, names, _ = self._history.now
        seats = [place for place, seat in enumerate(state.seats) if seat.status != "left"]
        first = sum(seat < state.first for seat in seats) % len(seats)
        return type(self)([names[s] for s in seats], goal=state.goal, deck=state.deck, first=first)

    def can_stay(self, seat: int | None = None) -> bool:
        """Whether `stay` would be accepted."""
        state = self._state
        return state.can_stay(state.due if seat is None else read_seat(seat, len(state.seats)))

    def to_json(self) -> str:
        state, names, _ = self._history.start
        settings = {"names": names, "goal": state.goal, "deck": state.deck, "first": state.first}
        return _match_file.encode(settings, [step.entry for step in self._steps])

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        if not isinstance(text, str | bytes):
            raise TypeError(f"a saved match is a str or bytes, not {type(text).__name__}")
        try:
            settings, entries = _match_file.decode(text)
            match = cls(**settings)
            for number, entry in enumerate(entries, 1):
                try:
                    match._history.enter(entry)
                except ValueError as error:
                    raise ValueError(f"entry {number} does not fit: {error}") from None
        except _match_file.LaterFormatError:
            raise
        except (ValueError, TypeError, OverflowError, MemoryError) as error:
            raise ValueError(f"this is not a saved match, or it is damaged: {error}") from None
        return match

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match whole or not at all, in place of any file there that may be written."""
        _match_file.write_whole(path, self.to_json())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        try:
            return cls.from_json(Path(path).read_bytes())
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None

    @property
    def names(self) -> tuple[str, ...]:
        return self._history.now.names

    @property
    def goal(self) -> int:
        return self._state.goal

    @property
    def due(self) -> int | None:
        """The seat whose move it is, or None once the match is won."""
        state = self._state
        return state.due if state.winner is None else None

    @property
    def waiting(self) -> Card | None:
        """The card that whoever is due must give out."""
        return self._state.waiting

    @property
    def position(self) -> Position:
        return position_of(self._state)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The position before each event, and then the present one."""
        moments = [self._history.start, *(step.after for step in self._steps)]
        return tuple(position_of(moment.state) for moment in moments)

    @property
    def statuses(self) -> tuple[str, ...]:
        """Each `Player.status`, told more fully: "frozen", and in the end "won" or "lost"."""
        with CHANGING:
            (state, _, identities), steps = self._history.now, self._steps
        statuses: list[str] = [seat.status for seat in state.seats]
        if state.winner is not None:
            statuses = [status if status == "left" else "lost" for status in statuses]
            statuses[state.winner] = "won"
        for step in reversed(steps):
            if step.event.ending:
                break
            for kind, seat, card in step.event.outcomes:
                if kind == "given" and card == FREEZE and seat is not None:
                    frozen = identities.index(step.after.identities[seat])
                    statuses[frozen] = statuses[frozen].replace("stayed", "frozen")
        return tuple(statuses)

    @property
    def totals(self) -> tuple[int, ...]:
        """Without the round in play."""
        return tuple(seat.total for seat in self._state.seats)

    @property
    def sheet(self) -> tuple[SheetRow, ...]:
        """The finished rounds and the adjustments, in order. Each column adds up to its total."""
        with CHANGING:
            return tuple(rows_of(self._history.steps, self._history.now.identities))

    @property
    def rounds(self) -> tuple[Scores, ...]:
        """Each player's score in each finished round, or None if they were not in it."""
        return tuple(row.points for row in self.sheet if row.kind == "round")

    @property
    def winner(self) -> int | None:
        return self._state.winner

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(step.event for step in self._steps)

    @property
    def cards_left(self) -> int:
        return sum(self._state.pile.values())

    @property
    def can_undo(self) -> bool:
        return bool(self._history.done)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.undone)

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _history=self._history.copy())
        return other

    def __repr__(self) -> str:
        return f"<Match {dict(zip(self.names, self.totals, strict=True))}>"

    @property
    def _state(self) -> State:
        return self._history.now.state

    @property
    def _steps(self) -> list[Step]:
        """A copy, which another thread cannot change."""
        return self._history.steps.copy()


class Rewrite(Draft):
    """A draft of a match, which is `past.events` and then `later`. `Match.rewrite` opens one.

    The match itself does not change until all of the draft fits.
    """

    def __init__(self, match: Match, start: int, stop: int) -> None:
        with CHANGING:
            self.past = copy.copy(match)
            super().__init__(match._history, self.past._history, start, stop)

    def __enter__(self) -> Match:
        return self.past

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self._finish_or_raise()
