"""Flip 7 as data for the draw game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._common.types import Card, Progress, Utility
from .._draw import solving
from .._draw.checked import CheckedGame
from .._draw.rules import Rules
from .._draw.situation import Situation
from .._draw.strategy import Advice, Strategy


class _ReadOnlyDeck(Mapping[Card, int]):
    """Unlike a mapping proxy it pickles, so it can be sent to other processes."""

    def __init__(self, counts: dict[Card, int]) -> None:
        self._counts = counts

    def __getitem__(self, card: Card) -> int:
        return self._counts[card]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __or__(self, changes: Mapping[Card, int]) -> dict[Card, int]:
        return {**self, **changes}

    def __repr__(self) -> str:
        return repr(self._counts)


DECK = _ReadOnlyDeck(
    {
        0: 1,
        **{number: number for number in range(1, 13)},
        **dict.fromkeys(["+2", "+4", "+6", "+8", "+10", "x2"], 1),
        **dict.fromkeys(["second-chance", "freeze", "flip-three"], 3),
    }
)
RULES = Rules(max_cards=7, bonus={7: 15})


def advise(
    hand: Iterable[Card],
    *,
    seen: Iterable[Card] = (),
    alone: bool = False,
    utility: Utility | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Advice:
    """Whether to draw or stop. `seen` is every other card out of the pile.

    `alone` means that no other player is still in, so freeze and flip-three act on you.

    >>> advice = advise([10, 12])
    >>> advice.draw, round(advice.draw_value, 2)
    (True, 22.76)
    """
    return solving.advise(
        DECK,
        hand,
        seen=seen,
        rules=_rules(alone),
        utility=utility,
        exact=exact,
        memory_limit=memory_limit,
        progress=progress,
    )


def solve(
    *,
    seen: Iterable[Card] = (),
    alone: bool = False,
    utility: Utility | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Strategy:
    """The optimal strategy for a round that is dealt from the deck without `seen`."""
    return solving.solve(
        Situation(CheckedGame(DECK, RULES), seen=seen).counts,
        rules=_rules(alone),
        utility=utility,
        exact=exact,
        memory_limit=memory_limit,
        progress=progress,
    )


def _rules(alone: bool) -> Rules:
    return RULES if alone is False else replace(RULES, alone=alone)
