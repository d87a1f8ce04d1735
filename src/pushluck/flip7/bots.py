"""Players for `play` and `tournament`. Any object with the methods of `Bot` is one too."""

from dataclasses import dataclass
from typing import Protocol

from .._common.checks import whole_number
from .._common.types import Card
from .._draw.cards import SECOND_CHANCE
from ._hand import score_of
from ._position import Position
from .odds.average import draws_for_average
from .odds.certain import next_card_stakes, standing
from .odds.chances import quick_aim, quick_call

__all__ = ["BestAverage", "BestChance", "Bot", "StayAt"]

# Short of the goal, a draw that stands to gain this many times what it risks needs no more thought.
_SAFE_ODDS = 1.3


class Bot(Protocol):
    """Plays for `position.players[position.turn]`, and is asked only when there is a choice."""

    def draws(self, position: Position) -> bool:
        """Whether to draw a card, or else stay."""

    def aims(self, position: Position, card: Card) -> int:
        """Which of `position.receivers(card)` gets an action card."""


@dataclass(frozen=True)
class StayAt:
    """Draws until the hand scores this much, whatever the totals. It attacks the leading rival."""

    score: int = 25

    def __post_init__(self) -> None:
        object.__setattr__(self, "score", whole_number(self.score, "the score to stay at"))

    def draws(self, position: Position) -> bool:
        hand = position._state.seats[position.turn].hand
        return not hand or score_of(hand) < self.score

    def aims(self, position: Position, card: Card) -> int:
        return _plain_aim(position, card)


@dataclass(frozen=True)
class BestAverage:
    """Counts cards for the most points in each round, and aims as `StayAt` does."""

    def draws(self, position: Position) -> bool:
        return position.phase != "choose" or draws_for_average(position._state)

    def aims(self, position: Position, card: Card) -> int:
        return _plain_aim(position, card)


@dataclass(frozen=True)
class BestChance:
    """Plays to win the match, as `Position.advise` and `Position.aim` would."""

    def draws(self, position: Position) -> bool:
        state = position._state
        if state.phase != "choose":
            return position.advise().draw
        gain, loss = next_card_stakes(state)
        if gain > _SAFE_ODDS * loss and standing(state.seats[state.due]) < state.goal:
            return True
        return quick_call(state)

    def aims(self, position: Position, card: Card) -> int:
        state = position._state
        if state.waiting == card:
            return quick_aim(state)
        return next(iter(position.aim(card)))


def _plain_aim(position: Position, card: Card) -> int:
    """An attack for the rival in the lead, a gift for the last; of equals, the next in turn."""
    seats, turn = position._state.seats, position.turn
    able = sorted(position.receivers(card), key=lambda seat: (seat - turn) % len(seats))
    rivals = [seat for seat in able if seat != turn] or able
    pick = min if card == SECOND_CHANCE else max
    return pick(rivals, key=lambda seat: standing(seats[seat]))
