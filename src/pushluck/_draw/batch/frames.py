"""DataFrames, which have a deck in each row and a card for each column."""

import sys
from collections import Counter
from threading import Lock
from typing import Any

from ..._common.checks import show
from ..._common.types import Card
from ..checked import CheckedGame
from ..rules import Rules
from .blocks import ArrayBlock


def is_frame(decks: object) -> bool:
    return hasattr(decks, "columns") and hasattr(decks, "to_numpy")


def is_pandas(decks: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(decks, pandas.DataFrame)


def labelled(decks: Any, kind: str, results: object, **options: object) -> Any:
    """For a pandas frame, that kind of pandas object on its index; or else the results as is."""
    if not is_pandas(decks):
        return results
    return getattr(sys.modules["pandas"], kind)(results, decks.index, copy=False, **options)


def frame_block(frame: Any, rules: Rules) -> ArrayBlock:
    cards = _column_cards(frame, rules)
    return PandasBlock(frame, cards) if is_pandas(frame) else ArrayBlock(frame.to_numpy(), cards)


class PandasBlock(ArrayBlock):
    """Turns one chunk at a time into an array, so that the frame is never copied whole."""

    def __init__(self, frame: Any, cards: list[Card]) -> None:
        super().__init__(frame, cards)
        self._lock = Lock()  # pandas promises nothing to threads
        # Nullable columns would come out as Python objects, unless each is taken on its own.
        are_numbers = all(dtype.kind in "biuf" for dtype in frame.dtypes)
        is_mixed = are_numbers and frame.iloc[:0].to_numpy().dtype == object
        self._columns = [column.array for _, column in frame.items()] if is_mixed else []

    def chunk(self, start: int, count: int) -> Any:
        import numpy

        rows = slice(start, start + count)
        with self._lock:
            if not self._columns:
                return self.decks.iloc[rows].to_numpy()
            counts = [column[rows].to_numpy(float, na_value=numpy.nan) for column in self._columns]
        return numpy.array(counts).T


def _column_cards(frame: Any, rules: Rules) -> list[Card]:
    game, cards = CheckedGame((), rules), []
    for label in frame.columns:
        try:
            cards.append(game.card(label))
        except (TypeError, ValueError) as error:
            raise type(error)(
                f"a DataFrame's columns are labelled with cards: {error}. If that column holds no "
                f"counts, drop it with .drop(columns=[{show(label)}]) or make it the index; "
                "otherwise rename it to its card"
            ) from None
    for card, columns in Counter(cards).items():
        if columns > 1:
            raise ValueError(f"the DataFrame has {columns} columns for card {card!r}")
    return cards
