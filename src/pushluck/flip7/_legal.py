"""The moves of play, each refused with its reason unless the rules allow it.

`names` are for those reasons. Without them, a player is called by the seat's number.
"""

from collections.abc import Sequence

from .._common.checks import show
from .._common.types import Card
from . import _moves
from ._settings import read_deck_card, read_seat
from ._state import State, receivers

_ABSENT = {"left": "has left the match", "joining": "is not dealt in until the next round"}


class CardGoneError(ValueError):
    """The pile has no copy of `card` left. If `is_discarded`, a reshuffle would bring one back."""

    card: Card
    is_discarded: bool


def flip(state: State, card: object, seat: object = None, names: Sequence[str] = ()) -> State:
    mover = _read_mover(state, seat, names)
    card = read_deck_card(card, state.deck)
    if not (state.pile[card] or state.next_pile[card]):
        raise _card_gone(state, card)
    return _moves.flip(state, mover, card)


def stay(state: State, seat: object = None, names: Sequence[str] = ()) -> State:
    mover = _read_mover(state, seat, names)
    if state.can_stay(mover):
        return _moves.stay(state, mover)
    if forced := state.forced_draws(mover):
        reason = f", and must first draw {forced} more for a flip-three"
    elif any(owed.seat == mover and owed.draws for owed in state.pending):
        reason = ", and must first be dealt a card"
    else:
        reason = " with an empty hand"
    raise ValueError(f"{_name(mover, names)} cannot stay{reason}")


def give(state: State, seat: object, names: Sequence[str] = ()) -> State:
    check_is_running(state, names)
    receiver = read_seat(seat, len(state.seats))
    _check_is_in(state, receiver, names)
    if state.waiting is None:
        raise ValueError("no card is waiting to be given out")
    if receiver not in receivers(state.seats, state.waiting):
        raise ValueError(f"{_name(receiver, names)} already has a {state.waiting}")
    return _moves.give(state, receiver)


def check_is_running(state: State, names: Sequence[str] = ()) -> None:
    if state.winner is not None:
        raise ValueError(f"the match is over: {_name(state.winner, names)} has won")


def _read_mover(state: State, seat: object, names: Sequence[str]) -> int:
    check_is_running(state, names)
    mover = state.due if seat is None else read_seat(seat, len(state.seats))
    waiting = state.waiting
    if seat is not None or not waiting:  # whoever must give it out may have been frozen
        _check_is_in(state, mover, names)
    if waiting:
        raise ValueError(f"{_name(state.due, names)} must first give out the {waiting}")
    return mover


def _check_is_in(state: State, seat: int, names: Sequence[str]) -> None:
    status = state.seats[seat].status
    if status != "playing":
        reason = _ABSENT.get(status, f"is out of this round ({status})")
        raise ValueError(f"{_name(seat, names)} {reason}")


def _card_gone(state: State, card: Card) -> CardGoneError:
    is_discarded = bool(state.discards[card])
    error = CardGoneError(
        f"no {card} is left in the pile, of {state.deck[card]} in the deck; if this one is real, "
        f"{'the table has reshuffled or ' * is_discarded}an earlier card in the history is wrong"
    )
    error.card, error.is_discarded = card, is_discarded
    return error


def _name(seat: int, names: Sequence[str]) -> str:
    return show(names[seat]) if names else f"seat {seat}"
