"""The steps of a match, with the changes to them that can be undone and redone."""

from collections.abc import Iterable, Sequence
from threading import RLock

from ._entries import Entry, Event, Moment, Step, take_step

# A change is brief, so one lock serves every match, and a match copies and pickles as plain data.
CHANGING = RLock()

# Undoing and redoing both swap the steps from the event's index on with these.
_Change = tuple[Event, Sequence[Step]]


class History:
    def __init__(self, start: Moment, steps: Iterable[Step] = ()) -> None:
        self.start = start
        self.begin_with(steps)

    def begin_with(self, steps: Iterable[Step]) -> None:
        """These cannot be undone."""
        self.steps = list(steps)
        self.done: list[_Change] = []
        self.undone: list[_Change] = []

    @property
    def now(self) -> Moment:
        last = self.steps[-1:]  # in one look, as another thread may undo it
        return last[0].after if last else self.start

    def enter(self, entry: Entry) -> None:
        with CHANGING:
            step = take_step(self.now, entry, len(self.steps))
            self.steps.append(step)
            self.done.append((step.event, ()))
            self.undone.clear()

    def change(self, event: Event, steps: Sequence[Step]) -> None:
        """These replace all the steps from `event.index` on."""
        with CHANGING:
            self.done.append(self._swap(event, steps))
            self.undone.clear()

    def undo(self) -> Event:
        return self._move_last(self.done, self.undone, "undo")

    def redo(self) -> Event:
        return self._move_last(self.undone, self.done, "redo")

    def copy(self) -> "History":
        with CHANGING:
            other = History(self.start, self.steps)
            other.done, other.undone = self.done.copy(), self.undone.copy()
            return other

    def _move_last(self, source: list[_Change], target: list[_Change], verb: str) -> Event:
        with CHANGING:
            if not source:
                raise ValueError(f"there is nothing to {verb}")
            event, steps = source.pop()
            target.append(self._swap(event, steps))
            return event

    def _swap(self, event: Event, steps: Sequence[Step]) -> _Change:
        replaced = tuple(self.steps[event.index :])
        self.steps[event.index :] = steps
        return event, replaced
