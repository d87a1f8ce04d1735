"""Timing beside the C baselines, and the report."""

import ctypes
import importlib
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from time import perf_counter
from types import ModuleType

ROOT = Path(__file__).parent.parent
WORK = tempfile.TemporaryDirectory()
RELEASES = {"0.1.0": "ff84197", "0.2.0": "e36d404"}  # their commits
missed: list[str] = []


def random_decks(count: int, size: int, low: int = 1, high: int = 10) -> list[list[int]]:
    rng = random.Random(size)
    return [[rng.randint(low, high) for _ in range(size)] for _ in range(count)]


@cache
def _baseline() -> tuple[ctypes.CDLL, ctypes.Array[ctypes.c_double]]:
    library, source = Path(WORK.name, "baseline.so"), ROOT / "benchmarks" / "baseline.c"
    subprocess.check_call(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", library])
    table = (ctypes.c_double * 2**26)()
    ctypes.memset(table, 1, ctypes.sizeof(table))  # touched, so no page fault is timed
    return ctypes.CDLL(str(library)), table


def baseline(
    decks: Sequence[Sequence[int]], *, tuned: bool = True
) -> Callable[[], Sequence[float]]:
    """A call that solves the decks with `tuned` or `textbook`."""
    library, table = _baseline()
    counts = (ctypes.c_int * (len(decks) * len(decks[0])))(*(n for deck in decks for n in deck))
    scores = (ctypes.c_double * len(decks))()

    def solve() -> Sequence[float]:
        library.solve_rows(tuned, counts, len(decks), len(decks[0]), table, scores)
        return scores[:]

    return solve


@cache
def released(version: str) -> ModuleType:
    """That release of pushluck, built from the history and loaded under another name."""
    source = f"git+{ROOT.resolve().as_uri()}@{RELEASES[version]}"
    name, folder = f"release_{version.replace('.', '_')}", Path(WORK.name, version)
    install = [sys.executable, "-m", "pip", "install", "-q", "--target", str(folder), source]
    subprocess.run(install, check=True, capture_output=True)
    (folder / "pushluck").rename(folder / name)
    sys.path.append(str(folder))
    importlib.import_module(f"{name}.cli")
    release = sys.modules[name]
    assert release.backend() != "python", release.backend_reason()
    return release


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    start = perf_counter()
    for _ in range(repeats):
        work()
    return (perf_counter() - start) / repeats


def compare(
    work: Callable[[], object], reference: Callable[[], object], rounds: int = 9
) -> tuple[float, float]:
    """The median time of `work`, and its median ratio to `reference`.

    They take turns, for about as long each, so a busy neighbour slows both alike.
    """
    work(), reference()
    repeats = [max(1, int(0.03 / seconds(call))) for call in (work, reference)]
    pairs = [(seconds(work, repeats[0]), seconds(reference, repeats[1])) for _ in range(rounds)]
    return statistics.median(a for a, _ in pairs), statistics.median(a / b for a, b in pairs)


def in_units(name: str, work: Callable[[], object], most: float | None, rounds: int = 5) -> None:
    """Report against the unit: `tuned` on one deck of 24 numbers."""
    time, units = compare(work, baseline(random_decks(1, 24)), rounds)
    report(name, duration(time), units, " units", most=most)


def against_first_release(
    name: str, work: Callable[[ModuleType], Callable[[], object]], least: float, rounds: int = 21
) -> None:
    """`work` makes the call to time from either version of the package."""
    time, ratio = compare(
        work(importlib.import_module("pushluck")), work(released("0.1.0")), rounds
    )
    report(f"{name}: times as fast as 0.1.0", duration(time), 1 / ratio, "×", least=least)


def peak_mebibytes(code: str) -> float:
    """The most memory that a fresh interpreter holds while it runs `code`."""
    peak = "print(*(row.split()[1] for row in open('/proc/self/status') if 'VmHWM' in row))"
    return int(subprocess.check_output([sys.executable, "-c", f"{code}\n{peak}"])) / 1024


def duration(time: float) -> str:
    unit, scale = next(
        pair for pair in [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)] if time >= pair[1]
    )
    return f"{_figure(time / scale)} {unit}"


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| what | time | result | target |\n|---|---|---|---|")


def report(
    name: str,
    time: str,
    value: float,
    unit: str,
    *,
    least: float | None = None,
    most: float | None = None,
) -> None:
    target = "" if least is None else f"at least {least:,g}{unit}"
    target += "" if most is None else f"at most {most:,g}{unit}".replace(" 1 units", " 1 unit")
    if (least is not None and value < least) or (most is not None and value > most):
        missed.append(name)
        target += ": **missed**"
    print(f"| {name} | {time} | {_figure(value)}{unit} | {target} |", flush=True)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 1e-3 else f"{value:.5f}"
