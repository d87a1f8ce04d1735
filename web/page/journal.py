"""Plays a journal, which is a match file and the page's actions since, into a `Match`."""

from typing import Any

from pushluck import flip7
from pushluck._read.text import parse_whole
from pushluck._report.mending import describe_mend

from .common import Json


class Replay:
    """A match, and what came of its last action."""

    def __init__(self, start: str) -> None:
        self.start = start
        self.match = flip7.Match.from_json(start)
        self.actions: list[list[Any]] = []
        self.refusal: str | None = None
        self.undone: flip7.Event | None = None
        self.corrected: list[str] = []  # what a correction did, and then any warning

    def act(self, action: list[Any]) -> None:
        match = self.match
        self.actions.append(action)
        self.refusal = self.undone = None
        self.corrected = []
        try:
            match action:
                case ["flip", card, seat]:
                    match.flip(card, seat)
                case ["stay", seat]:
                    match.stay(seat)
                case ["give", seat]:
                    match.give(seat)
                case ["correct", index, card]:
                    self._correct(index, card)
                case ["set_total", seat, text]:
                    match.set_total(seat, parse_whole(text.strip(), "the total"))
                case ["undo"]:
                    self.undone = match.undo()
                case ["redo"]:
                    before = match.events
                    if (event := match.redo()).kind == "correct":
                        self._tell_correction(before, event.index)
                case _:
                    raise ValueError(f"{action} is not an action")
        except (ValueError, TypeError, OverflowError) as error:
            self.refusal = f"Not entered: {error}."

    def _correct(self, index: int, card: Any) -> None:
        before = self.match.events
        try:
            self.match.correct(index, card)
        except ValueError as error:
            self.refusal = f"Not corrected: {error}."
        else:
            self._tell_correction(before, index)

    def _tell_correction(self, before: tuple[flip7.Event, ...], index: int) -> None:
        self.corrected = describe_mend(before, self.match.events, index)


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
