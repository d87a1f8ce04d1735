"""A moment of a match as plain data. Nothing here is checked, and nothing is ever changed."""

from typing import Literal, NamedTuple

from .._common.types import Card
from .._draw.cards import SECOND_CHANCE
from ._hand import Hand

# One who is "joining" plays from the next round. One who has "left" is never dealt in, nor wins.
Status = Literal["playing", "stayed", "bust", "joining", "left"]
NOT_DEALT_IN = ("joining", "left")
Phase = Literal["deal", "forced", "draw", "choose", "give", "over"]
Counts = dict[Card, int]  # has every card of the deck, in the deck's order
Scores = tuple[int | None, ...]  # of one round; None for a player who was not in it


class Seat(NamedTuple):
    total: int  # from earlier rounds
    hand: Hand = ()  # after a bust it ends with the duplicate
    status: Status = "playing"


class Pending(NamedTuple):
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
    turn: int  # the seat that chooses next, once nothing is pending
    pending: tuple[Pending, ...] = ()  # the most urgent first
    round: int = 0  # how many rounds are finished
    winner: int | None = None
    outcomes: tuple[Outcome, ...] = ()  # of the move that led here
    ending: tuple[Seat, ...] = ()  # the seats as the round ended, if that move ended it
    scores: Scores = ()  # and what they scored

    @property
    def due(self) -> int:
        return self.pending[0].seat if self.pending else self.turn

    @property
    def phase(self) -> Phase:
        if self.pending:
            owed = self.pending[0]
            return "give" if not owed.draws else "deal" if owed.is_deal else "forced"
        seat = self.seats[self.turn]
        return "over" if seat.status != "playing" else "choose" if seat.hand else "draw"

    @property
    def waiting(self) -> Card | None:
        """The card that must be given out now."""
        return self.pending[0].waiting[0] if self.pending and not self.pending[0].draws else None

    @property
    def next_pile(self) -> Counts:
        """Where the next card comes from."""
        return self.pile if any(self.pile.values()) else self.discards

    @property
    def is_table_clear(self) -> bool:
        """Whether the round has no card yet."""
        return sum(self.pile.values()) + sum(self.discards.values()) == sum(self.deck.values())

    def forced_draws(self, seat: int) -> int:
        """What flip-threes still demand of a player."""
        return sum([owed.draws for owed in self.pending if owed.seat == seat and not owed.is_deal])

    def can_stay(self, seat: int) -> bool:
        """One who holds cards from a flip-three may stay in place of taking the dealt card."""
        _, hand, status = self.seats[seat]
        is_held_up = self.pending and (self.waiting or self.forced_draws(seat))
        return status == "playing" and bool(hand) and not is_held_up


def receivers(seats: tuple[Seat, ...] | list[Seat], card: Card) -> list[int]:
    """The seats that an action card may be given to."""
    return [
        place
        for place, seat in enumerate(seats)
        if seat.status == "playing" and not (card == SECOND_CHANCE and card in seat.hand)
    ]
