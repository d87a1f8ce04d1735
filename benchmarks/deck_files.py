"""The command line on a long file."""

from pathlib import Path
from time import perf_counter

from harness import WORK, duration, heading, peak_mebibytes, report


def run() -> None:
    heading("`pushluck score --file`")
    peaks, path = [], Path(WORK.name, "decks.csv")
    code = f"""
import contextlib, os
from pushluck.cli import main
with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
    assert main(["score", "--file", {str(path)!r}]) == 0
"""
    for lines in (1000, 1_000_000):
        path.write_text("3,1,4,1,5,9,2,6,5,3,5,8,9,7,9,3\n" * lines)
        start = perf_counter()
        peaks.append(peak_mebibytes(code))
    time, growth = duration(perf_counter() - start), max(peaks[1] - peaks[0], 0)
    report("a million lines, memory beyond that for a thousand", time, growth, " MiB", most=2)
