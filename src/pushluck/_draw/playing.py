"""One shuffled game, played card by card."""

from typing import TYPE_CHECKING

from .._common.shuffling import Pile

if TYPE_CHECKING:
    from .._engines.python.entry.cursor import Cursor


def play(cursor: "Cursor", pile: Pile[int]) -> int:
    """The final score. A card of the pile is its place in the deck."""
    cursor.restart()
    while cursor.draws():
        cursor.take(pile.draw())
    return cursor.score()
