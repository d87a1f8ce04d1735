"""Really shuffles and plays, as a check on the exact answers.

`compiled/shuffling.pxd` makes the same draws, so a seed gives one sample everywhere.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from .checks import whole_number
from .types import Progress

MAX_COMPILED_PILE = 2**22  # the compiled core lays out every card, in 8 bytes each

Item = TypeVar("Item")
Result = TypeVar("Result")


class Simulation:
    """A number of games to play, and their generator: Python's own MT19937."""

    def __init__(self, games: int, seed: int | None, report: Progress) -> None:
        self.games = whole_number(games, "games", least=1)
        self.random = Random(None if seed is None else whole_number(seed, "seed"))
        self.report = report

    def fits_compiled(self, copies: list[int]) -> bool:
        return sum(copies) <= MAX_COMPILED_PILE and self.games < 2**63

    def below(self, bound: int) -> int:
        """A fair choice from range(bound), by Lemire's method: the top of a word times `bound`."""
        bits = 32 if bound < 2**32 else bound.bit_length() + 32
        span = 1 << bits
        while True:
            product = self.random.getrandbits(bits) * bound
            if product % span >= span % bound:  # or some choices would have one word more
                return product >> bits

    def tally(self, play: Callable[[], Result]) -> Counter[Result]:
        """How many of the games end in each result."""
        results: Counter[Result] = Counter()
        for played in range(self.games):
            results[play()] += 1
            self.report(played / self.games)
        return results

    def shares(self, tally: Mapping[Result, int]) -> dict[Result, float]:
        return {result: count / self.games for result, count in tally.items()}


class Pile(Generic[Item]):
    """A Fisher-Yates shuffle done one draw at a time, so that its size costs nothing."""

    def __init__(self, counts: Mapping[Item, int], simulation: Simulation) -> None:
        self._items = list(counts)
        self._ends = list(accumulate(counts.values()))
        self._size = sum(counts.values())
        self.simulation = simulation

    def shuffle(self) -> None:
        """Put every card back."""
        self._swapped: dict[int, int] = {}
        self.left = self._size

    def draw(self) -> Item:
        return self.take(self.simulation.below(self.left))

    def take(self, place: int) -> Item:
        self.left -= 1
        drawn = self._swapped.get(place, place)
        self._swapped[place] = self._swapped.get(self.left, self.left)
        return self._items[bisect_right(self._ends, drawn)]


def simulate(
    play: Callable[[Pile[Item]], Result],
    counts: Mapping[Item, int],
    games: int,
    seed: int | None,
    report: Progress = lambda _: None,
) -> dict[Result, float]:
    """The share of games with each result, each played on a fresh shuffle."""
    simulation = Simulation(games, seed, report)
    pile = Pile(counts, simulation)

    def shuffle_and_play() -> Result:
        pile.shuffle()
        return play(pile)

    return simulation.shares(simulation.tally(shuffle_and_play))
