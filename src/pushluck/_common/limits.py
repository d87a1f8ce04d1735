"""The stated limits."""

MAX_KINDS = 1024
MAX_COPIES = 1_000_000
MAX_VALUE = 1_000_000
MAX_SCORE = 2**53  # whole numbers are exact in a float up to here
MAX_PHASES = 50_000
SCORE_TOO_LARGE = "the multipliers can take a score past 2**53, which is the limit"
DEFAULT_MEMORY_LIMIT = 2 * 2**30
SECONDS_AT_DEFAULT_LIMIT = 60


class TooLargeError(ValueError):
    """The input is past a stated limit, or solving it would pass `memory_limit`."""
