"""A probability distribution over whole numbers."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from .checks import real_number
from .types import Number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_BARS = 400


class Distribution(Mapping[int, Number]):
    """A read-only mapping of outcome to probability, in order and without zero entries.

    >>> coin = Distribution({1: 0.25, 0: 0.75})
    >>> coin.mean(), coin.at_least(1), coin.quantile(0.5)
    (0.25, 0.25, 0)
    """

    def __init__(self, probabilities: Mapping[int, Number], label: str = "score") -> None:
        self._probabilities = {
            x: probabilities[x] for x in sorted(probabilities) if probabilities[x]
        }
        self._is_exact = isinstance(next(iter(self._probabilities.values()), 0.0), Fraction)
        self._label = label

    def __getitem__(self, outcome: int) -> Number:
        return self._probabilities[outcome]

    def __iter__(self) -> Iterator[int]:
        return iter(self._probabilities)

    def __len__(self) -> int:
        return len(self._probabilities)

    def mean(self) -> Number:
        """The expected outcome."""
        return self._sum(x * chance for x, chance in self._probabilities.items())

    def std(self) -> float:
        """The standard deviation, always as a float."""
        first = next(iter(self))  # measured from here, large outcomes keep their precision
        offsets = [(x - first, chance) for x, chance in self._probabilities.items()]
        mean = self._sum(x * chance for x, chance in offsets)
        return math.sqrt(self._sum((x - mean) ** 2 * chance for x, chance in offsets))

    def quantile(self, q: Number) -> int:
        """The smallest outcome `x` with `at_most(x) >= q`."""
        wanted = real_number(q, "q")
        if not 0 <= wanted <= 1:
            raise ValueError(f"q must be from 0 to 1, not {q}")
        if wanted < 1:
            # A float that is meant to lie on a step may be just past it.
            is_rounded = isinstance(q, float) or not self._is_exact
            bar = float(wanted) * (1 - 1e-12) if is_rounded else wanted
            reached: Number = 0
            for outcome, chance in self._probabilities.items():
                reached += chance
                if reached >= bar:
                    return outcome
        return next(reversed(self._probabilities))

    def at_least(self, x: float) -> Number:
        """The chance of `x` or more."""
        _check_bound(x)
        return self._chance([p for outcome, p in self._probabilities.items() if outcome >= x])

    def at_most(self, x: float) -> Number:
        """The chance of `x` or less."""
        _check_bound(x)
        return self._chance([p for outcome, p in self._probabilities.items() if outcome <= x])

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw a bar chart with matplotlib, on `ax` or a new figure, and return the axes."""
        try:
            from matplotlib import ticker
        except ImportError as error:
            raise ImportError(
                'plots need matplotlib: install the plot extra, or run "pip install matplotlib"'
            ) from error
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.subplots(layout="constrained")[1]
        first = min(self)
        spacing = math.gcd(*(outcome - first for outcome in self)) or 1
        group = (max(self) - first) // spacing // MAX_BARS + 1
        width = spacing * group
        bars: dict[int, float] = {}
        for outcome, chance in self._probabilities.items():
            start = outcome - (outcome - first) % width
            bars[start] = bars.get(start, 0.0) + float(chance)
        ax.bar([x + (width - spacing) / 2 for x in bars], list(bars.values()), width=0.85 * width)
        ax.set_xlabel(self._label, parse_math=False)  # it may hold a user's "$5"
        ax.set_ylabel("probability" if group == 1 else f"probability, in steps of {width:,}")
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        return ax

    def _sum(self, terms: Iterable[Number]) -> Number:
        return sum(terms, Fraction(0)) if self._is_exact else math.fsum(terms)

    def _chance(self, terms: list[Number]) -> Number:
        certain = Fraction(1) if self._is_exact else 1.0
        return certain if len(terms) == len(self) else min(self._sum(terms), certain)

    def __repr__(self) -> str:
        return f"Distribution({self._probabilities})"

    def __str__(self) -> str:
        rows = [(self._label, "probability")]
        rows += [(str(x), str(p) if self._is_exact else f"{p:.6g}") for x, p in self.items()]
        width = max(len(outcome) for outcome, _ in rows)
        return "\n".join(f"{outcome:>{width}}  {chance}" for outcome, chance in rows)


def _check_bound(x: float) -> None:
    if x != x:
        raise ValueError("a bound must be a number, not NaN")
