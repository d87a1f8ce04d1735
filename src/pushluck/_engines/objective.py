"""What the player is after; `compiled/objective.pxd` has the same in C. It stays light."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._common.types import Number
    from .._common.utility import CheckedUtility

FOR_AVERAGE = 0
STAY_AT = 1  # draw while the score is below the threshold
FOR_TARGET = 2  # the best chance of the threshold or more; ties are played for the average
FOR_CHANCE = 3  # the same chance, but ties stop
FOR_UTILITY = 4


class Objective:
    """A rule of play with its threshold or utility, and whether values are fractions."""

    def __init__(
        self,
        rule: int = FOR_AVERAGE,
        threshold: int = 0,
        utility: CheckedUtility | None = None,
        *,
        exact: bool = False,
    ) -> None:
        self.rule, self.threshold, self.utility, self.exact = rule, threshold, utility, exact
        if exact:
            from fractions import Fraction

            self._fraction = Fraction

    @property
    def is_a_chance(self) -> bool:
        return self.rule in (FOR_TARGET, FOR_CHANCE)

    def ratio(self, numerator: int, denominator: int = 1) -> Number:
        return self._fraction(numerator, denominator) if self.exact else numerator / denominator

    def worth(self, score: int) -> Number:
        if self.utility is not None:
            return self.utility(score)
        return self.ratio(int(score >= self.threshold) if self.is_a_chance else score)


AVERAGE = Objective()
