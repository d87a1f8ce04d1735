"""`expected_scores`: many decks, in chunks, on threads."""

import os
import sys
from collections.abc import Iterable, Sized
from itertools import islice
from threading import Lock, Semaphore, Thread
from typing import TYPE_CHECKING, Any, overload

from . import _backend
from ._checks import read_memory_limit, whole_number
from ._draw import optimal_score
from ._limits import DEFAULT_MEMORY_LIMIT, Budget, Ticker, TooLargeError
from ._rules import NO_RULES, Rules, read_rules
from ._types import Deck, Progress

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

CHUNK_DECKS = 4096
CHUNK_COUNTS = 65536  # of an array, whose chunks are copied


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
    """`expected_score` of each deck: a list, or an array for a 2-D array.

    `workers` threads share the decks and `memory_limit`; -1 means one for each core.

    >>> expected_scores([[1, 1], [1, 1, 1]])
    [1.0, 3.0]
    """
    ticker = Ticker(progress)
    numpy = sys.modules.get("numpy")
    is_array = numpy is not None and isinstance(decks, numpy.ndarray)
    rows = (
        _ArrayRows(decks)
        if is_array and (decks.ndim != 1 or decks.dtype != object)
        else _Rows(decks)
    )
    count = min(_read_workers(workers), max(rows.total or sys.maxsize, 1))
    _Batch(rows, read_rules(rules), count, read_memory_limit(memory_limit), ticker).run()
    ticker.finish()
    return rows.scores


def _read_workers(workers: object) -> int:
    count = whole_number(workers, "workers")
    if count < 1 and count != -1:
        raise ValueError(f"workers must be 1 or more, or -1 for every core, not {count}")
    if sys.platform in ("emscripten", "wasi"):  # no threads there
        return 1
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return cores if count == -1 else min(count, 4 * cores)


class _Rows:
    """Decks from any iterable, and the list of their scores."""

    chunk_size = CHUNK_DECKS

    def __init__(self, decks: Any) -> None:
        is_doubtful = isinstance(decks, str | bytes | bytearray | set | frozenset)
        if is_doubtful or hasattr(decks, "items") or not isinstance(decks, Iterable):
            raise TypeError(
                f"decks must be a list of decks or a 2-D NumPy array, not {type(decks).__name__}"
            )
        self.total = len(decks) if isinstance(decks, Sized) else None
        self.scores: Any = []
        self._decks: Any = decks.tolist() if isinstance(decks, memoryview) else decks
        self._iterator = iter(self._decks)

    def take(self, start: int, count: int) -> Any:
        if type(self._decks) is list:
            chunk = self._decks[start : start + count]
        else:  # a generator may yield one list again and again, changing it in between
            chunk = [
                deck.copy() if hasattr(deck, "copy") else deck
                for deck in islice(self._iterator, count)
            ]
        self.scores += [None] * len(chunk)
        return chunk

    def score_quickly(self, start: int, chunk: Any, report: Progress) -> Iterable[int]:
        """Store the scores that the kernel gives directly; return the other rows' places."""
        scores, others = _backend.forward.quick_scores(chunk, report)
        self.scores[start : start + len(chunk)] = scores
        return others


class _ArrayRows(_Rows):
    """The rows of a NumPy array, and the array of their scores."""

    def __init__(self, decks: Any) -> None:
        import numpy

        if decks.ndim != 2:
            raise ValueError(f"an array of decks has two dimensions, not {decks.ndim}")
        self.total = len(decks)
        self.scores = numpy.empty(self.total)
        self.chunk_size = max(1, min(CHUNK_DECKS, CHUNK_COUNTS // max(decks.shape[1], 1)))
        self._decks = decks if hasattr(decks, "mask") else numpy.asarray(decks)

    def take(self, start: int, count: int) -> Any:
        return self._decks[start : start + count]

    def score_quickly(self, start: int, chunk: Any, report: Progress) -> Iterable[int]:
        import numpy

        if chunk.dtype.kind not in "biuf" or hasattr(chunk, "mask"):
            return range(len(chunk))
        with numpy.errstate(all="ignore"):
            counts = numpy.require(chunk, numpy.int64, ["C", "A"])
            if chunk.dtype.kind == "f":
                counts[counts != chunk] = -1  # sends the row to the checks, which name the fault
        out = self.scores[start : start + len(chunk)]
        return _backend.forward.quick_array_scores(counts, out, report)


class _Stopped(Exception):
    """Unwinds a worker whose rows are no longer wanted."""


class _Batch:
    def __init__(
        self, rows: _Rows, rules: Rules, workers: int, memory: int, ticker: Ticker
    ) -> None:
        self._rows, self._rules, self._workers = rows, rules, workers
        self._memory, self._ticker = memory, ticker
        self._taken = self._done = 0
        self._lock, self._claiming = Lock(), Lock()
        self._memory_shares = Semaphore(workers)
        # The earliest failure wins, so that threads name the same row as one worker does.
        self._failed_row = sys.maxsize
        self._error: BaseException | None = None

    def run(self) -> None:
        if self._workers == 1:
            self._work()
        else:
            self._run_threads()
        if self._error is not None:
            raise self._error

    def _run_threads(self) -> None:
        threads: list[Thread] = []
        try:
            for _ in range(self._workers):
                thread = Thread(target=self._work, name="pushluck")
                thread.start()
                threads.append(thread)
            for thread in threads:
                while thread.is_alive():
                    thread.join(0.02)
                    self._report(0.0)
        except BaseException as error:
            self._fail(-1, error)
            for thread in threads:
                thread.join()

    def _work(self) -> None:
        row = 0

        def poll(fraction: float) -> None:
            if self._workers == 1:
                try:
                    self._report(fraction)
                except BaseException as error:  # the caller's own, not a fault of the row
                    self._fail(-1, error)
            if row > self._failed_row:
                raise _Stopped

        try:
            while self._error is None:
                with self._lock:
                    row = start = self._taken
                    chunk = self._rows.take(start, self._chunk_size())
                    self._taken += len(chunk)
                if not len(chunk):
                    break
                others: Iterable[int] = range(len(chunk))
                if self._rules == NO_RULES:
                    others = self._rows.score_quickly(start, chunk, poll)
                counted = 0
                for place in others:
                    row = start + place
                    self._count(place - counted)
                    counted = place
                    poll(0.0)
                    self._rows.scores[row] = self._score(row, chunk[place], poll)
                self._count(len(chunk) - counted)
                poll(0.0)
        except _Stopped:
            pass
        except BaseException as error:
            self._fail(row, error)

    def _chunk_size(self) -> int:
        """Chunks shrink toward the end, so that the workers finish together."""
        if self._workers == 1:
            return self._rows.chunk_size
        total = self._rows.total
        ahead = self._taken if total is None else total - self._taken
        return max(1, min(self._rows.chunk_size, ahead // (2 * self._workers)))

    def _score(self, row: int, deck: Deck, poll: Progress) -> Any:
        try:
            if self._workers > 1:
                try:
                    with self._memory_shares:
                        share = Budget(self._memory // self._workers, poll)
                        return optimal_score(deck, self._rules, False, share)
                except TooLargeError:
                    return self._score_alone(deck, poll)
            return optimal_score(deck, self._rules, False, Budget(self._memory, poll))
        except (TypeError, ValueError, MemoryError) as error:
            kinds = (TooLargeError, TypeError, ValueError, MemoryError)
            kind = next(kind for kind in kinds if isinstance(error, kind))
            raise kind(f"row {row}: {error}") from None

    def _score_alone(self, deck: Deck, poll: Progress) -> Any:
        """Wait for the other workers' shares of the memory, and use them all."""
        with self._claiming:
            for _ in range(self._workers):
                self._memory_shares.acquire()
        try:
            poll(0.0)
            return optimal_score(deck, self._rules, False, Budget(self._memory, poll))
        finally:
            self._memory_shares.release(self._workers)

    def _count(self, rows: int) -> None:
        with self._lock:
            self._done += rows

    def _report(self, fraction_of_row: float) -> None:
        total = self._rows.total
        self._ticker.report((self._done + min(fraction_of_row, 1)) / total if total else 0.0)

    def _fail(self, row: int, error: BaseException) -> None:
        with self._lock:
            if row < self._failed_row:
                self._failed_row, self._error = row, error
