"""Scratch cards."""

import random
from functools import partial

import numpy as np
import rivals
from harness import baseline, compare, duration, heading, in_units, random_decks, report

from pushluck import ScratchCard, Symbol

COUNTS = [3, 4, 5, 6, 7]


def match_three() -> list[float]:
    card = ScratchCard(
        {name: Symbol(count, 3) for name, count in zip("abcde", COUNTS, strict=True)}
    )
    return list(card.outcomes(exact=True).values())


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
        card = ScratchCard(dict(enumerate(map(Symbol, counts, needs))), spaces=1000)
        in_units(f"100 symbols on 1,000 spaces, {name}", card.outcomes, 6)
