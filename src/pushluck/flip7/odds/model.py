"""The model of a round in play. docs/internals/match-model.md describes it."""

from itertools import chain, cycle, islice
from math import inf
from typing import TYPE_CHECKING

from ..._common.actions import FLIP_THREE, FORCED_DRAWS, FREEZE
from ..._common.ties import beats
from .._state import State
from .certain import cards_left, standing
from .encoding import MAX_GAIN, attack_rates, encoded
from .later_rounds import strength_terms

if TYPE_CHECKING:
    from ..._engines.python.match import model

# None of these is fitted: each trades time for detail. Distances are in units.
USUAL_GAIN = 40  # a hand is followed this far, or this far past the lead near the goal
NEAR_GOAL = 55  # from this distance, players watch each other's hands
CONTENDER = 0.04  # the least chance to win that is worth watching
SMALL_PILE = 12  # with fewer cards, who draws which of them starts to matter
# Near the goal, a pile below this size is worth looking ahead in, for so many players who are in.
ROUGH_PILES = {1: SMALL_PILE, 2: SMALL_PILE, 3: 7, 4: 5}
# The most by which the model's worth of staying is likely to differ from the chance afterwards.
DOUBT, DOUBT_NEAR_GOAL = 0.01, 0.15


class Model:
    """The chances if whoever is due draws. Someone is still in, and a card is left."""

    def __init__(self, state: State) -> None:
        self._state, deck = state, encoded(state.deck)
        totals = {
            at: standing(seat) for at, seat in enumerate(state.seats) if seat.status != "left"
        }
        self._owed = owed = _draws_owed(state)
        goal = _goal_to_pass(state, [total for seat, total in totals.items() if seat not in owed])
        lead = (max(totals.values()) - goal) // deck.unit
        self._is_near = is_near = lead >= -NEAR_GOAL
        pile, discards = deck.pile(state.pile), deck.pile(state.discards)
        if not any(pile):
            pile, discards = discards, pile
        is_small = sum(pile) < SMALL_PILE
        self.is_rough = is_near and sum(pile) < ROUGH_PILES.get(len(owed), 0)
        self.doubt = 1.0 if is_small else DOUBT_NEAR_GOAL if is_near else DOUBT
        draws_left = _draws_left(state, owed, sum(pile) if any(discards) else inf)
        self._players: dict[int, model.Player] = {}
        for place, total in totals.items():
            total = (total - goal) // deck.unit
            if place not in owed:
                self._players[place] = deck.engine.Player(deck.finished_hand, total, total, 0)
                continue
            seat, most = state.seats[place], min(USUAL_GAIN + (lead - total) * is_near, MAX_GAIN)
            hand = deck.hand(seat.hand, pile, discards, draws_left[place], most)
            bust_total = (seat.total - goal) // deck.unit
            self._players[place] = deck.engine.Player(hand, total, bust_total, owed[place])
        rates = attack_rates(state.next_pile if draws_left[state.due] > 2 else cards_left(state))
        self._round: model.Round = deck.engine.Round(
            list(self._players.values()), *rates, *strength_terms(deck, len(totals))
        )
        if is_near:
            self._round.adapt()

    def values(self, seat: int) -> tuple[float, float]:
        """The chances to win by staying now, and by playing on."""
        me, owed, state = self._players[seat], self._owed.get(seat, 0), self._state
        if owed == 1 and len(self._owed) == 1:
            return self._values_alone(me)
        rival = self._threat_to(seat) if self._is_near and seat in self._owed else None
        if rival is None:
            return self._round.values(me, owed)
        turn = state.turn if state.pending else state.turn + 1
        i_start = (seat - turn) % len(state.seats) < (rival - turn) % len(state.seats)
        return self._round.duel(me, self._players[rival], i_start)

    def draws_for_points(self) -> bool:
        stay, draw = self._round.point_values(self._players[self._state.due])
        return beats(draw, stay)

    def _values_alone(self, me: "model.Player") -> tuple[float, float]:
        """The engine passes an attack that is drawn now to a rival. The last one in keeps it."""
        pile = self._state.next_pile
        stay, draw = self._round.values(me, 1)
        _, three = self._round.values(me, FORCED_DRAWS)
        passed_on = max(stay, draw)
        change = pile.get(FREEZE, 0) * (stay - passed_on)
        change += pile.get(FLIP_THREE, 0) * (three - passed_on)
        return stay, draw + change / sum(pile.values())

    def _threat_to(self, seat: int) -> int | None:
        """The rival whose hand this player must watch, if any."""
        chances = {other: self._players[other].chance for other in self._owed}
        if chances.pop(seat) < CONTENDER or max(chances.values(), default=0) < CONTENDER:
            return None
        return max(chances, key=chances.__getitem__)


def has_small_pile(state: State) -> bool:
    return sum(state.next_pile.values()) < SMALL_PILE


def _goal_to_pass(state: State, finished: list[int]) -> int:
    """A shared lead wins nothing, so only a total that passes it can end the match."""
    best = max(finished, default=0)
    return best + 1 if best >= state.goal and finished.count(best) > 1 else state.goal


def _draws_owed(state: State) -> dict[int, int]:
    """For each player who is in, the draws that come before their next choice."""
    seats = enumerate(state.seats)
    owed = {place: int(not seat.hand) for place, seat in seats if seat.status == "playing"}
    owed[state.due] = 1
    for seat in {pending.seat for pending in state.pending} & owed.keys():
        owed[seat] = sum([pending.draws for pending in state.pending if pending.seat == seat])
    return owed


def _draws_left(state: State, owed: dict[int, int], cards: float) -> dict[int, float]:
    """How many cards each player would get before a reshuffle, if all drew in turn."""
    if cards >= SMALL_PILE * len(owed):
        return dict.fromkeys(owed, inf)
    left = dict.fromkeys(owed, 0.0)
    forced = [p.seat for p in state.pending if p.seat in owed for _ in range(p.draws)]
    in_turn = sorted(owed, key=lambda seat: (seat - state.turn) % len(state.seats))
    for seat in islice(chain(forced, cycle(in_turn)), int(cards)):
        left[seat] += 1
    return left
