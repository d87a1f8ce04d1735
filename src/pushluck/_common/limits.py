"""The stated limits."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

MAX_KINDS = 1024
MAX_COPIES = 1_000_000
MAX_VALUE = 1_000_000
MAX_SCORE = 2**53  # whole numbers are exact in a float up to here
MAX_PHASES = 50_000
DEFAULT_MEMORY_LIMIT = 2 * 2**30
SECONDS_AT_DEFAULT_LIMIT = 60


class TooLargeError(ValueError):
    """The input is past a stated limit, or solving it would pass `memory_limit`."""


def refuse_scores() -> NoReturn:
    raise TooLargeError("the multipliers can take a score past 2**53, which is the limit")


def refuse_phases() -> NoReturn:
    raise TooLargeError(
        f"the action cards combine in more than {MAX_PHASES:,} ways, which is the limit"
    )
