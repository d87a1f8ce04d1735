"""Prints the Flip 7 cheat sheet of docs/flip7.md."""

from itertools import combinations

from pushluck import Strategy, flip7

EXTRAS = {
    "nothing": [],
    "+4": ["+4"],
    "+10": ["+10"],
    "x2": ["x2"],
    "a second chance": ["second-chance"],
}
SIZES = range(2, 7)


def rule_of_thumb(best: Strategy, size: int, extra: list[str]) -> str:
    """The sum of the numbers up to which every such hand draws, and from which every one stops."""
    sums: dict[bool, list[int]] = {True: [], False: []}
    for hand in combinations(range(13), size):
        sums[best.advise([*hand, *extra]).draw].append(sum(hand))
    if not sums[False]:
        return "draw"
    return f"{min(sums[False]) - 1} / {max(sums[True]) + 1}" if sums[True] else "stop"


for alone in (False, True):
    best = flip7.solve(alone=alone)
    who = "Last player in" if alone else "Others still in"
    print(f"| {who}, also holding |", " | ".join(f"{size} numbers" for size in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for name, extra in EXTRAS.items():
        print(f"| {name} |", " | ".join(rule_of_thumb(best, size, extra) for size in SIZES), "|")
    print()
