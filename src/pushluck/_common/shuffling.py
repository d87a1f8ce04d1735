"""Really shuffles and plays, as a check on the exact answers."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from .checks import whole_number

Item = TypeVar("Item")
Result = TypeVar("Result")


class Pile(Generic[Item]):
    """A Fisher-Yates shuffle done one draw at a time, so that its size costs nothing."""

    def __init__(self, counts: Mapping[Item, int]) -> None:
        self._items = list(counts)
        self._ends = list(accumulate(counts.values()))
        self._size = sum(counts.values())

    def shuffle(self, random: Random) -> None:
        self.random = random
        self._swapped: dict[int, int] = {}
        self.left = self._size

    def draw(self) -> Item:
        place = self.random.randrange(self.left)
        self.left -= 1
        drawn = self._swapped.get(place, place)
        self._swapped[place] = self._swapped.get(self.left, self.left)
        return self._items[bisect_right(self._ends, drawn)]


def simulate(
    play: Callable[[Pile[Item]], Result], counts: Mapping[Item, int], games: int, seed: int | None
) -> dict[Result, float]:
    """The share of games with each result."""
    games = whole_number(games, "games", least=1)
    random = Random(None if seed is None else whole_number(seed, "seed"))
    pile = Pile(counts)
    results: Counter[Result] = Counter()
    for _ in range(games):
        pile.shuffle(random)
        results[play(pile)] += 1
    return {result: count / games for result, count in results.items()}
