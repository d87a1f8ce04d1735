"""Progress, as a user's callback gets it."""

from __future__ import annotations

from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .types import Progress

PROGRESS_INTERVAL = 0.09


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
