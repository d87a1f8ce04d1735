"""The memory and time that one long call may take, and its progress."""

from __future__ import annotations

from time import monotonic

from .limits import DEFAULT_MEMORY_LIMIT, SECONDS_AT_DEFAULT_LIMIT, TooLargeError
from .settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .types import Progress

PROGRESS_INTERVAL = 0.09


class Budget:
    """Checks a call's `memory_limit` and `progress`. As a context, it reports 1.0 on success."""

    def __init__(
        self, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
    ) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be callable, not {type(progress).__name__}")
        if type(memory_limit) is not int or memory_limit < 1:
            from .checks import whole_number  # which is slow to import

            memory_limit = whole_number(memory_limit, setting("memory_limit"), least=1)
        self.memory = min(memory_limit, 2**62)
        # Some methods need time but little memory, so one limit has to bound both.
        self.seconds = SECONDS_AT_DEFAULT_LIMIT * max(1, self.memory / DEFAULT_MEMORY_LIMIT)
        self._progress = progress
        self._fraction = 0.0
        self._started = monotonic()
        self._due = self._started + PROGRESS_INTERVAL

    def __enter__(self) -> Budget:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self.finish()

    def finish(self) -> None:
        if self._progress is not None:
            self._progress(1.0)

    def report(self, fraction: float) -> None:
        """Pass progress on about ten times a second, never falling. It may raise, to cancel."""
        if self._progress is not None and monotonic() >= self._due:
            # Work is estimated, so 1 is kept for the real end.
            self._fraction = max(self._fraction, min(fraction, 0.99))
            self._progress(self._fraction)
            self._due = monotonic() + PROGRESS_INTERVAL

    @property
    def elapsed(self) -> float:
        """Seconds so far, for work whose size is not known before it runs."""
        return monotonic() - self._started

    def check(self, memory: float, seconds: float) -> None:
        if not (memory <= self.memory and seconds <= self.seconds):
            self.refuse(memory, seconds)

    def refuse(self, memory: float, seconds: float) -> NoReturn:
        limit = f"{setting('memory_limit')} is {size_text(self.memory)}"
        if memory > self.memory:
            raise TooLargeError(f"this game needs roughly {size_text(memory)} of memory; {limit}")
        times = seconds / self.seconds
        excess = f"roughly {times:.2g} times" if 1.1 < times < 1e12 else "more than"
        raise TooLargeError(
            f"this game needs {excess} the work allowed, which grows with the memory; {limit}"
        )


def size_text(size: float) -> str:
    if size >= 2**70:
        return f"{min(size, 1e300):.1e} bytes"
    units = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")
    power = max(int(size).bit_length() - 1, 0) // 10
    return f"{size / 1024**power:.1f}".removesuffix(".0") + f" {units[power]}"


class Share(Budget):
    """For one part of a long call, whose own budget hears of every step through `report`."""

    def report(self, fraction: float) -> None:
        if self._progress is not None:
            self._progress(fraction)
