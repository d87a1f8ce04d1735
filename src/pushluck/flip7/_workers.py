"""The processes that share a tournament."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import Any, TypeVar

Result = TypeVar("Result")

MAX_WINDOWS_WORKERS = 61  # which is all that its process pool can wait for
_REMEDY = (
    "A worker may start afresh, and then finds only what it can import. Define your bots in a "
    "module and import them from it, start a script's tournament under "
    '`if __name__ == "__main__":`, or pass workers=1'
)


def results_of(
    work: Callable[[range], Result], batches: Iterator[range], workers: int
) -> Generator[Result, None, None]:
    """The result of each batch, in order. There may be no end to the batches."""
    if workers == 1:
        yield from map(work, batches)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        pickled = pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TypeError(f"bots must pickle, to be sent to other workers: {error}") from None
    if sys.platform == "win32":
        workers = min(workers, MAX_WINDOWS_WORKERS)
    pool = ProcessPoolExecutor(workers, initializer=_end_with_parent)
    try:
        futures = (pool.submit(_run, pickled, batch) for batch in batches)
        queued = deque(islice(futures, 2 * workers))
        while queued:
            yield queued.popleft().result()
            queued.extend(islice(futures, 1))
    except BrokenProcessPool as error:
        raise BrokenProcessPool(f"a worker died, or could not start. {_REMEDY}") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _run(pickled: bytes, batch: range) -> Any:
    """Left to the pool, a bot that does not unpickle would kill the worker with no reason given."""
    try:
        work = pickle.loads(pickled)
    except (AttributeError, ImportError) as error:
        raise TypeError(f"a worker could not load a bot ({error}). {_REMEDY}") from None
    return work(batch)


def _end_with_parent() -> None:
    """A parent that is killed cannot shut its pool down."""
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
