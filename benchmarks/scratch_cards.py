"""Scratch cards."""

import random
from functools import partial

import numpy as np
import rivals
from harness import (
    baseline,
    compare,
    duration,
    heading,
    in_units,
    peak_mebibytes,
    random_decks,
    report,
)

from pushluck import Distribution, ScratchCard, Symbol

COUNTS = [3, 4, 5, 6, 7]
MILLION_CARDS = """
from decimal import Decimal
from pushluck import ScratchCard, Symbol
prizes = [Symbol(5, 5, 2000), Symbol(5, 4, 40), Symbol(7, 3, Decimal("2.50"))]
ScratchCard(dict(enumerate(prizes)), spaces=30, max_scratches=6).payout().total(10**6)
"""


def match_three() -> list[float]:
    card = ScratchCard(
        {name: Symbol(count, 3) for name, count in zip("abcde", COUNTS, strict=True)}
    )
    return list(card.outcomes(exact=True).values())


def outcomes(symbols: dict[int, Symbol]) -> object:
    return ScratchCard(symbols, spaces=1000).outcomes()  # a new card, as a card keeps its counts


def price(symbols: list[Symbol], pays: str) -> object:
    card = ScratchCard(dict(enumerate(symbols)), spaces=200, max_scratches=20, pays=pays)
    return card.outcomes(True), card.expected_prize(True), card.payout(True)


def run() -> None:
    heading("Scratch cards")
    time, ratio = compare(match_three, baseline(random_decks(10, 16)))
    report("match three, exact, against `tuned` on 16", duration(time), 10 * ratio, "×", most=0.5)
    for name, rival in [
        ("a SciPy sum", rivals.scipy_match_three),
        ("icepool", rivals.icepool_match_three),
    ]:
        np.testing.assert_allclose(rival(COUNTS), [float(chance) for chance in match_three()])
        time, ratio = compare(partial(rival, COUNTS), match_three)
        report(f"{name}, times slower", duration(time), ratio, "×", least=1)
    rng = random.Random(1)
    counts = [count for n in range(50) for count in (10 - n % 9, 10 + n % 9)]
    for name, needs in [
        ("random needs", [rng.randint(1, c) for c in counts]),
        ("every copy needed", counts),
    ]:
        symbols = dict(enumerate(map(Symbol, counts, needs)))
        in_units(f"100 symbols on 1,000 spaces, {name}", partial(outcomes, symbols), 6)
    promotions()


def promotions() -> None:
    heading("Promotions")
    rng = random.Random(2)
    counts = [7] * 20 + [6] * 10
    single = [Symbol(count, rng.randint(1, 3), rng.randint(1, 100)) for count in counts]
    ladders = [
        Symbol(count, prize=dict(enumerate(sorted(rng.sample(range(1, 101), count)), 1)))
        for count in counts
    ]
    for pays in ("first", "best", "all"):
        for name, symbols in [("one prize each", single), ("full ladders", ladders)]:
            if pays != "first" or symbols is single:
                what = f"30 symbols on 200 spaces, pays {pays}, {name}"
                in_units(what, partial(price, symbols, pays), 6)
    in_units("a million of the manual's cards", partial(exec, MILLION_CARDS, {}), 15, rounds=3)
    report("their memory", "", peak_mebibytes(MILLION_CARDS), " MiB", most=256)
    common = ScratchCard({"a": Symbol(2500)}, spaces=10**6, max_scratches=600_000)
    in_units("`hits` of 2,500 copies in a million spaces", partial(common.hits, "a"), None)
    chances = dict.fromkeys(range(10**6), 1e-6)
    in_units("a Distribution of a million entries", partial(Distribution, chances), None, rounds=3)
