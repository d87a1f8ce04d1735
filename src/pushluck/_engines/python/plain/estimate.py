"""How large a walk or the rows would be, without making them."""

from __future__ import annotations

import math
from itertools import accumulate, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .deck import Deck


def estimate_walk(deck: Deck) -> tuple[float, float]:
    """Roughly how many times the walk visits a hand, and how many live hands it finds.

    It runs on one random hand from each class of like score, busts and room, weighted by
    the hands that it stands for.
    """
    samples = {(0, 0, 0): (1.0, deck.first_hand)}
    visits, hands, random = 0.0, 1.0, 1
    for number in range(len(deck.kinds)):
        if hands > 1e16:
            return math.inf, math.inf
        visits += hands
        for weight, hand in list(samples.values()):
            child = deck.with_number(hand, number)
            if deck.live.draws_on(child):
                hands += weight
                _, score, busts, held, _ = child
                taken = deck.live.taken(held) if deck.room else 0
                group = (score**2).bit_length(), (busts**2).bit_length(), taken
                known, kept = samples.get(group, (0.0, child))
                random = (random * 1664525 + 1013904223) % 2**32
                is_chosen = random * (known + weight) < weight * 2**32
                samples[group] = known + weight, child if is_chosen else kept
    return visits, hands


def rough_states(kinds: list[tuple[int, int]], score: int, busts: int, largest: int) -> float:
    """The order of magnitude of the merged hands of up to `largest` cards."""
    values = sorted(value for value, _ in kinds)
    spares = sorted(copies - 1 for _, copies in kinds)
    unit = math.gcd(*values) or 1
    spacing = math.gcd(*(spare - spares[0] for spare in spares)) or 1
    sums = (accumulate(part) for part in (values, values[::-1], spares, spares[::-1]))
    total, worth, samples = 1.0, sum(value * copies for value, copies in kinds), 8
    bounds = islice(zip(*sums, strict=True), largest)
    for size, (low, high, fewest, most) in enumerate(bounds, 1):
        volume = 0.0
        for sample in range(samples):
            added = fewest + (most - fewest) * (sample + 0.5) / samples
            top = min(high, worth / (busts + added + added / size + 1) - score)
            leeway = min(added / size - spares[0], spares[-1] - added / size) / spacing
            if top >= low:
                volume += (1 + (top - low) / unit) * (1 + leeway * (top + low) / 2 / unit)
        volume *= (1 + (most - fewest) / spacing) / samples
        total += min(volume, math.comb(len(values), size))
    return total
