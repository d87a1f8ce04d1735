"""What the engines for plain games take."""

import math
from dataclasses import dataclass
from itertools import accumulate


@dataclass
class PlainGame:
    """A plain position as the forward engines see it."""

    numbers: list[tuple[int, int]]  # (value, copies) of those not held, largest first
    score: int = 0
    busts: int = 0
    exact: bool = False
    extras: tuple[int, ...] = ()  # the value of each card such as "+4"
    room: int | None = None  # how many more numbers may be taken

    @property
    def cards(self) -> int:
        return self.busts + sum([copies for _, copies in self.numbers])

    @property
    def worth(self) -> int:
        return sum([value * copies for value, copies in self.numbers])

    def rough_states(self) -> float:
        """The order of magnitude of the merged hands, for a deck too large to count them."""
        values = sorted(value for value, _ in self.numbers)
        spares = sorted(copies - 1 for _, copies in self.numbers)
        unit = math.gcd(*values) or 1
        spacing = math.gcd(*(spare - spares[0] for spare in spares)) or 1
        sums = (accumulate(part) for part in (values, values[::-1], spares, spares[::-1]))
        total, worth, samples = 1.0, self.worth, 8
        for size, (low, high, fewest, most) in enumerate(zip(*sums, strict=True), 1):
            volume = 0.0
            for sample in range(samples):
                busts = fewest + (most - fewest) * (sample + 0.5) / samples
                top = min(high, worth / (self.busts + busts + busts / size + 1) - self.score)
                leeway = min(busts / size - spares[0], spares[-1] - busts / size) / spacing
                if top >= low:
                    volume += (1 + (top - low) / unit) * (1 + leeway * (top + low) / 2 / unit)
            volume *= (1 + (most - fewest) / spacing) / samples
            total += min(volume, math.comb(len(values), size))
        return total
