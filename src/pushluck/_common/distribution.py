"""A probability distribution over real numbers."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from .amounts import Amount, as_written, in_units, plain_amount
from .checks import read_items, real_number, show, whole_number
from .limits import TooLargeError
from .types import Number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_BARS = 400
MAX_TERMS = 10**18
ROUNDING = 1e-9  # how far float arithmetic may take a probability, or their sum


class Distribution(Mapping[Any, Number]):
    """A read-only mapping of outcome to probability, in order and without zero entries.

    >>> coin = Distribution({1: 0.25, 0: 0.75})
    >>> coin.mean(), coin.at_least(1), coin.quantile(0.5)
    (0.25, 0.25, 0)
    """

    def __init__(self, probabilities: Mapping[Any, Any], label: str = "score") -> None:
        self._probabilities = _checked(probabilities)
        self._is_exact = isinstance(next(iter(self._probabilities.values()), 0.0), Fraction)
        self._label = str(label)

    def __getitem__(self, outcome: Any) -> Number:
        return self._probabilities[outcome]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._probabilities)

    def __len__(self) -> int:
        return len(self._probabilities)

    def mean(self) -> Number:
        """The expected outcome."""
        kind = Fraction if self._is_exact else float
        return self._sum(kind(x) * chance for x, chance in self._probabilities.items())

    def std(self) -> float:
        """The standard deviation, always as a float."""
        self._check_not_empty()
        first = as_written(next(iter(self)))  # from here, large outcomes keep their precision
        offsets = [(float(as_written(x) - first), p) for x, p in self._probabilities.items()]
        mean = math.fsum(x * chance for x, chance in offsets)
        return math.hypot(*[(x - mean) * math.sqrt(chance) for x, chance in offsets])

    def quantile(self, q: Number) -> Any:
        """The smallest outcome `x` with `at_most(x) >= q`."""
        wanted = real_number(q, "q")
        if not 0 <= wanted <= 1:
            raise ValueError(f"q must be from 0 to 1, not {q}")
        self._check_not_empty()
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

    def at_least(self, x: Amount) -> Number:
        """The chance of `x` or more."""
        start = bisect_left(list(self), _bound(x), key=as_written)
        return self._chance(list(self._probabilities.values())[start:])

    def at_most(self, x: Amount) -> Number:
        """The chance of `x` or less."""
        end = bisect_right(list(self), _bound(x), key=as_written)
        return self._chance(list(self._probabilities.values())[:end])

    def total(self, n: int) -> "Distribution":
        """The distribution of the sum of `n` independent results, in floats.

        >>> Distribution({0: 0.5, 1: 0.5}).total(2)
        Distribution({0: 0.25, 1: 0.5, 2: 0.25})
        """
        from .totals import sum_of

        n = whole_number(n, "n", least=0)
        if n > MAX_TERMS:
            raise TooLargeError(f"n is {show(n)}; the limit is 10**18")
        chances = self._probabilities.values()
        if abs((whole := math.fsum(chances)) - 1) > ROUNDING:
            raise ValueError(f"a total needs probabilities that add up to 1, not {whole:.10g}")
        units, restore = in_units(self)
        sums = sum_of(_merged(sorted(zip(units, chances, strict=True))), n) if n else {0: 1.0}
        totals = _merged(zip(map(restore, sums), sums.values(), strict=True))
        return Distribution(totals, f"{self._label}, total of {n:,}")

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
        self._check_not_empty()
        units, restore = in_units(self)
        first = units[0]
        spacing = math.gcd(*(unit - first for unit in units)) or 1
        group = (units[-1] - first) // spacing // MAX_BARS + 1
        step = spacing * group
        bars: dict[int, float] = {}
        for unit, chance in zip(units, self._probabilities.values(), strict=True):
            start = unit - (unit - first) % step
            bars[start] = bars.get(start, 0.0) + float(chance)
        middles = [float(restore(2 * start + step - spacing)) / 2 for start in bars]
        width = float(restore(step))
        is_dense = (units[-1] - first) // step > MAX_BARS // 4  # gaps would show as stripes
        ax.bar(middles, list(bars.values()), width=width if is_dense else 0.85 * width)
        ax.set_xlabel(self._label, parse_math=False)  # it may hold a user's "$5"
        ax.set_ylabel("probability" if group == 1 else f"probability, in steps of {width:,.10g}")
        is_whole = all(x == int(x) for x in self)
        ax.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=is_whole, min_n_ticks=1))
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        return ax

    def _check_not_empty(self) -> None:
        if not self:
            raise ValueError("this distribution has no outcomes")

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


def _merged(pairs: Iterable[tuple[Any, Number]]) -> dict[Any, Number]:
    merged: dict[Any, Number] = {}
    for outcome, chance in pairs:
        merged[outcome] = merged[outcome] + chance if outcome in merged else chance
    return merged


def _checked(probabilities: Any) -> dict[Any, Number]:
    """Python's own types are checked in bulk, which keeps a million entries quick."""
    items = read_items(probabilities, "probabilities")
    if type(probabilities) is not dict or not _are_plain(probabilities):
        pairs: list[tuple[Any, Any]] = [
            (plain_amount(x, "an outcome"), plain_amount(p, f"the probability of {show(x)}"))
            for x, p in items
        ]
        kinds = {type(p) for _, p in pairs if p}
        kind = Fraction if Fraction in kinds and kinds <= {Fraction, int} else float
        probabilities = _merged((x, kind(p)) for x, p in pairs)
        items = list(probabilities.items())
    chances = list(map(float, probabilities.values()))
    lowest = min(chances, default=1)
    if not (lowest >= -ROUNDING and math.isfinite(sum(chances))):
        for x, p in items:
            if not -ROUNDING <= p < math.inf:
                raise ValueError(f"the probability of {show(x)} must be from 0 to 1, not {show(p)}")
    items.sort(key=itemgetter(0))
    return dict(items if lowest > 0 else [item for item in items if item[1] > 0])


def _are_plain(probabilities: dict[Any, Any]) -> bool:
    if set(map(type, probabilities.values())) not in ({float}, {Fraction}):
        return False
    kinds = set(map(type, probabilities))
    return kinds <= {int, Fraction} or (
        kinds <= {int, float, Fraction, Decimal}
        and all(math.isfinite(x) for x in probabilities if isinstance(x, float | Decimal))
    )


def _bound(x: Any) -> Any:
    if getattr(x, "ndim", None) == 0:  # from NumPy
        x = x.item()
    if isinstance(x, float | Decimal) and Decimal(x).is_infinite():
        return float(x)
    return as_written(plain_amount(x, "a bound"))
