"""The threads that share a block of decks, and its memory limit."""

import os
import sys
from collections.abc import Sequence
from threading import Lock, Semaphore, Thread
from typing import Any

from ..._common.budget import Budget
from ..._common.checks import whole_number
from ..._common.limits import TooLargeError
from ..._common.types import Deck, Number, Progress
from .blocks import DeckBlock
from .question import Question


def read_workers(workers: object) -> int:
    count = whole_number(workers, "workers")
    if count < 1 and count != -1:
        raise ValueError(f"workers must be 1 or more, or -1 for every core, not {count}")
    if count == 1 or sys.platform in ("emscripten", "wasi"):  # which have no threads
        return 1
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return cores if count == -1 else min(count, 4 * cores)


class _Stopped(Exception):
    """Unwinds a worker whose rows are no longer wanted."""


class WorkerPool:
    """Answers for a block, which starts at row `offset` of `total` (0 if that is unknown)."""

    def __init__(
        self,
        question: Question,
        budget: Budget,
        workers: int,
        block: DeckBlock,
        offset: int,
        total: int,
    ) -> None:
        workers = max(1, min(workers, block.size))
        self._block, self._question, self._workers = block, question, workers
        self._columns = [block.new_column() for _ in question.columns]
        self._offset, self._total = offset, total
        self._memory, self._budget = budget.memory, budget
        self._taken = self._done = 0
        self._lock, self._claiming = Lock(), Lock()
        # The earliest failure wins, so that threads name the same row as one worker does.
        self._failed_row = sys.maxsize
        self._error: BaseException | None = None

    def run(self) -> list[Any]:
        """The question's columns."""
        if self._workers == 1:
            self._work()
        else:
            self._run_threads()
        if self._error is not None:
            try:
                raise self._error
            finally:  # its traceback leads back here, and the cycle would hold the work's memory
                self._error = None
        return self._columns

    def _run_threads(self) -> None:
        self._memory_shares = Semaphore(self._workers)  # too slow to make for every small batch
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
                    count = self._chunk_size()
                    self._taken += count
                if not count:
                    break
                chunk, share = self._block.chunk(start, count), self._memory // self._workers
                found, others = self._block.quick_rows(chunk, self._question, share, poll)
                self._store(slice(start, start + count), found)
                counted = 0
                for place in others:
                    row = start + place
                    self._count(place - counted)
                    counted = place
                    poll(0.0)
                    self._store(row, self._answer(row, self._block.deck(chunk, place), poll))
                self._count(count - counted)
                poll(0.0)
        except _Stopped:
            pass
        except BaseException as error:
            self._fail(row, error)

    def _chunk_size(self) -> int:
        """Chunks shrink toward the end, so that the workers finish together."""
        ahead = self._block.size - self._taken
        share = ahead if self._workers == 1 else -(-ahead // (2 * self._workers))
        return min(self._block.chunk_size, share)

    def _store(self, rows: int | slice, answers: Sequence[object]) -> None:
        for column, answer in zip(self._columns, answers, strict=True):
            column[rows] = answer

    def _answer(self, row: int, deck: Deck, poll: Progress) -> tuple[Number, ...]:
        try:
            if self._workers > 1:
                try:
                    with self._memory_shares:
                        share = max(self._memory // self._workers, 1)
                        return self._question.row(deck, share, poll)
                except TooLargeError:
                    return self._answer_alone(deck, poll)
            return self._question.row(deck, self._memory, poll)
        except (TypeError, ValueError, MemoryError) as error:
            kinds = (TooLargeError, TypeError, ValueError, MemoryError)
            kind = next(kind for kind in kinds if isinstance(error, kind))
            raise kind(f"row {self._offset + row}: {error}") from None

    def _answer_alone(self, deck: Deck, poll: Progress) -> tuple[Number, ...]:
        """Wait for the other workers' shares of the memory, and use them all."""
        with self._claiming:
            for _ in range(self._workers):
                self._memory_shares.acquire()
        try:
            poll(0.0)
            return self._question.row(deck, self._memory, poll)
        finally:
            self._memory_shares.release(self._workers)

    def _count(self, rows: int) -> None:
        with self._lock:
            self._done += rows

    def _report(self, fraction_of_row: float) -> None:
        done = self._offset + self._done + min(fraction_of_row, 1)
        self._budget.report(done / self._total if self._total else 0.0)

    def _fail(self, row: int, error: BaseException) -> None:
        with self._lock:
            if row < self._failed_row:
                self._failed_row, self._error = row, error
