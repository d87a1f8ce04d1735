"""Dice and races, against textbook value iteration in C and a recursion in Python."""

import ctypes
import runpy
import subprocess
from array import array
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from harness import ROOT, WORK, compare, duration, heading, in_units, peak_mebibytes, report

from pushluck import End, Roll, draw_game, flip7, race

PIG, FARKLE = (
    runpy.run_path(str(ROOT / "examples" / "games" / f"{x}.py")) for x in ("pig", "farkle")
)
NUMBER_CARDS = {number: max(number, 1) for number in range(13)}


class Turn(ctypes.Structure):
    """As in race_baseline.c."""

    _fields_ = [
        (name, ctypes.c_int) for name in ("nodes", "top_score", "has_loops", "has_losses")
    ] + [
        (name, ctypes.c_void_p)
        for name in ("first_move", "first_edge", "target", "score", "chance")
    ]


def pig_baseline(goal: int) -> Callable[[], float]:
    """A call that gives the first player's chance. Node n is the turn total `totals[n]`."""
    library, source = Path(WORK.name, "race.so"), ROOT / "benchmarks" / "race_baseline.c"
    subprocess.check_call(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", library])
    totals = [*range(105, 1, -1), 0]
    first_move, first_edge, edges = array("i", [0]), array("i", [0]), []
    for total in totals:
        hold = [(-1, total, 1.0)]
        roll = [(-1, 0, 1 / 6)] + [(105 - total - face, 0, 1 / 6) for face in range(2, 7)]
        for move in [hold, roll] if total < 100 else [hold]:
            edges += move
            first_edge.append(len(edges))
        first_move.append(len(first_edge) - 1)
    columns = [first_move, first_edge, *map(array, "iid", zip(*edges, strict=True))]
    solve_race, side = ctypes.CDLL(str(library)).solve_race, goal + 106

    def solve() -> float:
        turn = Turn(len(totals), 105, 0, 0, *(column.buffer_info()[0] for column in columns))
        wins = (ctypes.c_double * (2 * side * side))()
        solve_race(ctypes.byref(turn), ctypes.byref(turn), goal, 0, side, wins)
        return wins[0]

    return solve


def recursion(moves: Callable[[Any], dict[str, Any]], start: Any) -> float:
    @cache
    def value(state: Any) -> float:
        return max(map(worth, moves(state).values()))

    def worth(outcome: Any) -> float:
        if isinstance(outcome, End):
            return outcome.score
        if isinstance(outcome, Roll):
            die, result = outcome.die, outcome.result
            return sum(n * worth(result(face)) for face, n in die.items()) / sum(die.weights)
        return value(outcome)

    return value(start)


def pig_race(goal: int) -> Callable[[], float]:
    return lambda: race([PIG["game"]] * 2, goal=goal).win_chances[0]


def number_cards_race() -> object:
    return race([draw_game(NUMBER_CARDS, flip7.RULES)] * 2, goal=200, finish="round")


def run() -> None:
    heading("Dice and races")
    baseline = pig_baseline(100)
    assert abs(pig_race(100)() - baseline()) < 1e-10
    time, ratio = compare(pig_race(100), baseline, 3)
    name = "two-player Pig to 100, times faster than `race_baseline.c`"
    report(name, duration(time), 1 / ratio, "×", least=30)
    time, ratio = compare(pig_race(1000), pig_race(100), 3)
    report("to 1,000, times as long", duration(time), ratio, "×", most=100)

    in_units(
        "two players to 200 on Flip 7's numbers, finishing the round", number_cards_race, 25, 1
    )
    path = f"import sys; sys.path.append({str(ROOT / 'benchmarks')!r})"
    peak = peak_mebibytes(f"{path}; import races; races.number_cards_race()")
    report("its peak memory", "", peak, " MiB", most=256)
    for finish in ("first", "round"):
        in_units(
            f"six seats of `flip7.solve()` to 200, with the solve, finish {finish}",
            lambda finish=finish: race([flip7.solve()] * 6, goal=200, finish=finish),
            2,
        )

    def by_recursion() -> float:
        return recursion(FARKLE["moves"], (0, 6))

    assert abs(FARKLE["game"].solve().value - by_recursion()) < 1e-9
    time, ratio = compare(FARKLE["game"].solve, by_recursion, 3)
    name = "a turn of Farkle, times faster than `functools.cache`"
    report(name, duration(time), 1 / ratio, "×", least=1)
