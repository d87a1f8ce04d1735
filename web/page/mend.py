"""A mend is a few steps on the history, which change the match only once every entry fits."""

from typing import Any, NamedTuple

from pushluck import flip7

from .entries import enter

Step = list[Any]  # ["edit", start, stop, an entry or None], or ["drop", indexes]


class Mend(NamedTuple):
    steps: list[Step]
    rewrite: flip7.Rewrite
    event: flip7.Event | None  # once it has finished


def mend(match: flip7.Match, steps: list[Step]) -> Mend:
    """It starts afresh each time, so that a refused step leaves no trace."""
    *earlier, last = steps
    match last:
        case ["edit", start, stop, entry]:
            rewrite = open_at(match, earlier, start, stop)
            if entry:
                enter(rewrite.past, entry)
            if rewrite.past.waiting and not rewrite.later and not match.waiting:
                return Mend(steps, rewrite, None)  # even the last entry asks who got its card
        case ["drop", indexes] if earlier:
            rewrite = mend(match, earlier).rewrite
            rewrite.drop(*indexes)
        case _:
            raise ValueError("no change is waiting")
    return Mend(steps, rewrite, rewrite.advance())


def open_at(match: flip7.Match, steps: list[Step], start: int, stop: int) -> flip7.Rewrite:
    """The history after those steps, ready to have entries `start` to `stop` replaced."""
    if not steps:
        return match.rewrite(start, stop)
    rewrite = mend(match, steps).rewrite
    rewrite.edit(start, stop)
    return rewrite
