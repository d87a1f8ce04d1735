"""`expected_scores`: many decks, in chunks, on threads."""

from collections.abc import Iterable
from functools import partial
from operator import length_hint
from typing import TYPE_CHECKING, Any, Protocol, overload

from .._common.budget import Budget
from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._common.types import Deck, Progress
from .batch_decks import CHUNK_DECKS, blocks_of, frame_block, frame_scores, is_frame, whole_block
from .batch_workers import WorkerPool, read_workers
from .rules import Rules, read_rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class _Frame(Protocol):
    @property
    def columns(self) -> Any: ...
    def to_numpy(self) -> Any: ...


@overload
def expected_scores(
    decks: _Frame,
    *,
    rules: Rules | None = ...,
    workers: int = ...,
    memory_limit: int = ...,
    progress: Progress | None = ...,
) -> Any: ...
@overload
def expected_scores(  # type: ignore[overload-overlap]
    decks: "NDArray[Any]",
    *,
    rules: Rules | None = ...,
    workers: int = ...,
    memory_limit: int = ...,
    progress: Progress | None = ...,
) -> "NDArray[np.float64]": ...
@overload
def expected_scores(
    decks: Iterable[Deck],
    *,
    rules: Rules | None = ...,
    workers: int = ...,
    memory_limit: int = ...,
    progress: Progress | None = ...,
) -> list[float]: ...
def expected_scores(
    decks: Any,
    *,
    rules: Rules | None = None,
    workers: int = 1,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Any:
    """`expected_score` of each deck: a list, an array for a 2-D array, a Series for a DataFrame.

    A DataFrame has a deck in each row, and its columns are labelled with the cards.
    `workers` threads share the decks and `memory_limit`; -1 means one for each core.

    >>> expected_scores([[1, 1], [1, 1, 1]])
    [1.0, 3.0]
    """
    with Budget(memory_limit, progress) as budget:
        count, rules = read_workers(workers), read_rules(rules)
        pool = partial(WorkerPool, rules, budget, count)
        if is_frame(decks):
            return frame_scores(decks, pool(frame_block(decks, rules), 0, len(decks)).run())
        if block := whole_block(decks):
            return pool(block, 0, len(decks)).run()
        scores: list[float] = []
        total = length_hint(decks)
        for block in blocks_of(decks, CHUNK_DECKS * count, budget.report):
            scores += pool(block, len(scores), total).run()
        return scores
