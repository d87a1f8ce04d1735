"""Blocks of decks, which workers take a chunk at a time."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any

from ..._common.types import Card, Progress
from .question import Question

if TYPE_CHECKING:
    from ..._engines.python.entry.batch import QuickRows

CHUNK_DECKS = 4096
CHUNK_COUNTS = 65536  # of an array, whose chunks are copied


class DeckBlock:
    """A list or tuple of decks. Its columns are lists."""

    chunk_size = CHUNK_DECKS

    def __init__(self, decks: Any) -> None:
        self.decks, self.size = decks, len(decks)

    def new_column(self) -> Any:
        return [0.0] * self.size

    def chunk(self, start: int, count: int) -> Any:
        return self.decks[start : start + count]

    def deck(self, chunk: Any, place: int) -> Any:
        return chunk[place]

    def quick_rows(
        self, chunk: Any, question: Question, memory: int, report: Progress
    ) -> "QuickRows":
        return question.quick_rows(chunk, None, memory, report)


class ArrayBlock(DeckBlock):
    """Rows of counts, of those `cards` or else of 0, 1, 2 and so on. Its columns are arrays."""

    def __init__(self, decks: Any, cards: list[Card] | None = None) -> None:
        super().__init__(decks)
        in_order = cards is None or cards == list(range(len(cards)))
        self._pattern = [0] * decks.shape[1] if in_order else dict.fromkeys(cards or (), 0)
        self.chunk_size = max(1, min(CHUNK_DECKS, CHUNK_COUNTS // max(decks.shape[1], 1)))

    def new_column(self) -> Any:
        import numpy

        return numpy.empty(self.size)

    def deck(self, chunk: Any, place: int) -> Any:
        # A list of times would hold plain integers.
        counts = chunk[place].tolist() if chunk.dtype.kind in "biufO" else chunk[place]
        if isinstance(self._pattern, list):
            return counts
        return dict(zip(self._pattern, counts, strict=True))

    def quick_rows(
        self, chunk: Any, question: Question, memory: int, report: Progress
    ) -> "QuickRows":
        import numpy

        if chunk.dtype.kind not in "biuf" or hasattr(chunk, "mask"):
            decks = [self.deck(chunk, place) for place in range(len(chunk))]
            return super().quick_rows(decks, question, memory, report)
        with numpy.errstate(all="ignore"):
            counts = numpy.require(chunk, numpy.int64, ["C", "A"])
            if chunk.dtype.kind == "f":
                counts[counts != chunk] = -1  # sends the row to the checks, which name the fault
        return question.quick_rows(counts, self._pattern, memory, report)


def whole_block(decks: Any) -> DeckBlock | None:
    """A list, a tuple or an array as one block; None for what must be iterated."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(decks, numpy.ndarray) and (decks.ndim, decks.dtype) != (1, object):
        if decks.ndim != 2:
            raise ValueError(f"an array of decks has two dimensions, not {decks.ndim}")
        return ArrayBlock(decks if hasattr(decks, "mask") else numpy.asarray(decks))
    return DeckBlock(decks) if type(decks) in (list, tuple) else None


def blocks_of(decks: Any, size: int, report: Progress) -> Iterator[DeckBlock]:
    """Any other iterable, a block at a time. It is read on the caller's thread."""
    is_doubtful = isinstance(decks, str | bytes | bytearray | set | frozenset)
    if is_doubtful or hasattr(decks, "items") or not isinstance(decks, Iterable):
        raise TypeError(
            "decks must be a list of decks, a 2-D NumPy array or a DataFrame, "
            f"not {type(decks).__name__}"
        )
    block: list[Any] = []
    iterator, end = iter(decks.tolist() if isinstance(decks, memoryview) else decks), object()
    while True:
        try:
            deck: Any = next(iterator, end)
        except Exception:
            yield DeckBlock(block)  # an earlier bad row is named first
            raise
        if deck is end:
            yield DeckBlock(block)
            return
        # A generator may yield one object again and again, changing it in between.
        block.append(deck[:] if type(deck) in (list, tuple) else _snapshot(deck))
        report(0.0)
        if len(block) == size:
            yield DeckBlock(block)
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
