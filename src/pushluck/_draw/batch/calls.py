"""`expected_scores` and `sweep`: many decks, in chunks, on threads."""

from collections.abc import Iterable
from functools import partial
from operator import length_hint
from typing import TYPE_CHECKING, Any, Protocol, overload

from ..._common.budget import Budget
from ..._common.limits import DEFAULT_MEMORY_LIMIT
from ..._common.types import Deck, Progress
from ..rules import Rules, read_rules
from .blocks import CHUNK_DECKS, blocks_of, whole_block
from .frames import frame_block, is_frame, labelled
from .question import COLUMNS, Question, read_question
from .workers import WorkerPool, read_workers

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
    question = Question(read_rules(rules))
    (scores,) = _columns(decks, question, workers, memory_limit, progress)
    return labelled(decks, "Series", scores, name=COLUMNS[0])


def sweep(
    decks: "_Frame | NDArray[Any] | Iterable[Deck]",
    *,
    rules: Rules | None = None,
    target: int | None = None,
    stay_at: float | None = None,
    workers: int = 1,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Any:
    """The columns `expected_score`, `bust_probability` and `value`, with a row for each deck.

    A row is what `solve(deck, target=target)` gives, or `evaluate(deck, stay_at=stay_at)`. With
    both, `value` is that rule's chance of reaching the target. The decks and the other options
    are those of `expected_scores`. A DataFrame gives a DataFrame, and anything else a dict.

    >>> sweep([[0, 1, 1], [0, 3, 1]], stay_at=2)["bust_probability"]
    [0.0, 0.5]
    """
    question = read_question(rules, target, stay_at)
    columns = _columns(decks, question, workers, memory_limit, progress)
    table = dict(zip(COLUMNS, columns, strict=True))
    return labelled(decks, "DataFrame", table)


def _columns(
    decks: Any, question: Question, workers: int, memory_limit: int, progress: Progress | None
) -> list[Any]:
    with Budget(memory_limit, progress) as budget:
        count = read_workers(workers)
        pool = partial(WorkerPool, question, budget, count)
        block = frame_block(decks, question.rules) if is_frame(decks) else whole_block(decks)
        if block is not None:
            return pool(block, 0, block.size).run()
        columns: list[list[float]] = [[] for _ in question.columns]
        total = length_hint(decks)
        for block in blocks_of(decks, CHUNK_DECKS * count, budget.report):
            for column, more in zip(
                columns, pool(block, len(columns[0]), total).run(), strict=True
            ):
                column += more
        return columns
