"""A distribution in a screenful of rows."""

import math
from fractions import Fraction
from typing import Any

from .. import Distribution
from .numbers import Number, percent
from .table import Table

HISTOGRAM_ROWS = 16


def round_step(span: int, parts: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, ... that covers `span` in that many steps."""
    power = 1
    while 5 * power * parts < span:
        power *= 10
    return next(step for step in (power, 2 * power, 5 * power) if step * parts >= span)


def histogram(
    title: str, label: str, distribution: Distribution, *, has_long_tail: bool = False
) -> Table:
    """A long tail is listed only until it is negligible, so its last outcome means nothing."""
    rows = histogram_rows(distribution, has_long_tail)
    likeliest = max(chance for _, chance, _ in rows)
    cells = [[name, percent(chance), percent(at_least)] for name, chance, at_least in rows]
    bars = [chance / likeliest for _, chance, _ in rows]
    return Table(title, [[label, "chance", "at least"], *cells], ">>>", bars)


def histogram_rows(
    distribution: Distribution, has_long_tail: bool = False
) -> list[tuple[str, float, float]]:
    """Each row's outcomes as text, their chance, and the chance of those or more.

    Rare extremes join the end rows, and 0 keeps a row of its own since busts land there.
    """
    low, high = distribution.quantile(0.001), distribution.quantile(0.999)
    is_short = len(distribution) <= HISTOGRAM_ROWS and not has_long_tail
    # Outcomes that are not whole are counted in small enough decimals.
    scale, are_whole = 1, all(isinstance(outcome, int) for outcome in distribution)
    while not are_whole and 0 < Fraction(high - low) * scale < 100 * HISTOGRAM_ROWS:
        scale *= 10
    step = round_step(math.floor(Fraction(high - low) * scale) + 1, HISTOGRAM_ROWS)
    groups: dict[tuple[int, Number], list[Any]] = {}
    for outcome in distribution:
        place = outcome if is_short else min(max(outcome, low), high) * scale // step
        groups.setdefault(((outcome > 0) - (outcome < 0), place), []).append(outcome)
    chances = [math.fsum(distribution[x] for x in outcomes) for outcomes in groups.values()]
    ends = [(outcomes[0], *outcomes[1:][-1:]) for outcomes in groups.values()]
    names = [" to ".join(map(_outcome_text, pair)) for pair in ends]
    if has_long_tail and len(ends[-1]) > 1:
        names[-1] = f"{_outcome_text(ends[-1][0])} or more"
    return [(names[row], chance, math.fsum(chances[row:])) for row, chance in enumerate(chances)]


def _outcome_text(outcome: Number) -> str:
    return str(outcome) if isinstance(outcome, int) else f"{float(outcome):.10g}"
