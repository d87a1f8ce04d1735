"""Plays shuffled games of the draw game."""

from collections import Counter
from typing import Protocol

from ...._common.shuffling import Pile, Simulation


class AnyCursor(Protocol):
    """Either backend's, since a pile too large to lay out is always played here."""

    def restart(self) -> None: ...
    def draws(self) -> bool: ...
    def take(self, place: int) -> None: ...
    def score(self) -> int: ...


def play_many(cursor: AnyCursor, copies: list[int], simulation: Simulation) -> Counter[int]:
    """How many of the games end on each score. A card is its place in `copies`."""
    pile = Pile(dict(enumerate(copies)), simulation)

    def play() -> int:
        pile.shuffle()
        cursor.restart()
        while cursor.draws():
            cursor.take(pile.draw())
        return cursor.score()

    return simulation.tally(play)
