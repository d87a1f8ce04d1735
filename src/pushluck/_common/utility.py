"""What a final score is worth to the player."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .checks import real_number, show
from .ties import TOLERANCE
from .types import Number, Progress, Utility

MAX_WORTH = 10**290  # leaves room to weight and sum it in a float


@dataclass(frozen=True, repr=False)
class AtLeast:
    score: int | Fraction | float

    def __call__(self, score: Any) -> int:
        if score >= self.score:
            return 1
        if not _may_be_rounded(score) and not _may_be_rounded(self.score):
            return 0
        # 0.1 + 0.7 falls short of 0.8 by rounding alone, as 0.3 - 0.1 - 0.2 does of 0.
        least = Fraction(self.score)
        return int(score >= least - Fraction(TOLERANCE) * (abs(least) or 1))

    def __repr__(self) -> str:
        return f"at_least({self.score})"


def _may_be_rounded(number: object) -> bool:
    return isinstance(number, float) and not number.is_integer()


def at_least(score: float) -> Utility:
    """A utility that is 1 from `score` up and otherwise 0, so that values are chances.

    >>> at_least(30)(29), at_least(30)(30)
    (0, 1)
    >>> at_least(0.8)(0.1 + 0.7)
    1
    """
    least = real_number(score, "the score for at_least")
    if least.denominator == 1:
        return AtLeast(least.numerator)
    return AtLeast(float(score) if isinstance(score, float) else least)


class CheckedUtility:
    """A utility that is checked, and asked only once for each score."""

    def __init__(self, utility: Utility, exact: bool) -> None:
        if not callable(utility):
            raise TypeError(f"utility must be callable, not {type(utility).__name__}")
        self._utility = utility
        self._exact = exact
        self.known: dict[Any, Number] = {}
        self._unrounded: dict[Any, int | Fraction] = {}  # where a float is not the worth itself
        self.best: Number = -math.inf

    def __call__(self, score: Any) -> Number:
        if score not in self.known:
            found = self._utility(score)
            worth = found
            if type(found) not in (int, float) or not abs(found) < MAX_WORTH:
                worth = real_number(found, f"utility({score})")
                if not -MAX_WORTH < worth < MAX_WORTH:
                    raise ValueError(f"utility({score}) must be below 1e290, not {show(found)}")
            self.known[score] = Fraction(worth) if self._exact else float(worth)
            if self.known[score] != worth:
                self._unrounded[score] = worth
            self.best = max(self.best, self.known[score])
        return self.known[score]

    def measure(self, scores: list[int], report: Progress) -> tuple[list[Number], Number]:
        """Each score's worth less an offset, and that offset.

        It takes away what all the worths share, which would drown their differences in floats.
        """
        worths = []
        for score in scores:
            report(0.0)
            worths.append(self(score))
        if self._exact or min(worths) <= 0 <= max(worths):
            return worths, 0
        unrounded = [self._unrounded.get(score, self.known[score]) for score in scores]
        offset = Fraction(min(unrounded) if worths[0] > 0 else max(unrounded))
        for place, worth in enumerate(unrounded):
            report(0.0)
            worths[place] = float(Fraction(worth) - offset)
        return worths, float(offset)

    def __getstate__(self) -> dict[str, Any]:
        # A solved game has asked about every score, so even a lambda need not travel.
        return vars(self) | {"_utility": None}
