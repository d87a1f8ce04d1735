"""Really scratches shuffled cards, as a check on the exact answers."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from .._common.checks import show
from .._common.limits import TooLargeError
from .._common.shuffling import Pile, simulate
from .race import Race

MAX_SIMULATED_DRAWS = 1_000_000  # in one game
_BLANK = -1

Result = TypeVar("Result")


def scratch_many(
    card: Race, depth: int, judge: Callable[[Iterator[int]], Result], games: int, seed: int | None
) -> dict[Result, float]:
    """The share of cards with each result.

    `judge` is given the index of each marked space's symbol as it shows, and takes up to `depth`.
    """
    marked, counts = card.marked, {index: copies for index, (copies, _) in enumerate(card.enders)}
    # Blanks matter only if the scratches can run out. Then either scratch through
    # them or, if that is shorter, just find where the marked spaces fell.
    is_capped = card.scratches < card.spaces
    through_blanks = min(card.scratches, depth * card.spaces // max(marked, 1))
    draws = min(through_blanks, marked) if is_capped else depth
    if draws > MAX_SIMULATED_DRAWS:
        raise TooLargeError(
            f"one simulated card takes about {show(draws)} draws; "
            f"the limit is {MAX_SIMULATED_DRAWS:,}"
        )
    with_blanks = is_capped and through_blanks <= marked
    if with_blanks:
        counts[_BLANK] = card.spaces - marked

    def play(pile: Pile[int]) -> Result:
        allowed = card.scratches if with_blanks else marked
        if is_capped and not with_blanks:
            places = Pile({1: card.scratches, 0: card.spaces - card.scratches}, pile.simulation)
            places.shuffle()
            allowed = sum([places.draw() for _ in range(marked)])
        drawn = (pile.draw() for _ in range(allowed))
        return judge(index for index in drawn if index != _BLANK)

    return simulate(play, counts, games, seed)
