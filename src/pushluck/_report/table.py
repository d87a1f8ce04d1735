"""Rows of text, for a terminal or a page to lay out."""

from typing import NamedTuple


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # the headings come first
    align: str  # < or > for each column
    bars: list[float] | None = None  # a length from 0 to 1 for each row under the headings
    note: str = ""
