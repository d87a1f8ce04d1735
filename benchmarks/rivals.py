"""What a Python user would write instead."""

from collections.abc import Sequence
from functools import cache

import icepool
import numba
import numpy as np
from scipy import special


def cached_recursion(deck: Sequence[int]) -> float:
    cards = sum(deck)

    @cache
    def value(hand: int, score: int, held: int) -> float:
        if held == cards:
            return score
        total = sum(
            copies * value(hand | 1 << number, score + number, held + 1)
            for number, copies in enumerate(deck)
            if copies and not hand >> number & 1
        )
        return max(score, total / (cards - held))

    return value(0, 0, 0)


@numba.njit
def numba_table(deck: np.ndarray) -> float:
    """A table of the chance of each hand, which draws only while the stopping rule says to."""
    chance = np.zeros(1 << len(deck))
    chance[0], total = 1.0, 0.0
    for hand in range(len(chance)):
        if chance[hand] == 0:
            continue
        score = busts = worth = safe = 0
        for number in range(len(deck)):
            held = hand >> number & 1
            score += held * number
            busts += held * (deck[number] - 1)
            worth += (1 - held) * deck[number] * number
            safe += (1 - held) * deck[number]
        if worth <= score * busts:
            total += chance[hand] * score
            continue
        share = chance[hand] / (safe + busts)
        for number in range(len(deck)):
            if not hand >> number & 1:
                chance[hand | 1 << number] += share * deck[number]
    return total


def icepool_match_three(counts: Sequence[int]) -> list[float]:
    """An absorbing chain whose state is the ending symbol, or -1, and the counts showing."""

    def scratch(ended: int, *showing: int) -> object:
        if ended >= 0:
            return ended, *showing
        following = {}
        for i, count in enumerate(counts):
            after = (-1, *showing[:i], showing[i] + 1, *showing[i + 1 :])
            following[(i, *[0] * len(counts)) if showing[i] == 2 else after] = count - showing[i]
        return icepool.Die(following)

    start = icepool.Die([(-1, *[0] * len(counts))])
    ends = start.map(scratch, star=True, repeat=2 * len(counts) + 1).marginals[0]
    return [float(ends.probability(i)) for i in range(len(counts))]


def scipy_match_three(counts: Sequence[int]) -> list[float]:
    """Sums, over the space on which a symbol's third copy shows, the ways for the others."""
    spaces, below_three = sum(counts), special.comb(np.array(counts)[:, None], np.arange(3))
    before = np.arange(2, 2 * len(counts) + 1)
    chance = 1 / special.comb(spaces, before) / (spaces - before)
    chances = []
    for i, count in enumerate(counts):
        others = np.ones(1)
        for row in np.delete(below_three, i, axis=0):
            others = np.convolve(others, row)
        chances.append(float(below_three[i, 2] * (count - 2) * others @ chance))
    return chances
