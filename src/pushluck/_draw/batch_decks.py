"""The rows of a batch, and the scores that the kernel can give them directly."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from .._common.types import Progress
from .._engines import backend

CHUNK_DECKS = 4096
CHUNK_COUNTS = 65536  # of an array, whose chunks are copied


class Rows:
    """A list or tuple of decks, and the list of their scores."""

    chunk_size = CHUNK_DECKS

    def __init__(self, decks: Sequence[Any]) -> None:
        self.decks: Any = decks
        self.scores: Any = [None] * len(decks)

    def score_quickly(self, start: int, count: int, report: Progress) -> Iterable[int]:
        """Store the scores of the small, valid decks; return the places of the others."""
        return backend.draw.quick_scores(self.decks, self.scores, start, count, report)


class ArrayRows(Rows):
    """A NumPy array of decks, and the array of their scores."""

    def __init__(self, decks: Any) -> None:
        import numpy

        if decks.ndim != 2:
            raise ValueError(f"an array of decks has two dimensions, not {decks.ndim}")
        self.decks = decks if hasattr(decks, "mask") else numpy.asarray(decks)
        self.scores = numpy.empty(len(decks))
        self.chunk_size = max(1, min(CHUNK_DECKS, CHUNK_COUNTS // max(decks.shape[1], 1)))

    def score_quickly(self, start: int, count: int, report: Progress) -> Iterable[int]:
        import numpy

        chunk = self.decks[start : start + count]
        if chunk.dtype.kind not in "biuf" or hasattr(chunk, "mask"):
            return range(count)
        with numpy.errstate(all="ignore"):
            counts = numpy.require(chunk, numpy.int64, ["C", "A"])
            if chunk.dtype.kind == "f":
                counts[counts != chunk] = -1  # sends the row to the checks, which name the fault
        out = self.scores[start : start + count]
        return backend.draw.quick_array_scores(counts, out, report)


def blocks_of(decks: Iterable[Any], size: int, report: Progress) -> Iterator[Rows]:
    """Any other iterable, a block at a time. It is read on the caller's thread."""
    block: list[Any] = []
    iterator, end = iter(decks), object()
    while True:
        try:
            deck: Any = next(iterator, end)
        except Exception:
            yield Rows(block)  # an earlier bad row is named first
            raise
        if deck is end:
            yield Rows(block)
            return
        # A generator may yield one object again and again, changing it in between.
        block.append(deck[:] if type(deck) in (list, tuple) else _snapshot(deck))
        report(0.0)
        if len(block) == size:
            yield Rows(block)
            block = []


def _snapshot(deck: Any) -> Any:
    if isinstance(deck, memoryview):
        return deck.tolist()
    if hasattr(deck, "copy"):
        return deck.copy()
    if hasattr(deck, "items"):
        return dict(deck.items())
    with suppress(TypeError):  # what cannot be copied is no deck, and the checks will say so
        return copy(deck)
    return deck
