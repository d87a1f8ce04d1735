"""What the engines for plain games take."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice


@dataclass
class PlainGame:
    """A plain position as the forward engines see it."""

    numbers: list[tuple[int, int]]  # (value, copies) of those not held; quickest if largest first
    score: int = 0
    busts: int = 0
    exact: bool = False
    extras: Sequence[int] = ()  # the value of each card that scores but takes up no room
    room: int | None = None  # how many more numbers may be taken, at most all of them

    @property
    def kinds(self) -> list[tuple[int, int]]:
        """The extras, each as a single card, and then the numbers."""
        return [(value, 1) for value in self.extras] + self.numbers

    @property
    def cards(self) -> int:
        return self.busts + sum([copies for _, copies in self.kinds])

    @property
    def worth(self) -> int:
        return sum([value * copies for value, copies in self.kinds])

    @property
    def is_all_singles(self) -> bool:
        return self.cards == len(self.kinds)

    def takes_room(self, kind: int) -> bool:
        return self.room is not None and kind >= len(self.extras)

    def rough_states(self) -> float:
        """The order of magnitude of the merged hands, for a deck too large to count them."""
        values = sorted(value for value, _ in self.kinds)
        spares = sorted(copies - 1 for _, copies in self.kinds)
        unit = math.gcd(*values) or 1
        spacing = math.gcd(*(spare - spares[0] for spare in spares)) or 1
        sums = (accumulate(part) for part in (values, values[::-1], spares, spares[::-1]))
        total, worth, samples = 1.0, self.worth, 8
        largest = None if self.room is None else len(self.extras) + self.room - 1
        bounds = islice(zip(*sums, strict=True), largest)
        for size, (low, high, fewest, most) in enumerate(bounds, 1):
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
