"""The far tails of a sum, which its list of chances leaves out, by exponential tilting.

Weigh each outcome by exp(-tilt * its distance from one end). The sum of the weighted terms is the
weighted sum, and the right tilt puts its bulk on the part of the tail that is asked about. There
it is accurate, and dividing the weights out again gives the true chances.
"""

import math
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from typing import Any, NamedTuple

from ..amounts import Amount, in_units
from ..budget import Budget
from ..types import Number
from .totals import Term, sum_of

TRUSTED = 1e-9  # tilted chances have 18 places, so a sum of them this large keeps its digits
LOG_OF_ZERO = -746  # as a float
LOG2_TILTS = (-80.0, 1000.0)  # the range that is searched
PRECISION = Context(prec=60)  # n times a logarithm must keep 16 places, and n has up to 18


class _Window(NamedTuple):
    """The part of a tail that one tilt brings into view."""

    tilt: float
    distances: list[int]  # from the end, rising
    seen: list[float]  # the tilted chance up to each, as it weighs there
    logs: list[float]  # of the true chance up to each


class Tail:
    """One end of the sum of `n` results of each distribution."""

    def __init__(self, terms: Sequence[tuple[Mapping[Any, Number], int]], is_upper: bool) -> None:
        units, self._restore = in_units([1, *(x for chances, _ in terms for x in chances)])
        unread = iter(units)
        self._scale, self._inward = next(unread), -1 if is_upper else 1
        self._end = 0
        self._logs: list[tuple[dict[int, float], int]] = []  # of each distance's chance
        self._terms: list[Term] = []
        for chances, n in terms:
            outcomes = [(next(unread), chance) for chance in chances.values()][:: self._inward]
            end = outcomes[0][0]
            self._end += n * end
            self._terms.append(({abs(x - end): chance for x, chance in outcomes}, n))
            self._logs.append(({abs(x - end): _log(chance) for x, chance in outcomes}, n))
        # Tilts are for a distance of `span`, so that a float holds them for any size of outcome.
        self._span = max(max(chances) for chances, _ in self._terms) or 1
        self._windows: deque[_Window] = deque(maxlen=2)

    def chance_from(self, bound: int | Fraction) -> float:
        """The chance of the sums from a bound out to the end."""
        distance = math.floor((bound * self._scale - self._end) * self._inward)
        if distance < 0:
            return 0.0
        for window in tuple(self._windows):
            chance, seen = self._read(window, distance)
            if seen > TRUSTED:
                return chance
        tilt = self._tilt_until(lambda mean, _: mean <= distance / self._span)
        tilted, log_weight = self._tilted(tilt)
        if log_weight(distance) < LOG_OF_ZERO:  # which is Chernoff's bound
            return 0.0
        window = self._window(tilt, tilted, log_weight)
        self._windows.appendleft(window)
        return self._read(window, distance)[0]

    def outcome_at(self, level: Number) -> Amount:
        """The first sum, from the end, at which the tail has that chance."""
        tilt = self._tilt_until(lambda _, log_bound: log_bound <= _log(level))
        window = self._window(tilt, *self._tilted(tilt))
        place = min(bisect_left(window.logs, _log(level)), len(window.logs) - 1)
        return self._restore(self._end + self._inward * window.distances[place])

    def _read(self, window: _Window, distance: int) -> tuple[float, float]:
        place = bisect_right(window.distances, distance) - 1
        if place < 0:
            return 0.0, 0.0
        fade = math.exp(window.tilt * ((window.distances[place] - distance) / self._span))
        return math.exp(window.logs[place]), window.seen[place] * fade

    def _tilt_until(self, is_far_enough: Callable[[float, float], bool]) -> float:
        """The test is given the tilted sum's mean, and the log of Chernoff's bound there."""
        low, high = LOG2_TILTS
        while high - low > 0.002:
            middle, mean, log_bound = (low + high) / 2, 0.0, 0.0
            for logs, n in self._logs:
                tilted = {at: log - 2**middle * (at / self._span) for at, log in logs.items()}
                top = max(tilted.values())
                log_whole = top + math.log(sum([math.exp(log - top) for log in tilted.values()]))
                for at, log in tilted.items():
                    if share := n * math.exp(log - log_whole):
                        mean += share * (at / self._span)
                        log_bound += share * (logs[at] - log + log_whole)
            low, high = (low, middle) if is_far_enough(mean, log_bound) else (middle, high)
        return float(2**low)

    def _tilted(self, tilt: float) -> tuple[list[Term], Callable[[int], float]]:
        """The tilted terms, and the log of what turns a tilted sum's chance into its true one."""
        terms: list[Term] = []
        with localcontext(PRECISION):
            rate, log_whole = Decimal(tilt) / self._span, Decimal(0)
            for chances, n in self._terms:
                true = {at: _decimal(chance) for at, chance in chances.items()}
                weights = {at: chance * (-rate * at).exp() for at, chance in true.items()}
                whole = sum(weights.values(), Decimal(0))
                log_whole += n * (whole / sum(true.values())).ln()
                shares = {at: float(weight / whole) for at, weight in weights.items()}
                terms.append(({at: share for at, share in shares.items() if share}, n))
        return terms, lambda distance: float(PRECISION.fma(rate, distance, log_whole))

    def _window(
        self, tilt: float, terms: list[Term], log_weight: Callable[[int], float]
    ) -> _Window:
        window, seen, before = _Window(tilt, [], [], []), 0.0, 0
        for distance, chance in sorted(sum_of(terms, Budget()).items()):
            seen = seen * math.exp(tilt * ((before - distance) / self._span)) + chance
            before = distance
            window.distances.append(distance)
            window.seen.append(seen)
            window.logs.append(math.log(seen) + log_weight(distance))
        return window


def _decimal(chance: Number) -> Decimal:
    top, bottom = chance.as_integer_ratio()
    return Decimal(top) / bottom


def _log(chance: Number) -> float:
    """Also of a fraction that is too small for a float."""
    if float(chance) > 1e-300:
        return math.log(chance)
    top, bottom = chance.as_integer_ratio()
    return math.log(top) - math.log(bottom)
