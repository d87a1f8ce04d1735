"""What is entered during a match: each entry is checked, and then played by the rules."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .._common.checks import show
from .._common.types import Card
from . import _moves
from ._position import Player, player_of
from ._settings import read_deck_card, read_seat, read_total
from ._state import Outcome, State, receivers


@dataclass(frozen=True)
class Event:
    """One entry of a match, and what came of it.

    kind: "flip", "stay", "give" or "total"; from `undo` and `redo`, also "correct".
    seat: who drew, stayed, was given the card or had the total set.
    index, round: its place in `Match.events`, and its round's in `Match.rounds`.
    ending: the players as the round ended, if this event ended it.
    """

    kind: str
    seat: int
    card: Card | None
    total: int | None
    index: int
    round: int
    outcomes: tuple[Outcome, ...]
    ending: tuple[Player, ...]


class Entry(NamedTuple):
    """A call as it was made. A seat of None stays None, so a replay finds who is due by then."""

    kind: str
    seat: Any = None
    card: Any = None
    total: Any = None


class Step(NamedTuple):
    entry: Entry  # with its values checked
    event: Event
    state: State  # after it


def take_step(state: State, entry: Entry, index: int, names: tuple[str, ...]) -> Step:
    """Play an entry, or raise an error that says why the rules forbid it."""
    if state.winner is not None:
        raise ValueError(f"the match is over: {show(names[state.winner])} has won")
    kind, card, total = entry.kind, None, None
    is_due = entry.seat is None and kind in ("flip", "stay")
    seat = state.due if is_due else read_seat(entry.seat, len(names))
    name = show(names[seat])
    if kind == "total":
        total = read_total(entry.total)
        after = _moves.set_total(state, seat, total)
    elif state.seats[seat].status != "playing" and not (is_due and state.waiting):
        raise ValueError(f"{name} is out of this round ({state.seats[seat].status})")
    elif kind == "give":
        _check_give(state, seat, name)
        after = _moves.give(state, seat)
    elif state.waiting is not None:
        raise ValueError(f"{show(names[state.due])} must first give out the {state.waiting}")
    elif kind == "stay":
        _check_stay(state, seat, name)
        after = _moves.stay(state, seat)
    else:
        card = read_deck_card(entry.card, state.deck)
        _check_is_left(state, card)
        after = _moves.flip(state, seat, card)
    moved = state.waiting if kind == "give" else card
    ending = tuple(map(player_of, after.ending))
    event = Event(kind, seat, moved, total, index, len(state.rounds), after.outcomes, ending)
    return Step(Entry(kind, None if is_due else seat, card, total), event, after)


def _check_give(state: State, seat: int, name: str) -> None:
    if state.waiting is None:
        raise ValueError("no card is waiting to be given out")
    if seat not in receivers(state.seats, state.waiting):
        raise ValueError(f"{name} already has a {state.waiting}")


def _check_stay(state: State, seat: int, name: str) -> None:
    for duty in state.duties:
        if duty.seat == seat and duty.draws:
            owed = "be dealt a card" if duty.is_deal else f"draw {duty.draws} more for a flip-three"
            raise ValueError(f"{name} cannot stay, and must first {owed}")
    if not state.seats[seat].hand:
        raise ValueError(f"{name} cannot stay with an empty hand")


def _check_is_left(state: State, card: Card) -> None:
    if not state.next_pile[card]:
        raise ValueError(
            f"no {card} is left in the pile, of {state.deck[card]} in the deck; "
            "if this one is real, an earlier card in the history is wrong"
        )
