"""A distribution as a bar chart."""

import math
from typing import TYPE_CHECKING, Any

from .amounts import in_units, merged
from .types import Number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_BARS = 400


def draw_bars(chances: dict[Any, Number], label: str, ax: "Axes | None") -> "Axes":
    """The outcomes are in order. Neighbours share a bar if there would be too many."""
    try:
        from matplotlib import ticker
    except ImportError as error:
        raise ImportError(
            'plots need matplotlib: install the plot extra, or run "pip install matplotlib"'
        ) from error
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    units, restore = in_units(chances)
    first = units[0]
    spacing = math.gcd(*(unit - first for unit in units)) or 1
    group = (units[-1] - first) // spacing // MAX_BARS + 1
    step = spacing * group
    starts = [unit - (unit - first) % step for unit in units]
    bars = merged(zip(starts, map(float, chances.values()), strict=True))
    middles = [float(restore(2 * start + step - spacing)) / 2 for start in bars]
    width = float(restore(step))
    is_dense = (units[-1] - first) // step > MAX_BARS // 4  # gaps would show as stripes
    ax.bar(middles, list(bars.values()), width=width if is_dense else 0.85 * width)
    ax.set_xlabel(label, parse_math=False)  # it may hold a user's "$5"
    ax.set_ylabel("probability" if group == 1 else f"probability, in steps of {width:,.10g}")
    is_whole = all(x == int(x) for x in chances)
    ax.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=is_whole, min_n_ticks=1))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    return ax
