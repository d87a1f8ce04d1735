"""Games that users define, against the recursion that they would write themselves."""

import runpy
from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from statistics import median
from typing import Any

from harness import ROOT, compare, duration, heading, in_units, peak_mebibytes, report, seconds

from pushluck import Bust, End, Game

QUACKS = runpy.run_path(str(ROOT / "examples" / "games" / "quacks.py"))
LATE_BAG = {"deck": QUACKS["BAG"], "start": (0, 0, 0)} | {x: QUACKS[x] for x in ("draw", "score")}


def unlike_bag(copies: tuple[int, ...] = (2, 2, 2, 2, 1, 1)) -> dict[str, Any]:
    """The late bag, with chips of six different values for those that behave alike."""
    kept = {chip: n for chip, n in QUACKS["BAG"].items() if chip[0] in ("white", "red")}
    plain = {("blue", value): n for value, n in enumerate(copies, 1)}
    return LATE_BAG | {"deck": kept | {("orange", 1): 6} | plain}


def single_chips(size: int) -> dict[str, Any]:
    """The hardest shape: every position has a pile of its own."""
    limit = size * size // 2 - size

    def draw(total: int, chip: int) -> int | Bust:
        return total + chip if total + chip <= limit else Bust()

    return {"deck": dict.fromkeys(range(1, size + 1), 1), "start": 0, "draw": draw, "score": int}


def sorted_hand(size: int) -> dict[str, Any]:
    def draw(hand: tuple[int, ...], card: int) -> tuple[int, ...] | Bust:
        return Bust() if card in hand else tuple(sorted((*hand, card)))

    return {"deck": dict.fromkeys(range(size), 2), "start": (), "draw": draw, "score": sum}


def recursion(deck: dict[Any, int], start: Any, draw: Any, score: Any) -> tuple[float, int]:
    """The value of a game, and its positions."""
    cards = list(deck)

    @cache
    def value(left: tuple[int, ...], state: Any) -> float:
        total = 0.0
        for i, count in enumerate(left):
            if count:
                after = draw(state, cards[i])
                if isinstance(after, End):
                    total += count * after.score
                else:
                    total += count * value((*left[:i], count - 1, *left[i + 1 :]), after)
        return max(score(state), total / sum(left)) if any(left) else score(state)

    found = value(tuple(deck.values()), start), value.cache_info().currsize
    value.cache_clear()
    return found


def solver(game: dict[str, Any]) -> Callable[[], float]:
    return lambda: Game(**game).solve().expected_score


def race(name: str, game: dict[str, Any], least: float | None) -> None:
    results = []
    slow = seconds(lambda: results.extend(recursion(**game)))
    value, positions = results
    assert abs(solver(game)() - value) < 1e-9
    time = median(seconds(solver(game)) for _ in range(7))
    name = f"{name}, {positions:,} positions, times faster than `functools.cache`"
    report(name, duration(time), slow / time, "×", least=least)


def peak(game: str) -> float:
    path = f"import sys; sys.path.append({str(ROOT / 'benchmarks')!r})"
    return peak_mebibytes(f"{path}; from own_games import *; solver({game})()")


def run() -> None:
    heading("Your own game")
    race("a bag whose chips all differ", unlike_bag(), 60)
    small, idle = peak("unlike_bag()"), peak("single_chips(1)")
    report("its peak memory", "", small, " MiB", most=150)
    tenfold = (4, 4, 4, 2, 2, 2)  # a pile can hold from none to all of each: 3,375 ways for 324
    time, ratio = compare(solver(unlike_bag(tenfold)), solver(unlike_bag()), 3)
    report("with 10.4 times the positions, times as long", duration(time), ratio, "×", most=20)
    growth = (peak(f"unlike_bag({tenfold})") - idle) / (small - idle)
    report("and times the memory", "", growth, "×", most=15)
    race("the late bag", LATE_BAG, 300)
    race("20 single chips", single_chips(20), 60)
    report("its peak memory", "", peak("single_chips(20)"), " MiB", most=150)
    race("the sorted hand as the state", sorted_hand(16), None)

    red_black = {
        "deck": {(rank, suit): 1 for rank in "A23456789TJQK" for suit in "cdhs"},
        "start": 0,
        "draw": lambda total, card: total + (1 if card[1] in "dh" else -1),
        "score": lambda total: total,
    }
    in_units("red and black as 52 named cards", solver(red_black), 1)

    blackjack = runpy.run_path(str(ROOT / "examples" / "games" / "blackjack.py"))["blackjack"]

    def first_moves() -> object:
        best = blackjack(up_card=2, decks=6).solve()
        return [best.advise(hand).move for hand in combinations_with_replacement(range(1, 11), 2)]

    in_units("every first move of six-deck blackjack against a 2", first_moves, None)
