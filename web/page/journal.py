"""Plays a journal, which is a match file and the page's actions since, into a `Match`."""

from typing import Any

from pushluck import flip7
from pushluck._report.match import describe_redo, describe_undo
from pushluck._report.mending import describe_mend

from . import older
from .common import Json
from .entries import enter
from .mend import Mend, Step, mend

MOVES = ("flip", "stay")  # the entries that a player may make out of turn


class Replay:
    """A match, what is half done in it, and what came of the last action."""

    def __init__(self, start: str) -> None:
        self.start = start
        self.match = flip7.Match.from_json(start)
        self.actions: list[list[Any]] = []
        self.picked: int | None = None  # who is about to move out of turn
        self.mend: Mend | None = None  # one that waits for the user
        self._forget_last()

    def _forget_last(self) -> None:
        self.refusal: str | None = None
        self.after_reshuffle: Json | None = None  # a refused card that a reshuffle would let in
        self.news: list[str] = []  # of an undo, a redo or a mend
        self.is_mended = False

    @property
    def steps(self) -> list[Step]:
        return self.mend.steps if self.mend else []

    def act(self, action: list[Any]) -> None:
        """A refused action changes nothing, not even the pick or the mend."""
        self.actions.append(action)
        self._forget_last()
        try:
            self.picked, self.mend = self._do(action)
        except (ValueError, TypeError, OverflowError) as error:
            self.refusal = f"Not entered: {error}."

    def _do(self, action: list[Any]) -> tuple[int | None, Mend | None]:
        """Returns the pick and the mend that are left waiting."""
        match = self.match
        match action:
            case ["enter", entry]:
                self._enter(entry)
            case ["pick", seat]:
                is_free = seat != match.due and not match.waiting
                return seat if is_free and match.statuses[seat] == "playing" else None, None
            case ["edit" | "drop", *_]:
                before = match.events
                mended = mend(match, [*self.steps, action])
                if not mended.event:
                    return None, mended
                self._tell_mend(before, mended.event)
            case ["cancel"]:
                self.news = ["The change was not made."]
            case ["undo"] if self.picked is not None:
                pass  # the last tap was the pick, and that is all it takes back
            case ["undo"]:
                self.news = [describe_undo(match.undo())]
            case ["redo"]:
                self._redo()
            case [kind, *_] if kind in older.KINDS:
                self.match = older.after_action(match, action)
            case _:
                raise ValueError(f"{action} is not an action")
        return None, None

    def _enter(self, entry: Json) -> None:
        if entry["kind"] in MOVES:
            entry = {"seat": self.picked} | entry
        try:
            enter(self.match, entry)
        except flip7.CardGoneError as error:
            self.after_reshuffle = entry if error.is_discarded else None
            raise

    def _redo(self) -> None:
        before = self.match.events
        event = self.match.redo()
        if event.kind in ("correct", "rewrite"):
            self._tell_mend(before, event)
        else:
            self.news = [describe_redo(event)]

    def _tell_mend(self, before: tuple[flip7.Event, ...], event: flip7.Event) -> None:
        self.news = describe_mend(before, self.match.events, event.index)
        self.is_mended = True


_latest: Replay | None = None


def replay(journal: Json) -> Replay:
    """Only the new actions are played, if the journal has just grown since the last call."""
    global _latest
    start, actions = journal["start"], journal["actions"]
    if not _latest or (start, actions[: len(_latest.actions)]) != (_latest.start, _latest.actions):
        _latest = Replay(start)
    for action in actions[len(_latest.actions) :]:
        _latest.act(action)
    return _latest


def position_for(match: flip7.Match, seat: int | None) -> flip7.Position:
    """The table with `seat` to move, who may be out of turn."""
    now = match.position
    if seat is None or seat == now.turn:
        return now
    return flip7.Position(
        now.players, turn=seat, discards=now.discards, pile=now.pile, goal=now.goal, deck=now.deck
    )
