"""What is entered during a match: each entry is checked, and then played by the rules."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from .._common.checks import show
from .._common.types import Card
from . import _legal, _moves
from ._position import Player, player_of
from ._settings import (
    GOAL,
    MIN_PLAYERS,
    read_deck_card,
    read_goal,
    read_names,
    read_players,
    read_seat,
    read_total,
)
from ._state import NOT_DEALT_IN, Outcome, Scores, State

# The name that a player joined under, and how many had joined under it before. Unlike a seat or
# a name, it is still theirs after others join or are renamed.
Identity = tuple[str, int]


@dataclass(frozen=True)
class Event:
    """One entry of a match, and what came of it. docs/reference/match.md lists the kinds.

    seat: whom it happened to, or None if it concerns the whole table.
    index, round: its place in `Match.events`, and its round's in `Match.rounds`.
    ending, scores: the players as the round ended and what they scored, if this event ended it.
    names, goal: as they stood just after it. All its seats are places in these names.
    """

    kind: str
    seat: int | None
    card: Card | None
    total: int | None
    index: int
    round: int
    outcomes: tuple[Outcome, ...]
    ending: tuple[Player, ...]
    scores: Scores = ()
    names: tuple[str, ...] = ()
    goal: int = GOAL
    old_name: str | None = None


class Entry(NamedTuple):
    """A call as it was made. A seat of None stays None, so a replay finds who is due by then."""

    kind: str
    seat: Any = None
    card: Any = None
    total: Any = None
    name: Any = None
    goal: Any = None
    scores: Any = None


class Moment(NamedTuple):
    """A state, and who sits in its seats."""

    state: State
    names: tuple[str, ...]
    identities: tuple[Identity, ...]

    def with_state(self, state: State) -> "Moment":
        return Moment(state, self.names, self.identities)


class Step(NamedTuple):
    entry: Entry  # with its values checked
    event: Event
    before: Moment
    after: Moment


_Played = tuple[Entry, int | None, Moment]  # the entry as checked, whom it happened to, and after


def take_step(before: Moment, entry: Entry, index: int) -> Step:
    """Play an entry, or raise an error that says why the rules forbid it."""
    kind, was = entry.kind, before.state
    if kind not in ("rename", "goal"):
        _legal.check_is_running(was, before.names)
    if entry.seat is not None or kind in ("give", "total", "leave", "rename"):
        entry = entry._replace(seat=read_seat(entry.seat, len(before.names)))
    entry, seat, after = _PLAY[kind](before, entry)
    state = after.state
    fields = {
        "kind": kind,
        "seat": seat,
        "card": was.waiting if kind == "give" else entry.card,
        "total": entry.total,
        "index": index,
        "round": was.round,
        "outcomes": state.outcomes,
        "ending": tuple(map(player_of, state.ending)) if state.ending else (),
        "scores": state.scores,
        "names": after.names,
        "goal": state.goal,
        "old_name": before.names[entry.seat] if kind == "rename" else None,
    }
    event = object.__new__(Event)  # a frozen dataclass's own __init__ is several times slower
    object.__setattr__(event, "__dict__", fields)
    return Step(entry, event, before, after)


def retake_step(before: Moment, step: Step, index: int) -> Step:
    """Play a step again after a different past, in which its players may have other seats."""
    entry, was = step.entry, step.before

    def seat_now(seat: int) -> int:
        if was.identities[seat] not in before.identities:
            raise ValueError(f"{show(was.names[seat])} has not joined the match")
        return before.identities.index(was.identities[seat])

    if entry.seat is not None:
        entry = entry._replace(seat=seat_now(entry.seat))
    if entry.scores is not None:
        scores = {seat_now(seat): n for seat, n in enumerate(entry.scores) if n is not None}
        entry = entry._replace(scores=[scores.get(seat) for seat in range(len(before.names))])
    return take_step(before, entry, index)


def _flip(now: Moment, entry: Entry) -> _Played:
    state = _legal.flip(now.state, entry.card, entry.seat, now.names)
    card = read_deck_card(entry.card, state.deck)
    checked = entry if card is entry.card else entry._replace(card=card)
    return checked, _mover(now, entry), now.with_state(state)


def _stay(now: Moment, entry: Entry) -> _Played:
    state = _legal.stay(now.state, entry.seat, now.names)
    return entry, _mover(now, entry), now.with_state(state)


def _mover(now: Moment, entry: Entry) -> int:
    return now.state.due if entry.seat is None else int(entry.seat)


def _give(now: Moment, entry: Entry) -> _Played:
    state = _legal.give(now.state, entry.seat, now.names)
    return entry, entry.seat, now.with_state(state)


def _set_total(now: Moment, entry: Entry) -> _Played:
    total = read_total(entry.total)
    state = _moves.set_total(now.state, entry.seat, total)
    return entry._replace(total=total), entry.seat, now.with_state(state)


def _score_round(now: Moment, entry: Entry) -> _Played:
    given = read_players(entry.scores, "the scores", len(now.names))
    for name, seat, score in zip(now.names, now.state.seats, given, strict=True):
        if seat.status == "left" and score is not None:
            raise ValueError(f"{show(name)} has left the match, and cannot score")
        if seat.status not in NOT_DEALT_IN and score is None:
            raise ValueError(f"{show(name)} needs a score, which is 0 after a bust")
    scores = tuple(None if score is None else read_total(score, "a score") for score in given)
    state = _moves.score_round(now.state, scores)
    return entry._replace(scores=scores), None, now.with_state(state)


def _join(now: Moment, entry: Entry) -> _Played:
    """`entry.seat` is the seat that the newcomer sits after."""
    state, names, identities = now
    total = read_total(entry.total)
    gone = [name for name, seat in zip(names, state.seats, strict=True) if seat.status == "left"]
    if entry.name in gone:
        seat = names.index(entry.name)
        if entry.seat is not None:
            raise ValueError(f"{show(entry.name)} has played before, and goes back to that seat")
    else:
        seat = len(names) if entry.seat is None else entry.seat + 1
        names = read_names([*names[:seat], entry.name, *names[seat:]])
        identity = names[seat], sum(name == names[seat] for name, _ in identities)
        identities = (*identities[:seat], identity, *identities[seat:])
        state = _moves.add_seat(state, seat)
    state = _moves.join(state, seat, total or state.seats[seat].total)
    entry = entry._replace(name=names[seat], total=total)
    return entry, seat, Moment(state, names, identities)


def _leave(now: Moment, entry: Entry) -> _Played:
    name, seats = show(now.names[entry.seat]), now.state.seats
    if seats[entry.seat].status == "left":
        raise ValueError(f"{name} has left already")
    if sum(seat.status != "left" for seat in seats) <= MIN_PLAYERS:
        raise ValueError(f"{name} cannot leave, as a match needs {MIN_PLAYERS} players")
    return entry, entry.seat, now.with_state(_moves.leave(now.state, entry.seat))


def _rename(now: Moment, entry: Entry) -> _Played:
    seat = entry.seat
    names = read_names([*now.names[:seat], entry.name, *now.names[seat + 1 :]])
    after = now._replace(state=_moves.changed(now.state), names=names)
    return entry._replace(name=names[seat]), seat, after


def _set_goal(now: Moment, entry: Entry) -> _Played:
    state = _moves.set_goal(now.state, read_goal(entry.goal))
    return entry._replace(goal=state.goal), None, now.with_state(state)


def _reshuffle(now: Moment, entry: Entry) -> _Played:
    return entry, None, now.with_state(_moves.reshuffle(now.state))


_PLAY = {
    "flip": _flip,
    "stay": _stay,
    "give": _give,
    "total": _set_total,
    "scores": _score_round,
    "join": _join,
    "leave": _leave,
    "rename": _rename,
    "goal": _set_goal,
    "reshuffle": _reshuffle,
}
