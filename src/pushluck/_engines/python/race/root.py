"""Finds the worth of a position that play can come back to, as when a turn scores nothing."""

from math import inf

PATIENT_PASSES = 6  # after these, every other pass halves the range
ROUNDING = 4e-16


class Root:
    """The search for an x that gives x back, where what x gives rises with x, but more slowly.

    That function is piecewise linear, so a secant through two points of the last piece is exact.
    `slope` is how fast the miss shrinks as x grows; a neighbour's makes a good first guess.
    """

    def __init__(self, x: float, slope: float, high: float, tolerance: float) -> None:
        self.x, self.slope = x, slope
        self._low, self._high, self._tolerance = 0.0, high, tolerance
        self._last_x, self._last_miss, self._passes = x, 0.0, 0

    def is_settled_by(self, found: float) -> bool:
        """Hear what `x` gave. If that is not near enough, `x` moves on."""
        miss = found - self.x
        if self.x != self._last_x:
            slope = (self._last_miss - miss) / (self.x - self._last_x)
            self.slope = max(min(slope, 1), self.slope / 1000 if slope > 0 else self.slope / 2)
        near = max(self._tolerance * self.slope, ROUNDING) * max(found, 1)
        if abs(miss) <= near or self._high - self._low <= near:
            return True
        if miss > 0:
            self._low = found
        else:
            self._high = found
        self._last_x, self._last_miss, self._passes = self.x, miss, self._passes + 1
        if self._passes > PATIENT_PASSES and self._passes % 2 and self._high < inf:
            self.x = (self._low + self._high) / 2
        else:
            self.x = max(self._low, min(self.x + miss / self.slope, self._high))
        return False
