"""Tables, histograms, JSON and progress. All in ASCII, which every code page has."""

import json
import math
import re
import sys
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from threading import Timer
from time import monotonic
from typing import Any

from .. import Distribution

Number = float | Fraction
HISTOGRAM_ROWS, BAR_WIDTH = 16, 36
QUIET_SECONDS = 0.5
# Control codes, line breaks, and the marks that reverse the rest of a line.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """A user's text with its newlines, escape codes and other controls spelled out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def note(message: str) -> None:
    print(f"pushluck: {printable(message)}", file=sys.stderr)


def print_json(result: Mapping[str, object]) -> None:
    print(json_text(result))


def json_text(value: object) -> str:
    """Fractions become strings, as values and as a distribution's outcomes."""

    def plain(found: object) -> object:
        if not isinstance(found, Mapping):
            return str(found)
        return {str(x) if isinstance(x, Fraction | Decimal) else x: found[x] for x in found}

    return json.dumps(value) if isinstance(value, str) else json.dumps(value, default=plain)


def amount(value: Number) -> str:
    """A fraction as it is; a float to two decimals, or none if it is whole."""
    if isinstance(value, Fraction):
        return str(value)
    return f"{value:.2g}" if 0 < abs(value) < 0.1 else f"{value:.2f}".removesuffix(".00")


def percent(chance: Number, decimals: int = 1) -> str:
    """Never rounded to impossible or to certain."""
    value, smallest = 100 * float(chance), 10.0**-decimals
    if 0 < value < smallest:
        return f"{value:.2g}%"
    if 100 - smallest < value < 100 - 1e-9:
        return f">{100 - smallest:.{decimals}f}%"
    return f"{value:.{decimals}f}%"


def chance_text(chance: Number, decimals: int = 1) -> str:
    return str(chance) if isinstance(chance, Fraction) else percent(chance, decimals)


def print_table(rows: Sequence[Sequence[str]], align: str) -> None:
    """`align` has < or > for each column."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        cells = zip(row, align, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())


def round_step(span: int, parts: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, ... that covers `span` in that many steps."""
    power = 1
    while 5 * power * parts < span:
        power *= 10
    return next(step for step in (power, 2 * power, 5 * power) if step * parts >= span)


def histogram_rows(distribution: Distribution) -> list[tuple[str, float, float]]:
    """Each row's outcomes as text, their chance, and the chance of those or more.

    Rare extremes join the end rows, and 0 keeps a row of its own since busts land there.
    """
    low, high = distribution.quantile(0.001), distribution.quantile(0.999)
    is_short = len(distribution) <= HISTOGRAM_ROWS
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
    return [
        (" to ".join(map(_outcome_text, ends[row])), chance, math.fsum(chances[row:]))
        for row, chance in enumerate(chances)
    ]


def _outcome_text(outcome: Number) -> str:
    return str(outcome) if isinstance(outcome, int) else f"{float(outcome):.10g}"


def print_histogram(distribution: Distribution, label: str) -> None:
    rows = histogram_rows(distribution)
    likeliest = max(chance for _, chance, _ in rows)
    cells = [
        [name, percent(chance), percent(at_least), "#" * round(BAR_WIDTH * chance / likeliest)]
        for name, chance, at_least in rows
    ]
    print_table([[label, "chance", "at least", ""], *cells], ">>><")


class ProgressLine:
    """A `progress` callback that draws on a terminal's standard error once work has lasted."""

    def __init__(self, label: str) -> None:
        self.label = label
        self._due = monotonic() + QUIET_SECONDS if sys.stderr.isatty() else math.inf
        self._width = 0
        self._timer = Timer(QUIET_SECONDS, self, [0.0])  # for work that cannot report

    def __call__(self, fraction: float) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + 0.05
            text = f"{self.label} {fraction:.0%}" if fraction else f"{self.label} ..."
            self._width = max(self._width, len(text))
            print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def __enter__(self) -> "ProgressLine":
        if sys.stderr.isatty() and sys.platform != "emscripten":  # which has no threads
            self._timer.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        self.clear()
