"""The rules of a match, as pure moves from one State to the next. A move must be legal."""

from functools import cache
from typing import Any

from .._common.actions import FORCED_DRAWS
from .._common.types import Card
from .._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ._hand import ATTACKS, Hand, is_full, outcome_of, round_score, without
from ._state import NOT_DEALT_IN, Counts, Outcome, Pending, Scores, Seat, State, Status, receivers


def start(deck: Counts, goal: int, players: int, first: int = 0) -> State:
    seats, discards = (Seat(0),) * players, dict.fromkeys(deck, 0)
    return _deal_from(State(deck, goal, seats, deck, discards, first, first), first)


def flip(state: State, seat: int, card: Card) -> State:
    """A card of `state.next_pile` comes to a player who is still in."""
    move = _Move(state)
    move.draw(seat, card)
    return move.settle()


def stay(state: State, seat: int) -> State:
    move = _Move(state)
    move.take_turn(seat)
    move.put_out(seat)
    if _deal_to(seat) in state.pending:
        move.outcomes.append(Outcome("undealt", seat))
    return move.settle()


def give(state: State, seat: int) -> State:
    """The waiting card goes to one of its `receivers`."""
    move = _Move(state)
    move.give(seat)
    return move.settle()


def set_total(state: State, seat: int, total: int) -> State:
    return _with_seat(state, seat, state.seats[seat]._replace(total=total))


def score_round(state: State, scores: Scores) -> State:
    """The round ends on these scores, whatever the hands hold."""
    seats = tuple(
        Seat(seat.total, (), seat.status if score is None else "stayed")
        for seat, score in zip(state.seats, scores, strict=True)
    )
    return end_round(changed(state, seats=seats), scores)


def set_goal(state: State, goal: int) -> State:
    """A match that was won plays on, if the winner is short of the new goal."""
    state = changed(state, goal=goal)
    if state.winner is None or state.seats[state.winner].total >= goal:
        return state
    state = state._replace(seats=_with_status(state.seats, "playing"), winner=None)
    return _deal_from(state._replace(outcomes=(Outcome("plays-on"),)), state.first)


def reshuffle(state: State) -> State:
    pile = {card: copies + state.discards[card] for card, copies in state.pile.items()}
    return changed(state, pile=pile, discards=dict.fromkeys(pile, 0))


def add_seat(state: State, place: int) -> State:
    """An empty seat for someone to `join`. Those from `place` on move up by one."""

    def moved(seat: int) -> int:
        return seat + (seat >= place)

    return state._replace(
        seats=(*state.seats[:place], Seat(0, (), "left"), *state.seats[place:]),
        first=moved(state.first),
        turn=moved(state.turn),
        pending=tuple(owed._replace(seat=moved(owed.seat)) for owed in state.pending),
    )


def join(state: State, seat: int, total: int) -> State:
    if state.is_table_clear:
        return _deal_from(_with_seat(state, seat, Seat(total)), state.first)
    return _with_seat(state, seat, Seat(total, (), "joining"))


def leave(state: State, seat: int) -> State:
    """The player's cards lie on the table until the round ends."""
    state = _with_seat(state, seat, Seat(state.seats[seat].total, (), "left"))
    if state.is_table_clear:
        return _deal_from(state, state.first)
    move = _Move(state)
    move.cancel_pending(seat)
    return move.settle()


def settled(state: State) -> State:
    """A table that was described may need its turn passed on, or its round scored."""
    return state if state.winner is not None else _Move(state).settle()


def changed(state: State, **changes: Any) -> State:
    """After a move that brings nothing else about."""
    return state._replace(outcomes=(), ending=(), scores=(), **changes)


def _with_seat(state: State, place: int, seat: Seat) -> State:
    return changed(state, seats=(*state.seats[:place], seat, *state.seats[place + 1 :]))


def _deal_from(state: State, first: int) -> State:
    """A round starts, with the first seat from `first` on that has a player."""
    order = [*range(first, len(state.seats)), *range(first)]
    deal = tuple([_deal_to(seat) for seat in order if state.seats[seat].status != "left"])
    return state._replace(first=deal[0].seat, turn=deal[0].seat, pending=deal)


@cache
def _deal_to(seat: int) -> Pending:
    return Pending(seat, 1, is_deal=True)


class _Move:
    """The working copy of a state, during one move."""

    __slots__ = ("before", "discards", "outcomes", "pending", "pile", "seats", "turn")

    def __init__(self, state: State) -> None:
        self.before = state
        self.seats, self.pending = list(state.seats), list(state.pending)
        self.pile, self.discards, self.turn = state.pile, state.discards, state.turn
        self.outcomes: list[Outcome] = []

    def take_turn(self, seat: int) -> None:
        """Play goes on from whoever moved, unless that was amid a deal or a flip-three."""
        if not self.pending:
            self.turn = (seat + 1) % len(self.seats)

    def put_out(self, seat: int) -> None:
        total, hand, _ = self.seats[seat]
        self.seats[seat] = Seat(total, hand, "stayed")

    def cancel_pending(self, seat: int) -> None:
        self.pending = [owed for owed in self.pending if owed.seat != seat]

    def draw(self, seat: int, card: Card) -> None:
        if not self.pile[card]:  # the move is legal, so the whole pile is empty
            self.pile, self.discards = self.discards, self.pile
            self.outcomes.append(Outcome("reshuffle"))
        self.pile = self.pile.copy()
        self.pile[card] -= 1
        self.take_turn(seat)
        draws, waiting, is_deal = self._pop_pending(seat)
        is_attack = card in ATTACKS
        if is_attack:
            waiting += (card,)
        if draws > 1 or waiting:
            self.pending.insert(0, Pending(seat, draws - 1, waiting, is_deal))
        if not is_attack:
            self._hold(seat, card)
        elif draws > 1:
            self.outcomes.append(Outcome("waits", seat, card))

    def _pop_pending(self, seat: int) -> tuple[int, Hand, bool]:
        """What is pending that a draw counts towards. A free draw is one of a single card."""
        for place, owed in enumerate(self.pending):
            if owed.seat == seat and owed.draws:
                return self.pending.pop(place)[1:]
        return 1, (), False

    def _hold(self, seat: int, card: Card) -> None:
        total, hand, _ = self.seats[seat]
        result = outcome_of(card, hand)
        if result == "spare":
            self.pending.insert(0, Pending(seat, 0, (card,)))
        elif result == "kept":
            hand += (card,)
            self.seats[seat] = Seat(total, hand)
            if is_full(hand):
                self.outcomes.append(Outcome("flip7", seat))
                self._stop_everyone()
        elif result == "saved":
            self.seats[seat] = Seat(total, without(hand, SECOND_CHANCE))
            self._discard(card)
            self._discard(SECOND_CHANCE)
            self.outcomes.append(Outcome("saved", seat, card))
        else:
            self.seats[seat] = Seat(total, (*hand, card), "bust")
            self.cancel_pending(seat)
            self.outcomes.append(Outcome("bust", seat, card))

    def give(self, seat: int | None) -> None:
        """Play the first waiting card. None is for a card that no one can take."""
        giver, _, waiting, _ = self.pending.pop(0)
        card = waiting[0]
        if waiting[1:]:
            self.pending.insert(0, Pending(giver, 0, waiting[1:]))
        self.outcomes.append(Outcome("discarded" if seat is None else "given", seat, card))
        if seat is None:
            self._discard(card)
        elif card == FREEZE:
            self.put_out(seat)
        elif card == FLIP_THREE:
            self.pending.insert(0, Pending(seat, FORCED_DRAWS))
        else:
            self._hold(seat, card)

    def _discard(self, card: Card) -> None:
        self.discards = {**self.discards, card: self.discards[card] + 1}

    def _stop_everyone(self) -> None:
        self.pending = []
        for seat in receivers(self.seats, FREEZE):
            self.put_out(seat)

    def settle(self) -> State:
        """Do all that needs no card and no choice."""
        seats, pending = self.seats, self.pending
        while pending:
            seat, draws, waiting, _ = pending[0]
            if not draws:
                able = receivers(seats, waiting[0])
                if len(able) > 1:
                    return self._state()
                self.give(able[0] if able else None)
            elif seats[seat].status == "playing":
                break
            else:  # frozen before those draws
                pending[:1] = [Pending(seat, 0, waiting)] if waiting else []
        if not any(self.pile.values()) and not any(self.discards.values()):
            self.outcomes.append(Outcome("no-cards"))
            return end_round(self._state())
        for _ in seats:
            if seats[self.turn].status == "playing":
                return self._state()
            self.turn = (self.turn + 1) % len(seats)
        return end_round(self._state())

    def _state(self) -> State:
        before = self.before
        return State(
            before.deck,
            before.goal,
            tuple(self.seats),
            self.pile,
            self.discards,
            before.first,
            self.turn,
            tuple(self.pending),
            before.round,
            None,
            tuple(self.outcomes),
        )


def end_round(state: State, scores: Scores | None = None) -> State:
    """Score the hands as they are, or add these scores, and deal again unless someone has won."""
    if scores is None:
        scores = tuple([_score_in_round(seat) for seat in state.seats])
    seats = [
        seat if seat.status == "left" else Seat(seat.total + (score or 0))
        for seat, score in zip(state.seats, scores, strict=True)
    ]
    state = state._replace(
        seats=tuple(seats),
        discards={card: copies - state.pile[card] for card, copies in state.deck.items()},
        round=state.round + 1,
        outcomes=(*state.outcomes, Outcome("round")),
        ending=state.seats,
        scores=scores,
    )
    return _find_winner(_deal_from(state, state.first + 1))


def _score_in_round(seat: Seat) -> int | None:
    return None if seat.status in NOT_DEALT_IN else round_score(seat.hand, seat.status)


def _find_winner(state: State) -> State:
    """Between rounds."""
    totals = [-1 if seat.status == "left" else seat.total for seat in state.seats]
    best = max(totals)
    if best < state.goal or totals.count(best) > 1:
        return state
    return state._replace(
        seats=_with_status(state.seats, "stayed"),
        pending=(),
        winner=totals.index(best),
        outcomes=(*state.outcomes, Outcome("win", totals.index(best))),
    )


def _with_status(seats: tuple[Seat, ...], status: Status) -> tuple[Seat, ...]:
    return tuple(seat if seat.status == "left" else Seat(seat.total, (), status) for seat in seats)
