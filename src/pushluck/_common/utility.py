"""What a final score is worth to the player."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .checks import real_number, show
from .types import Number, Utility

MAX_WORTH = 10**290  # leaves room to weight and sum it in a float


@dataclass(frozen=True, repr=False)
class _AtLeast:
    score: int

    def __call__(self, score: int) -> int:
        return int(score >= self.score)

    def __repr__(self) -> str:
        return f"at_least({self.score})"


def at_least(score: float) -> Utility:
    """A utility that is 1 from `score` up and otherwise 0, so that values are chances.

    >>> at_least(30)(29), at_least(30)(30)
    (0, 1)
    """
    return _AtLeast(math.ceil(real_number(score, "the score for at_least")))


class CheckedUtility:
    """A utility that is checked, and asked only once for each score."""

    def __init__(self, utility: Utility, exact: bool) -> None:
        if not callable(utility):
            raise TypeError(f"utility must be callable, not {type(utility).__name__}")
        self._utility = utility
        self._exact = exact
        self.known: dict[int, Number] = {}
        self.best: Number = -math.inf

    def __call__(self, score: int) -> Number:
        if score not in self.known:
            found = self._utility(score)
            worth = found
            if type(found) not in (int, float) or not abs(found) < MAX_WORTH:
                worth = real_number(found, f"utility({score})")
                if not -MAX_WORTH < worth < MAX_WORTH:
                    raise ValueError(f"utility({score}) must be below 1e290, not {show(found)}")
            self.known[score] = Fraction(worth) if self._exact else float(worth)
            self.best = max(self.best, self.known[score])
        return self.known[score]

    def __getstate__(self) -> dict[str, Any]:
        # A solved game has asked about every score, so even a lambda need not travel.
        return vars(self) | {"_utility": None}
