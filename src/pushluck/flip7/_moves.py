"""The rules of a match, as pure moves from one State to the next. A move must be legal."""

from .._common.actions import FORCED_DRAWS
from .._common.types import Card
from .._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ._hand import ATTACKS, is_full, score_of, without
from ._state import Counts, Duty, Outcome, Seat, State, receivers


def start(deck: Counts, goal: int, players: int, first: int = 0) -> State:
    seats, discards = (Seat(0),) * players, dict.fromkeys(deck, 0)
    return State(deck, goal, seats, deck, discards, first, first, _deal(players, first))


def flip(state: State, seat: int, card: Card) -> State:
    """A card of `state.next_pile` comes to a player who is still in."""
    move = _Move(state)
    move.draw(seat, card)
    return move.settle()


def stay(state: State, seat: int) -> State:
    move = _Move(state)
    move.take_turn(seat)
    move.put_out(seat)
    return move.settle()


def give(state: State, seat: int) -> State:
    """The waiting card goes to one of its `receivers`."""
    move = _Move(state)
    move.give(seat)
    return move.settle()


def set_total(state: State, seat: int, total: int) -> State:
    seats = list(state.seats)
    seats[seat] = seats[seat]._replace(total=total)
    return state._replace(seats=tuple(seats), outcomes=(), ending=())


def _deal(players: int, first: int) -> tuple[Duty, ...]:
    return tuple([Duty((first + step) % players, 1, (), True) for step in range(players)])


class _Move:
    """The working copy of a state, during one move."""

    __slots__ = ("before", "discards", "duties", "outcomes", "pile", "seats", "turn")

    def __init__(self, state: State) -> None:
        self.before = state
        self.seats, self.duties = list(state.seats), list(state.duties)
        self.pile, self.discards, self.turn = state.pile, state.discards, state.turn
        self.outcomes: list[Outcome] = []

    def take_turn(self, seat: int) -> None:
        """Play goes on from whoever moved, unless that was amid a deal or a flip-three."""
        if not self.duties:
            self.turn = (seat + 1) % len(self.seats)

    def put_out(self, seat: int) -> None:
        total, hand, _ = self.seats[seat]
        self.seats[seat] = Seat(total, hand, "stayed")

    def draw(self, seat: int, card: Card) -> None:
        if not self.pile[card]:  # the move is legal, so the whole pile is empty
            self.pile, self.discards = self.discards, self.pile
            self.outcomes.append(Outcome("reshuffle"))
        self.pile = {**self.pile, card: self.pile[card] - 1}
        self.take_turn(seat)
        _, draws, waiting, is_deal = self._pop_duty(seat)
        is_attack = card in ATTACKS
        if is_attack:
            waiting += (card,)
        if draws > 1 or waiting:
            self.duties.insert(0, Duty(seat, draws - 1, waiting, is_deal))
        if not is_attack:
            self._hold(seat, card)
        elif draws > 1:
            self.outcomes.append(Outcome("waits", seat, card))

    def _pop_duty(self, seat: int) -> Duty:
        """The duty that a draw counts towards. A free draw is one of a single card."""
        for place, duty in enumerate(self.duties):
            if duty.seat == seat and duty.draws:
                return self.duties.pop(place)
        return Duty(seat, 1)

    def _hold(self, seat: int, card: Card) -> None:
        total, hand, _ = self.seats[seat]
        if card == SECOND_CHANCE and card in hand:
            self.duties.insert(0, Duty(seat, 0, (card,)))
        elif card not in hand or not isinstance(card, int):
            hand += (card,)
            self.seats[seat] = Seat(total, hand)
            if is_full(hand):
                self.outcomes.append(Outcome("flip7", seat))
                self._stop_everyone()
        elif SECOND_CHANCE in hand:
            self.seats[seat] = Seat(total, without(hand, SECOND_CHANCE))
            self._discard(card)
            self._discard(SECOND_CHANCE)
            self.outcomes.append(Outcome("saved", seat, card))
        else:
            self.seats[seat] = Seat(total, (*hand, card), "bust")
            self.duties = [duty for duty in self.duties if duty.seat != seat]
            self.outcomes.append(Outcome("bust", seat, card))

    def give(self, seat: int | None) -> None:
        """Play the first waiting card. None is for a card that no one can take."""
        giver, _, waiting, _ = self.duties.pop(0)
        card = waiting[0]
        if waiting[1:]:
            self.duties.insert(0, Duty(giver, 0, waiting[1:]))
        self.outcomes.append(Outcome("discarded" if seat is None else "given", seat, card))
        if seat is None:
            self._discard(card)
        elif card == FREEZE:
            self.put_out(seat)
        elif card == FLIP_THREE:
            self.duties.insert(0, Duty(seat, FORCED_DRAWS))
        else:
            self._hold(seat, card)

    def _discard(self, card: Card) -> None:
        self.discards = {**self.discards, card: self.discards[card] + 1}

    def _stop_everyone(self) -> None:
        self.duties = []
        for seat in receivers(self.seats, FREEZE):
            self.put_out(seat)

    def settle(self) -> State:
        """Do all that needs no card and no choice."""
        seats, duties = self.seats, self.duties
        while duties:
            seat, draws, waiting, _ = duties[0]
            if not draws:
                able = receivers(seats, waiting[0])
                if len(able) > 1:
                    return self._state()
                self.give(able[0] if able else None)
            elif seats[seat].status == "playing":
                break
            else:  # frozen before those draws
                duties[:1] = [Duty(seat, 0, waiting)] if waiting else []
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
            tuple(self.duties),
            before.rounds,
            None,
            tuple(self.outcomes),
        )


def end_round(state: State) -> State:
    """Score the hands as they are, and deal again unless someone has won."""
    scores = tuple([0 if seat.status == "bust" else score_of(seat.hand) for seat in state.seats])
    totals = [seat.total + score for seat, score in zip(state.seats, scores, strict=True)]
    best, first = max(totals), (state.first + 1) % len(totals)
    state = state._replace(
        seats=tuple([Seat(total) for total in totals]),
        discards={card: copies - state.pile[card] for card, copies in state.deck.items()},
        first=first,
        turn=first,
        duties=_deal(len(totals), first),
        rounds=(*state.rounds, scores),
        outcomes=(*state.outcomes, Outcome("round")),
        ending=state.seats,
    )
    if best < state.goal or totals.count(best) > 1:
        return state
    return state._replace(
        seats=tuple([Seat(total, (), "stayed") for total in totals]),
        duties=(),
        winner=totals.index(best),
        outcomes=(*state.outcomes, Outcome("win", totals.index(best))),
    )
