"""The command line on a long file, and `read_deck` on long lists."""

import contextlib
import csv
import io
import os
from collections.abc import Callable
from pathlib import Path

from harness import (
    WORK,
    against_first_release,
    compare,
    duration,
    heading,
    peak_mebibytes,
    random_decks,
    report,
)
from openpyxl import Workbook

from pushluck import read_deck
from pushluck.cli import main

PATH = Path(WORK.name, "decks.csv")
LINES = [",".join(map(str, deck)) + "\n" for deck in random_decks(1000, 16)]


def score_file(path: Path, command: Callable[[list[str]], int] = main) -> None:
    with (
        open(os.devnull, "w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        command(["score", "--file", str(path)])


def run() -> None:
    heading("`pushluck score --file` and `read_deck`")
    _speed()
    _memory()
    for name, line in {
        "counts": lambda n: "0," * n + "x",
        "digits": lambda n: "1" * n + "xx",
        "spaces before a colon": lambda n: "a" + " " * n + "b,:",
        "a word before a colon": lambda n: "a" * n + " b:",
    }.items():
        _tenfold(f"a bad line of {name}", lambda n, line=line: _scoring(line(n)), 10_000)
    _tenfold("a deck list of 100,000 rows", _reading, 10_000)
    _tenfold("a list of 20,000 lines with no headings", _reading_lines, 2000)
    _tenfold("a workbook of 5,000 rows", _reading_workbook, 500)
    _list_memory()


def _speed() -> None:
    PATH.write_text("".join(LINES) * 1000)
    against_first_release(
        "a million lines", lambda version: lambda: score_file(PATH, version.cli.main), 4, rounds=3
    )


def _memory() -> None:
    code = f"""
import contextlib, os
from pushluck.cli import main
with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
    assert main(["score", "--file", {str(PATH)!r}]) == 0
"""
    peaks = []
    for thousands in (1, 1000):
        PATH.write_text("".join(LINES) * thousands)
        peaks.append(peak_mebibytes(code))
    growth = max(peaks[1] - peaks[0], 0)
    report("a million lines, memory beyond that for a thousand", "", growth, " MiB", most=2)


def _tenfold(name: str, work: Callable[[int], Callable[[], object]], size: int) -> None:
    time, ratio = compare(work(10 * size), work(size), rounds=3)
    report(f"{name}, against a tenth of it", duration(time), ratio, " times", most=20)


def _scoring(line: str) -> Callable[[], None]:
    path = Path(WORK.name, f"{len(line)}.csv")
    path.write_text(line)
    return lambda: score_file(path)


def _list(rows: int) -> str:
    cards = (f'Card {n % 900},{n % 4},{n % 900},"Draw, then discard"\n' for n in range(rows))
    return "Name,Qty,Points,Text\n" + "".join(cards)


def _reading(rows: int) -> Callable[[], object]:
    text = _list(rows)
    return lambda: read_deck(io.StringIO(text))


def _reading_lines(rows: int) -> Callable[[], object]:
    text = "".join(f"{n % 4}x Troll of cave {n % 900}\n" for n in range(rows))
    return lambda: read_deck(io.StringIO(text))


def _reading_workbook(rows: int) -> Callable[[], object]:
    book, path = Workbook(), Path(WORK.name, f"{rows}.xlsx")
    for row in csv.reader(io.StringIO(_list(rows))):
        book.active.append(row)
    book.save(path)
    return lambda: read_deck(path)


def _list_memory() -> None:
    peaks = []
    for rows in (2, 10_000, 100_000):
        PATH.write_text(_list(rows))
        peaks.append(peak_mebibytes(f"import pushluck; pushluck.read_deck({str(PATH)!r})"))
    growth = (peaks[2] - peaks[0]) / (peaks[1] - peaks[0])
    report(
        "a deck list of 100,000 rows, memory against a tenth of it", "", growth, " times", most=15
    )
