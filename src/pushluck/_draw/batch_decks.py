"""Reads what `expected_scores` is given into blocks of decks, which workers can index."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from .._common.types import Card, Progress
from .._engines import backend
from .._engines.position import EngineRules
from .checked import CheckedGame
from .rules import Rules

CHUNK_DECKS = 4096
CHUNK_COUNTS = 65536  # of an array, whose chunks are copied
ARRAY_CARDS = 64  # a frame of smaller numbers than this is laid out as an array of counts


class DeckBlock:
    """A list or tuple of decks, and the list of their scores."""

    chunk_size = CHUNK_DECKS

    def __init__(self, decks: Sequence[Any]) -> None:
        self.decks: Any = decks
        self.scores: Any = [None] * len(decks)

    def score_quickly(
        self, start: int, count: int, rules: EngineRules, memory: int, report: Progress
    ) -> Iterable[int]:
        """Store the scores of the small, valid decks; return the places of the others."""
        return backend.draw.quick_scores(
            self.decks, self.scores, start, count, rules, memory, report
        )


class ArrayBlock(DeckBlock):
    """A NumPy array of decks, and the array of their scores."""

    def __init__(self, decks: Any) -> None:
        import numpy

        if decks.ndim != 2:
            raise ValueError(f"an array of decks has two dimensions, not {decks.ndim}")
        self.decks = decks if hasattr(decks, "mask") else numpy.asarray(decks)
        self.scores = numpy.empty(len(decks))
        self.chunk_size = max(1, min(CHUNK_DECKS, CHUNK_COUNTS // max(decks.shape[1], 1)))

    def score_quickly(
        self, start: int, count: int, rules: EngineRules, memory: int, report: Progress
    ) -> Iterable[int]:
        import numpy

        chunk = self.decks[start : start + count]
        if chunk.dtype.kind not in "biuf" or hasattr(chunk, "mask"):
            return range(count)
        with numpy.errstate(all="ignore"):
            counts = numpy.require(chunk, numpy.int64, ["C", "A"])
            if chunk.dtype.kind == "f":
                counts[counts != chunk] = -1  # sends the row to the checks, which name the fault
        out = self.scores[start : start + count]
        return backend.draw.quick_array_scores(counts, out, rules, memory, report)


def whole_block(decks: Any) -> DeckBlock | None:
    """A list, a tuple or an array as one block; None for what must be iterated."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(decks, numpy.ndarray) and (decks.ndim, decks.dtype) != (1, object):
        return ArrayBlock(decks)
    return DeckBlock(decks) if type(decks) in (list, tuple) else None


def is_frame(decks: object) -> bool:
    return hasattr(decks, "columns") and hasattr(decks, "to_numpy")


def frame_block(frame: Any, rules: Rules) -> DeckBlock:
    """A DataFrame's rows. Its labels are the cards, as those of a Series are."""
    import numpy

    cards, counts = _column_cards(frame.columns, rules), frame.to_numpy()
    numbers = [card for card in cards if isinstance(card, int) and 0 <= card < ARRAY_CARDS]
    if cards == list(range(len(cards))):
        return ArrayBlock(counts)
    if numbers != cards:
        return DeckBlock([dict(zip(cards, row, strict=True)) for row in counts.tolist()])
    spread = numpy.zeros((len(counts), max(numbers) + 1), counts.dtype)
    spread[:, numbers] = counts
    return ArrayBlock(spread)


def _column_cards(labels: Iterable[object], rules: Rules) -> list[Card]:
    try:
        cards = list(map(CheckedGame((), rules).card, labels))
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"a DataFrame's columns are labelled with cards: {error}. Move the decks' names to "
            "the index, or pass .to_numpy() to count columns by position"
        ) from None
    for card, columns in Counter(cards).items():
        if columns > 1:
            raise ValueError(f"the DataFrame has {columns} columns for card {card!r}")
    return cards


def frame_scores(frame: Any, scores: Any) -> Any:
    """A Series on a pandas frame's index; the scores as they are for another library's."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.DataFrame):
        return pandas.Series(scores, frame.index, float, "expected_score")
    return scores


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
