"""A probability distribution over real numbers."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from numbers import Real
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from .amounts import Amount, as_written, in_units, merged, merged_as_written, plain_amount
from .budget import Budget
from .checks import read_items, real_number, show, whole_number
from .limits import DEFAULT_MEMORY_LIMIT, TooLargeError
from .types import Number, Progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .sums.tails import Tail

MAX_TERMS = 10**18
ROUNDING = 1e-9  # how far float arithmetic may take a probability, or their sum
NEAR_ONE = 0.999  # from here up, a chance is best known by what it lacks
FAR = 1e-8  # a long sum lists chances to 18 places, so smaller ones are worked out on request
MOST_SHOWN = 1000  # outcomes; a print run has so many that they would flood a terminal
SHOWN_QUANTILES = (0.001, 0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 0.999)

Terms = Sequence[tuple["Distribution", int]]  # how many results of each are added up


class Estimate(NamedTuple):
    """A distribution, and how far its quantiles may be from the true ones."""

    distribution: "Distribution"
    margin: Amount


class Distribution(Mapping[Any, Number]):
    """A read-only mapping of outcome to probability, in order and without zero entries.

    >>> coin = Distribution({1: 0.25, 0: 0.75})
    >>> coin.mean(), coin.at_least(1), coin.quantile(0.5)
    (0.25, 0.25, 0)
    >>> coin + coin
    Distribution({0: 0.5625, 1: 0.375, 2: 0.0625})
    """

    _terms: Terms = ()  # of a sum that does not list its far tails
    __array_ufunc__ = None  # or a NumPy number would add itself to the list of outcomes

    def __init__(self, probabilities: Mapping[Any, Any], label: str = "score") -> None:
        self._probabilities = _checked(probabilities)
        self._is_exact = isinstance(next(iter(self._probabilities.values())), Fraction)
        self._label = str(label)
        if isinstance(probabilities, Distribution):
            self._terms, self._ends = probabilities._terms, probabilities._ends

    def __getitem__(self, outcome: Any) -> Number:
        if outcome not in self._probabilities and not isinstance(outcome, int):
            with suppress(TypeError, ValueError):  # 0.1 finds Decimal("0.1")
                outcome = self._spellings.get(_bound(outcome), outcome)
        return self._probabilities[outcome]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._probabilities)

    def __len__(self) -> int:
        return len(self._probabilities)

    def mean(self) -> Number:
        """The expected outcome."""
        kind: Any = as_written if self._is_exact else float
        return self._sum(kind(x) * chance for x, chance in self._probabilities.items())

    def std(self) -> float:
        """The standard deviation, always as a float."""
        first = as_written(next(iter(self)))  # from here, large outcomes keep their precision
        offsets = [(float(as_written(x) - first), p) for x, p in self._probabilities.items()]
        mean = math.fsum(x * chance for x, chance in offsets)
        return math.hypot(*[(x - mean) * math.sqrt(chance) for x, chance in offsets])

    def quantile(self, q: Number) -> Any:
        """The smallest outcome `x` with `at_most(x) >= q`."""
        wanted = real_number(q, "q")
        if not 0 <= wanted <= 1:
            raise ValueError(f"q must be from 0 to 1, not {q}")
        if wanted in (0, 1):
            return self._ends[int(wanted)]
        # Count from the nearer end, as the last digits of a sum near 1 are noise.
        is_upper = wanted > NEAR_ONE
        level = 1 - wanted if is_upper else wanted
        if isinstance(q, float) or not self._is_exact:
            # A float that is meant to lie on a step may be just past it.
            slack = min(Fraction(1e-12), level * Fraction(ROUNDING))
            if isinstance(q, float) and is_upper:
                slack += Fraction(math.ulp(q)) / 2
            level += slack if is_upper else -slack
        if self._terms and level < FAR:
            return sorted([*self._ends, self._tails[is_upper].outcome_at(level)], key=as_written)[1]
        order: Any = reversed if is_upper else iter
        reached = list(accumulate(order(self._probabilities.values())))
        place = (bisect_right if is_upper else bisect_left)(reached, level)
        return next(islice(order(self._probabilities), place, None))

    def at_least(self, x: Amount) -> Number:
        """The chance of `x` or more."""
        return self._chance_from(_bound(x), is_upper=True)

    def at_most(self, x: Amount) -> Number:
        """The chance of `x` or less."""
        return self._chance_from(_bound(x), is_upper=False)

    def __add__(self, other: "Distribution | Amount") -> "Distribution":
        """The distribution of the sum of two independent results. A number is a certain one."""
        from .sums.totals import add

        if not isinstance(other, Distribution):
            if not hasattr(other, "__float__"):
                return NotImplemented
            other = Distribution({other: Fraction(1)}, self._label)
        [(left, _), (right, _)], restore, ends = _in_one_unit([(self, 1), (other, 1)])
        with _advising("a.rounded_up() + b.rounded_up() adds whole amounts"):
            sums, is_complete = add(left, right, Budget())
        label = self._label if self._label == other._label else "total"
        both = with_ends(_restored(sums, restore, label), *ends)
        if self._terms or other._terms or not is_complete:
            both._terms = [*self._times(1), *other._times(1)]
        return both

    __radd__ = __add__

    def total(
        self,
        n: int,
        *,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> "Distribution":
        """The distribution of the sum of `n` independent results, in floats.

        >>> Distribution({0: 0.5, 1: 0.5}).total(2)
        Distribution({0: 0.25, 1: 0.5, 2: 0.25})
        """
        n = _read_count(n)
        with Budget(memory_limit, progress) as budget, _advising("estimate_total() rounds for you"):
            return self._total(n, budget)

    def estimate_total(
        self,
        n: int,
        *,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> Estimate:
        """`total(n)` with a margin of 0, or past its limit the total of rounded outcomes.

        The rounding moves a total by more than the margin less than once in a million.
        """
        from .sums.rounding import in_steps

        n = _read_count(n)
        with Budget(memory_limit, progress) as budget:
            try:
                return Estimate(self._total(n, budget), 0)
            except TooLargeError:
                if not (found := in_steps(self._probabilities, self.std(), n, budget)):
                    raise
            chances, margin = found
            rounded = Distribution(chances, self._label)._total(n, budget)
            return Estimate(with_ends(rounded, *_in_one_unit([(self, n)])[2]), margin)

    def rounded_up(self, step: Amount = 1) -> "Distribution":
        """Each outcome raised to a multiple of `step`, which makes a sum smaller to work out.

        >>> Distribution({0: 0.5, 2.49: 0.25, 2.99: 0.25}).rounded_up()
        Distribution({0: 0.5, 3: 0.5})
        """
        if (step := plain_amount(step, "step")) <= 0:
            raise ValueError(f"step must be more than 0, not {show(step)}")
        [size], restore = in_units([step])
        (unit, *units), _ = in_units([step, *self._ends, *self])
        lowest, highest, *raised = (restore(size * -(-x // unit)) for x in units)
        chances = merged(zip(raised, self._probabilities.values(), strict=True))
        return with_ends(Distribution(chances, self._label), lowest, highest)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw a bar chart with matplotlib, on `ax` or a new figure, and return the axes."""
        from .bar_chart import draw_bars

        return draw_bars(self._probabilities, self._label, ax)

    @cached_property
    def _ends(self) -> tuple[Amount, Amount]:
        """The least and the greatest outcome, which may be too unlikely to be listed."""
        return next(iter(self._probabilities)), next(reversed(self._probabilities))

    @cached_property
    def _spellings(self) -> dict[int | Fraction, Amount]:
        return {as_written(x): x for x in self if type(x) is not int}

    @cached_property
    def _tails(self) -> "list[Tail]":
        from .sums.tails import Tail

        terms = [(term._probabilities, n) for term, n in self._terms]
        return [Tail(terms, is_upper) for is_upper in (False, True)]

    def _times(self, n: int) -> Terms:
        return [(term, count * n) for term, count in self._terms or [(self, 1)]]

    def _total(self, n: int, budget: Budget) -> "Distribution":
        from .sums.totals import sum_of

        terms, restore, ends = _in_one_unit(self._times(n))
        total = _restored(sum_of(terms, budget), restore, f"{self._label}, total of {n:,}")
        total._terms = self._times(n)
        return with_ends(total, *ends)

    def _chance_from(self, bound: Any, is_upper: bool) -> Number:
        """The chance of the outcomes from a bound out to one end."""
        lowest, highest = map(as_written, self._ends)
        if bound > highest if is_upper else bound < lowest:
            return self._sum([])
        chances = list(self._probabilities.values())
        cut = (bisect_left if is_upper else bisect_right)(list(self), bound, key=as_written)
        inside, outside = chances[:cut], chances[cut:]
        if is_upper:
            inside, outside = outside, inside
        chance = self._sum(inside)
        if self._terms and chance < FAR:
            with suppress(TooLargeError):  # what is listed is still right to 12 places
                return self._tails[is_upper].chance_from(bound)
        return chance if chance <= NEAR_ONE else 1 - self._sum(outside)

    def _sum(self, terms: Iterable[Number]) -> Number:
        return sum(terms, Fraction(0)) if self._is_exact else math.fsum(terms)

    def __getstate__(self) -> dict[str, Any]:
        return {
            key: kept for key, kept in vars(self).items() if key not in ("_spellings", "_tails")
        }

    def __repr__(self) -> str:
        if len(self) <= MOST_SHOWN:
            return f"Distribution({self._probabilities})"
        lowest, highest = self._ends
        return f"<Distribution from {lowest} to {highest}, with mean {float(self.mean()):.10g}>"

    def __str__(self) -> str:
        if len(self) <= MOST_SHOWN:
            rows = [(self._label, "probability")]
            rows += [(str(x), str(p) if self._is_exact else f"{p:.6g}") for x, p in self.items()]
        else:
            rows = [(self._label, "this or less")]
            outcomes = dict.fromkeys(map(self.quantile, SHOWN_QUANTILES))
            rows += [(str(x), f"{float(self.at_most(x)):.4f}") for x in outcomes]
        width = max(len(outcome) for outcome, _ in rows)
        return "\n".join(f"{outcome:>{width}}  {chance}" for outcome, chance in rows)


def with_ends(distribution: Distribution, lowest: Amount, highest: Amount) -> Distribution:
    """Tell a new distribution its extremes, in case their chances were too small to list."""
    distribution._ends = lowest, highest
    return distribution


@contextmanager
def _advising(advice: str) -> Iterator[None]:
    """Add to a refusal the call that gets round it, which only a caller in Python can use."""
    try:
        yield
    except TooLargeError as error:
        raise TooLargeError(f"{error}; {advice}") from None


def _in_one_unit(
    terms: Terms,
) -> tuple[list[tuple[dict[int, Number], int]], Callable[[int], Amount], list[Amount]]:
    """The terms with whole outcomes, the way back from those, and the ends of their sum."""
    units, restore = in_units([x for term, _ in terms for x in (*term._ends, *term)])
    unread, whole_terms, lowest, highest = iter(units), [], 0, 0
    for term, n in terms:
        lowest, highest = lowest + n * next(unread), highest + n * next(unread)
        chances = term._probabilities.values()
        whole_terms.append((merged(zip(islice(unread, len(term)), chances, strict=True)), n))
    return whole_terms, restore, [restore(lowest), restore(highest)]


def _restored(
    sums: Mapping[int, Number], restore: Callable[[int], Amount], label: str
) -> Distribution:
    return Distribution(merged(zip(map(restore, sums), sums.values(), strict=True)), label)


def _read_count(n: object) -> int:
    count = whole_number(n, "n", least=0)
    if count > MAX_TERMS:
        raise TooLargeError(f"n is {show(count)}; the limit is 10**18")
    return count


def _checked(probabilities: Any) -> dict[Any, Number]:
    """Python's own types are checked in bulk, which keeps a million entries quick."""
    items = read_items(probabilities, "probabilities")
    if type(probabilities) is not dict or not _are_plain(probabilities):
        items = _as_plain(items)
    else:
        items.sort(key=itemgetter(0))
    chances = list(map(itemgetter(1), items))
    rounded = list(map(float, chances))
    least, whole = min(rounded, default=0), sum(rounded)
    if not (least >= -ROUNDING and whole < math.inf):
        for x, p in items:
            if not -ROUNDING <= p < math.inf:
                raise ValueError(f"the probability of {show(x)} must be from 0 to 1, not {show(p)}")
    # Long fractions would take seconds to add, and no one types them.
    is_short = all(type(p) is Fraction and p.denominator < 2**128 for p in chances)
    _check_sum(sum(chances) if is_short else whole)
    return dict(items if least > 0 else [item for item in items if item[1] > 0])


def _check_sum(whole: Number) -> None:
    is_exact = isinstance(whole, Fraction)
    if whole != 1 and (is_exact or not 1 - ROUNDING <= whole <= 1 + ROUNDING):
        advice = "list every outcome, 0 too, or " * (whole < 1) + "divide them by their sum"
        found = whole if is_exact else f"{whole:.12g}"
        raise ValueError(f"the probabilities add up to {found}, and must add up to 1: {advice}")


def _are_plain(probabilities: dict[Any, Any]) -> bool:
    if set(map(type, probabilities.values())) not in ({float}, {Fraction}):
        return False
    kinds = set(map(type, probabilities)) - {int}
    return kinds <= {Fraction} or (
        kinds in ({float}, {Decimal})
        and all(math.isfinite(x) for x in probabilities if type(x) is not int)
    )


def _as_plain(items: list[tuple[Any, Any]]) -> list[tuple[Any, Number]]:
    """In order, with one type of chance. Outcomes that are written alike share a row."""
    pairs: list[tuple[Any, Any]] = [
        (plain_amount(x, "an outcome"), plain_amount(p, f"the probability of {show(x)}"))
        for x, p in items
    ]
    kinds = {type(p) for _, p in pairs if p}
    kind = Fraction if Fraction in kinds and kinds <= {Fraction, int} else float
    return list(merged_as_written((x, kind(p)) for x, p in pairs).items())


def _bound(x: Any) -> Any:
    if getattr(x, "ndim", None) == 0:  # from NumPy
        x = x[()]
    if x.is_infinite() if isinstance(x, Decimal) else isinstance(x, Real) and abs(x) == math.inf:
        return float(x)
    return as_written(plain_amount(x, "a bound"))
