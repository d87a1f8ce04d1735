"""Tables, histograms, JSON and progress. All in ASCII, which every code page has."""

import json
import math
import re
import sys
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest
from threading import Timer
from time import monotonic

from .._report.table import Table

BAR_WIDTH = 36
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


def print_table(rows: Sequence[Sequence[str]], align: str) -> None:
    """`align` has < or > for each column."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        cells = zip(row, align, widths, strict=True)
        print("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())


def print_report_table(table: Table) -> None:
    bars = ["#" * round(BAR_WIDTH * length) for length in table.bars or ()]
    rows = [[*row, bar] for row, bar in zip_longest(table.rows, ["", *bars], fillvalue="")]
    print_table(rows, f"{table.align}<")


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
