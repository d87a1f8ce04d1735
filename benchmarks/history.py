"""The history of a long match: undo, a mend and the saved file all take time in proportion."""

import sys

from harness import duration, heading, peak_mebibytes, report, seconds

from pushluck import flip7

EVENTS = 10_000


def long_match(events: int) -> flip7.Match:
    """Each player takes the lowest card left and stays, far from the goal."""
    match = flip7.Match(["A", "B", "C", "D"], goal=10**6)
    for _ in range(events):
        position = match.position
        if match.waiting is not None:
            match.give(position.receivers(match.waiting)[0])
        elif match.can_stay():
            match.stay()
        else:
            match.flip((position.pile or position.discards)[0])
    return match


def undo_all(match: flip7.Match) -> None:
    while match.can_undo:
        match.undo()


def mend_the_first(match: flip7.Match) -> None:
    with match.rewrite(0, 0) as past:
        past.set_total(0, 1)


def undo_seconds(events: int) -> float:
    match, times = long_match(events), []
    for _ in range(5):
        times.append(seconds(lambda: undo_all(match)))
        while match.can_redo:
            match.redo()
    return min(times)


def run() -> None:
    heading(f"A match of {EVENTS:,} events")
    whole, quarter = undo_seconds(EVENTS), undo_seconds(EVENTS // 4)
    name = "undoing them all: the time for each, against a match a quarter as long"
    report(name, duration(whole), whole / quarter / 4, "×", most=1.5)
    setup = f"import sys; sys.path[:0] = {sys.path[:1]}; from history import long_match, undo_all"
    peak = peak_mebibytes(f"{setup}; undo_all(long_match({EVENTS}))")
    report("entering and undoing them: peak memory", "", peak, " MiB", most=60)
    match = long_match(EVENTS)
    mend, text = seconds(lambda: mend_the_first(match)), match.to_json()
    load = seconds(lambda: flip7.Match.from_json(text))
    report("mending the first, against opening the file", duration(mend), mend / load, "×", most=2)
