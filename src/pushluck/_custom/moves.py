"""Where play can go, other than to a state or a roll, and the advice on them."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Final, TypeAlias

from .._common.types import Number

Score: TypeAlias = int | float | Fraction | Decimal


# Not frozen, which would double the time to make one; a solve keeps its own copies.
@dataclass(slots=True, unsafe_hash=True, repr=False)
class End:
    """The game is over, with this score."""

    score: Score

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.score!r})"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Bust(End):
    """An `End` that counts towards `bust_probability`."""

    score: Score = 0


class Draw(Enum):
    """The type of `DRAW`, the move that takes a card."""

    DRAW = "DRAW"

    def __repr__(self) -> str:
        return "DRAW"


DRAW: Final = Draw.DRAW


@dataclass(frozen=True)
class Choice:
    """Which move to make, and why. Values are scores, or utilities if one was given.

    move: its name; None once the game is over.
    values: the worth of making each move and then playing on.
    bust_probability: that the next card gives a `Bust`; with no draw on offer, that the first
        roll on offer does; with neither, 0.
    """

    move: str | None
    values: dict[str, Number]
    bust_probability: Number
