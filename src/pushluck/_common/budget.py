"""The memory and time that one call may take."""

from __future__ import annotations

from time import monotonic

from .limits import DEFAULT_MEMORY_LIMIT, SECONDS_AT_DEFAULT_LIMIT, TooLargeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .types import Progress


class Budget:
    """What an engine may spend, and where it reports. `report` may raise, to cancel."""

    def __init__(self, memory: int, report: Progress) -> None:
        self.memory = memory
        self.report = report
        # Some methods need time but little memory, so one limit has to bound both.
        self.seconds = SECONDS_AT_DEFAULT_LIMIT * max(1, memory / DEFAULT_MEMORY_LIMIT)
        self._started = monotonic()

    @property
    def elapsed(self) -> float:
        """Seconds so far, for work whose size is not known before it runs."""
        return monotonic() - self._started

    def check(self, memory: float, seconds: float) -> None:
        if not (memory <= self.memory and seconds <= self.seconds):
            self.refuse(memory, seconds)

    def refuse(self, memory: float, seconds: float) -> NoReturn:
        limit = f"memory_limit is {size_text(self.memory)}"
        if memory > self.memory:
            raise TooLargeError(f"this game needs roughly {size_text(memory)} of memory; {limit}")
        times = seconds / self.seconds
        excess = f"roughly {times:.2g} times" if 1.1 < times < 1e12 else "more than"
        raise TooLargeError(
            f"this game needs {excess} the work allowed, which grows with memory_limit; {limit}"
        )


def size_text(size: float) -> str:
    if size >= 2**70:
        return f"{min(size, 1e300):.1e} bytes"
    units = ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB")
    power = max(int(size).bit_length() - 1, 0) // 10
    return f"{size / 1024**power:.1f}".removesuffix(".0") + f" {units[power]}"
