"""Changes the past of a match, and replays what came after."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from .._common.checks import show, whole_number
from ._entries import Event, Step, retake_step
from ._history import CHANGING, History

_NAMED_MISFITS = 10  # in an error's message


class Misfit(NamedTuple):
    """A later event that the rules forbid after a change to the past."""

    event: Event
    reason: str


class MisfitError(ValueError):
    """A change to the past was refused, because of these `misfits`."""

    misfits: tuple[Misfit, ...]


class Draft:
    """The steps of `past`, and then later ones to replay. `history` changes only once all fit."""

    def __init__(self, history: History, past: History, start: int, stop: int) -> None:
        self._past = past
        self.seat: int | None = None  # that the replaced card or stay named, if it named one
        self._history, self._original = history, history.steps.copy()
        self._later: deque[Step] = deque()
        self.edit(start, stop)

    def edit(self, start: int, stop: int) -> None:
        """Go to another place: what is entered next replaces these events of the draft."""
        steps = [*self._past.steps, *self._later]
        start, stop = _read_span(start, stop, len(steps))
        kept = steps[: min(start, len(steps) - len(self._later))]
        between = deque(steps[len(kept) : start])
        self._replay(kept, between)
        if between:
            raise ValueError(f"entry {len(kept) + 1} does not fit, so mend that one first")
        replaced = [step.entry for step in steps[start:stop][:1]]
        self.seat = next((e.seat for e in replaced if e.kind in ("flip", "stay")), None)
        self._past.begin_with(kept)
        self._later = deque(steps[stop:])

    def advance(self) -> Event | None:
        """Replay later events while they fit. If all do, change the match and return the change."""
        self._replay_later()
        return None if self._later else self._finish()

    def drop(self, *indexes: int) -> None:
        """Leave these events of `later` out."""
        later = dict(enumerate(self._later, len(self._past.steps)))
        for index in indexes:
            if index not in later:
                raise ValueError(f"event {show(index)} is not among those still to be replayed")
        self._later = deque(step for index, step in later.items() if index not in indexes)

    @property
    def later(self) -> tuple[Event, ...]:
        """The events still to be replayed, as they were, but numbered as in the draft."""
        numbered = enumerate(self._later, len(self._past.steps))
        return tuple(replace(step.event, index=index) for index, step in numbered)

    @property
    def misfits(self) -> tuple[Misfit, ...]:
        """Those of `later` that do not fit, each on the assumption that the earlier are dropped."""
        later = self.later
        return tuple(Misfit(later[place], reason) for place, reason in self._reasons().items())

    def _finish_or_raise(self, event: Event | None = None) -> None:
        """`event` is what `undo` will return, if not a plain rewrite."""
        self._replay_later()
        if not self._later:
            self._finish(event)
            return
        # The match stays as it was, so these keep the numbers that they have there.
        misfits = [Misfit(self._later[place].event, why) for place, why in self._reasons().items()]
        first, *others = (str(misfit.event.index + 1) for misfit in misfits)
        listed = ", ".join(others[:_NAMED_MISFITS]) + " and more" * (len(others) > _NAMED_MISFITS)
        also = f"; nor {'do entries' if others[1:] else 'does entry'} {listed}" if others else ""
        error = MisfitError(f"entry {first} does not fit: {misfits[0].reason}{also}")
        error.misfits = tuple(misfits)
        raise error

    def _replay_later(self) -> None:
        steps, self.seat = self._past.steps.copy(), None
        self._replay(steps, self._later)
        self._past.begin_with(steps)

    def _replay(self, steps: list[Step], later: deque[Step]) -> None:
        """Move as many as fit from `later` to `steps`."""
        while later:
            now = steps[-1].after if steps else self._history.start
            try:
                steps.append(retake_step(now, later[0], len(steps)))
            except ValueError:
                break
            later.popleft()

    def _reasons(self) -> dict[int, str]:
        """For each place in `later` that does not fit."""
        now, reasons = self._past.now, {}
        for place, step in enumerate(self._later):
            try:
                now = retake_step(now, step, place).after
            except ValueError as error:
                reasons[place] = str(error)
                if now.state.waiting:  # all that follows depends on who gets it
                    break
        return reasons

    def _finish(self, event: Event | None = None) -> Event:
        steps = self._past.steps
        pairs = list(zip(self._original, steps, strict=False))
        start = next((i for i, (old, new) in enumerate(pairs) if old is not new), len(pairs))
        state, names, _ = steps[start - 1].after if start else self._history.start
        event = event or Event(
            "rewrite", None, None, None, start, state.round, (), (), (), names, state.goal
        )
        with CHANGING:
            if self._history.steps != self._original:
                raise ValueError("the match has changed since this rewrite began")
            self._history.change(event, steps[start:])
        return event


def _read_span(start: object, stop: object, events: int) -> tuple[int, int]:
    """A negative index counts from the end, as in a slice."""
    ends = whole_number(start, "start"), whole_number(stop, "stop")
    first, last = (end + events if end < 0 else end for end in ends)
    if not 0 <= first <= last <= events:
        raise ValueError(f"there are no events {show(start)}:{show(stop)}: the match has {events}")
    return first, last
