"""The command line on a long file, and `read_deck` on a long list."""

import contextlib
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


def _reading(rows: int) -> Callable[[], object]:
    cards = (f'Card {n % 900},{n % 4},{n % 900},"Draw, then discard"\n' for n in range(rows))
    text = "Name,Qty,Points,Text\n" + "".join(cards)
    return lambda: read_deck(io.StringIO(text))
