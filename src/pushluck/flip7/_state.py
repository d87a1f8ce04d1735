"""A moment of a match as plain data. Nothing here is checked, and nothing is ever changed."""

from typing import Literal, NamedTuple

from .._common.types import Card
from .._draw.cards import SECOND_CHANCE
from ._hand import Hand

Status = Literal["playing", "stayed", "bust"]
Phase = Literal["deal", "forced", "draw", "choose", "give", "over"]
Counts = dict[Card, int]  # has every card of the deck, in the deck's order


class Seat(NamedTuple):
    total: int  # from earlier rounds
    hand: Hand = ()  # after a bust it ends with the duplicate
    status: Status = "playing"


class Duty(NamedTuple):
    """What a player must do before play goes on: draw, and then give out the waiting cards."""

    seat: int
    draws: int
    waiting: Hand = ()
    is_deal: bool = False


class Outcome(NamedTuple):
    """Something that an event brought about. docs/reference/match.md lists the kinds."""

    kind: str
    seat: int | None = None
    card: Card | None = None


class State(NamedTuple):
    """Cards in no hand, nor in the pile or the discards, lie on the table until the round ends."""

    deck: Counts
    goal: int
    seats: tuple[Seat, ...]
    pile: Counts
    discards: Counts
    first: int  # the seat that this round began with
    turn: int  # the seat that chooses next, once the duties are done
    duties: tuple[Duty, ...] = ()  # the most urgent first
    rounds: tuple[tuple[int, ...], ...] = ()  # each seat's score in each finished round
    winner: int | None = None
    outcomes: tuple[Outcome, ...] = ()  # of the move that led here
    ending: tuple[Seat, ...] = ()  # the seats as the round ended, if that move ended it

    @property
    def due(self) -> int:
        return self.duties[0].seat if self.duties else self.turn

    @property
    def phase(self) -> Phase:
        if self.duties:
            duty = self.duties[0]
            return "give" if not duty.draws else "deal" if duty.is_deal else "forced"
        seat = self.seats[self.turn]
        return "over" if seat.status != "playing" else "choose" if seat.hand else "draw"

    @property
    def waiting(self) -> Card | None:
        """The card that must be given out now."""
        return self.duties[0].waiting[0] if self.duties and not self.duties[0].draws else None

    @property
    def next_pile(self) -> Counts:
        """Where the next card comes from."""
        return self.pile if any(self.pile.values()) else self.discards


def receivers(seats: tuple[Seat, ...] | list[Seat], card: Card) -> list[int]:
    """The seats that an action card may be given to."""
    return [
        place
        for place, seat in enumerate(seats)
        if seat.status == "playing" and not (card == SECOND_CHANCE and card in seat.hand)
    ]
