"""Flip 7 as data for the draw game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from .._common.checks import true_or_false
from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._common.types import Card, Progress, Utility
from .._draw.advice import Advice
from .._draw.checked import CheckedGame
from .._draw.objective import read_objective
from .._draw.position import Position
from .._draw.rules import Rules
from .._draw.solving import advise as advise_in
from .._draw.solving import advise_on
from .._draw.strategy import Strategy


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
    discards: Iterable[Card] = (),
    alone: bool = False,
    utility: Utility | None = None,
    target: int | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Advice:
    """Whether to draw or stop. `seen` and `discards` are the other cards out of the pile.

    The `discards` are shuffled in when the pile runs out. An empty hand always draws.
    `alone` means that no other player is still in, so freeze and flip-three act on you.

    >>> advice = advise([10, 12])
    >>> advice.draw, round(advice.draw_value, 2)
    (True, 22.76)
    """
    game = _game(alone)
    if exact or not isinstance(hand, list | tuple) or int not in map(type, hand):
        position = Position(game, hand, seen)
        return advise_on(position, discards, utility, target, exact, memory_limit, progress)
    return advise_in(  # with a number in the hand, Flip 7 has no rule of its own
        game.counts,
        hand,
        seen=seen,
        discards=discards,
        rules=game.rules,
        utility=utility,
        target=target,
        memory_limit=memory_limit,
        progress=progress,
    )


def solve(
    *,
    seen: Iterable[Card] = (),
    alone: bool = False,
    utility: Utility | None = None,
    target: int | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Strategy:
    """The optimal strategy for a round that is dealt from the deck without `seen`."""
    whole = _game(alone)
    game = CheckedGame(Position(whole, seen=seen).counts, whole.rules, must_open=True)
    objective = read_objective(utility, target, exact)
    return Strategy(Position(game), objective, memory_limit, progress)


_GAMES = [CheckedGame(DECK, replace(RULES, alone=alone), must_open=True) for alone in (False, True)]


def _game(alone: object) -> CheckedGame:
    return _GAMES[true_or_false(alone, "alone")]


def _rules(alone: bool) -> Rules:
    return _game(alone).rules
