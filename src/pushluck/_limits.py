"""The stated limits, and the memory and time that one call may take."""

from __future__ import annotations

from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from ._types import Progress

MAX_KINDS = 1024
MAX_COPIES = 1_000_000
MAX_VALUE = 1_000_000
MAX_SCORE = 2**53  # whole numbers are exact in a float up to here
SCORE_TOO_LARGE = "the multipliers can take a score past 2**53, which is the limit"
DEFAULT_MEMORY_LIMIT = 2 * 2**30
SECONDS_AT_DEFAULT_LIMIT = 60
PROGRESS_INTERVAL = 0.09


class TooLargeError(ValueError):
    """The input is past a stated limit, or solving it would pass `memory_limit`."""


class Budget:
    """What an engine may spend, and where it reports. `report` may raise, to cancel."""

    def __init__(self, memory: int, report: Progress) -> None:
        self.memory = memory
        self.report = report
        # Some methods need time but little memory, so one limit has to bound both.
        self.seconds = SECONDS_AT_DEFAULT_LIMIT * max(1, memory / DEFAULT_MEMORY_LIMIT)

    def check(self, memory: float, seconds: float) -> None:
        if not (memory <= self.memory and seconds <= self.seconds):
            self.refuse(memory, seconds)

    def refuse(self, memory: float, seconds: float) -> NoReturn:
        limit = f"memory_limit is {_size(self.memory)}"
        if memory > self.memory:
            raise TooLargeError(f"this game needs roughly {_size(memory)} of memory; {limit}")
        times = seconds / self.seconds
        excess = f"roughly {times:.2g} times" if 1.1 < times < 1e12 else "more than"
        raise TooLargeError(
            f"this game needs {excess} the work allowed, which grows with memory_limit; {limit}"
        )


class Ticker:
    """Passes progress on about ten times a second, and never lets it fall."""

    def __init__(self, progress: Progress | None) -> None:
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be callable, not {type(progress).__name__}")
        self._progress = progress
        self._fraction = 0.0
        self._due = monotonic() + PROGRESS_INTERVAL

    def report(self, fraction: float) -> None:
        if self._progress is not None and monotonic() >= self._due:
            # Work is estimated, so 1 is kept for the real end.
            self._fraction = max(self._fraction, min(fraction, 0.99))
            self._progress(self._fraction)
            self._due = monotonic() + PROGRESS_INTERVAL

    def finish(self) -> None:
        if self._progress is not None:
            self._progress(1.0)


def ignore_progress(fraction: float) -> None:
    """For work that nobody watches."""


def _size(size: float) -> str:
    if size >= 2**70:
        return f"{min(size, 1e300):.1e} bytes"
    units = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")
    power = max(int(size).bit_length() - 1, 0) // 10
    return f"{size / 1024**power:.1f}".removesuffix(".0") + f" {units[power]}"
