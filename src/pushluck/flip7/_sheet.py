"""The score sheet, which is read off the steps of a match so that it always adds up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ._entries import Identity, Moment, Step
from ._state import Scores


class SheetRow(NamedTuple):
    """What a round added to each total, or an adjustment during `round`. None is for no part."""

    kind: Literal["round", "adjustment"]
    round: int
    points: Scores


def rows_of(steps: Iterable[Step], columns: Sequence[Identity]) -> Iterator[SheetRow]:
    for _, event, before, after in steps:
        if event.scores:
            scores = dict(zip(after.identities, event.scores, strict=True))
            yield SheetRow("round", event.round, tuple(map(scores.get, columns)))
        elif event.total is not None:
            old, new = _totals(before), _totals(after)
            points = tuple(new.get(player, 0) - old.get(player, 0) or None for player in columns)
            if any(points):
                yield SheetRow("adjustment", event.round, points)


def _totals(moment: Moment) -> dict[Identity, int]:
    return dict(zip(moment.identities, (seat.total for seat in moment.state.seats), strict=True))
