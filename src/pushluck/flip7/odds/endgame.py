"""The exact chances of the last player in, once a rival has ended the round at the goal."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, prod
from typing import NamedTuple

from ..._common.budget import Budget
from ..._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ..._engines import backend
from .. import _moves
from .._hand import ATTACKS, FULL_HAND, Hand, modifier_terms, numbers_in, score_of
from .._round import RULES
from .._state import Counts, Pending, Seat, State, receivers
from .certain import rivals_of, standing
from .later_rounds import chances_after_round

# Sizes are counted and never timed, so that every backend solves the same endgames.
MAX_POSITIONS = 5_000_000
ROW_COST = 30  # the positions that a row of the engine counts as, beside its lanes
BYTES_A_POSITION = 32  # in pure Python, which needs the most
MAX_LANES = 200
MAX_DRAWS = 100  # of cards that are no numbers, as each is a level of recursion
_PLAIN_CARD = "+1"  # to the referee, stands for any card that is no attack and no bust


class _TooLarge(Exception):
    """The model must answer."""


class _Lane(NamedTuple):
    """What the attack cards have brought about, and those left. The player has seat 0."""

    pending: tuple[Pending, ...]
    freezes: int
    flip_threes: int

    @property
    def may_stay(self) -> bool:
        return all(owed.is_deal for owed in self.pending)


class _Lanes(NamedTuple):
    """The lanes that play can reach."""

    places: dict[_Lane, int]
    table: list[Sequence[int]]  # as the engine takes them
    last_pendings: list[tuple[Pending, ...]]  # what may be pending when the pile runs out


def is_endgame(state: State) -> bool:
    return len(receivers(state.seats, FREEZE)) == 1 and any(
        seat.status not in ("playing", "left") and standing(seat) >= state.goal
        for seat in state.seats
    )


def endgame_values(state: State, budget: Budget) -> tuple[float, float] | None:
    """The chances to win by staying and by drawing, or None if that is too large to solve."""
    endgame, hand = _Endgame(state, budget), state.seats[state.due].hand
    pending = [owed._replace(seat=int(owed.seat != state.due)) for owed in state.pending]
    pending[:1] = [pending[0]._replace(is_deal=False) if pending else Pending(0, 1)]
    try:
        (draw,) = endgame.solve(hand, state.pile, state.discards, [tuple(pending)])
    except _TooLarge:
        return None
    return endgame.chance_at(score_of(hand)), draw


class _Endgame:
    def __init__(self, state: State, budget: Budget) -> None:
        self._state, self._budget = state, budget
        self._totals = [standing(seat) for seat in state.seats]
        best = max(map(standing, rivals_of(state, state.due)))
        self._winning = best + 1 - state.seats[state.due].total  # the score that is enough
        self._limit = min(MAX_POSITIONS, budget.memory // BYTES_A_POSITION)
        self._positions = 0

    def chance_at(self, score: int) -> float:
        seat = self._state.due
        self._totals[seat] = self._state.seats[seat].total + score
        return chances_after_round(self._state, self._totals)[seat]

    def solve(
        self, hand: Hand, pile: Counts, discards: Counts, pendings: list[tuple[Pending, ...]]
    ) -> list[float]:
        """The chance to win with each of `pendings`. The pile or the discards have a card."""
        if not any(pile.values()):
            pile, discards = discards, pile
        starts = [_Lane(p, pile.get(FREEZE, 0), pile.get(FLIP_THREE, 0)) for p in pendings]
        places, table, last_pendings = _lanes_from(tuple(starts))
        held = numbers_in(hand)
        numbers = [(card, pile[card]) for card in numbers_in(tuple(pile)) if card not in held]
        numbers = [(card, copies) for card, copies in numbers if copies]
        modifiers = [(*modifier_terms(card), n) for card, n in _modifiers_in(pile).items()]
        self._check_size(len(numbers), FULL_HAND - len(held), pile, len(table))

        @cache
        def reshuffled(is_protected: bool) -> list[float]:
            found = self._after_pile(hand, pile, discards, is_protected, last_pendings)
            return [0.0, *(found.get(lane.pending, 0.0) for lane in places)]

        def count_rows(rows: int) -> None:
            self._positions += rows * (len(table) + ROW_COST)
            if self._positions > self._limit:
                raise _TooLarge
            self._budget.report(self._positions / self._limit)

        bonus = RULES.bonus[FULL_HAND]
        chase = backend.engine("match.endgame").Chase(
            numbers, modifiers, table, bonus, self._winning, self.chance_at, reshuffled, count_rows
        )
        terms = [modifier_terms(card) for card in hand if isinstance(card, str)]
        row = chase.solve(
            sum(held),
            min(prod([times for _, times in terms]), 2**60),
            sum([added for added, _ in terms]),
            FULL_HAND - len(held),
            SECOND_CHANCE in hand,
            sum([pile[card] for card in held]),
            pile.get(SECOND_CHANCE, 0),
        )
        return [row[places[lane]] for lane in starts]

    def _after_pile(
        self,
        hand: Hand,
        pile: Counts,
        discards: Counts,
        is_protected: bool,
        pendings: list[tuple[Pending, ...]],
    ) -> dict[tuple[Pending, ...], float]:
        """Each card of the pile is now in the hand or the discards, or was a played attack."""
        drawn = [card for card, n in pile.items() if card not in ATTACKS for _ in range(n)]
        cards, discards = [], discards.copy()
        for card in (*hand, *drawn):
            is_spent = card == SECOND_CHANCE and not is_protected
            if is_spent or (card in cards and (card == SECOND_CHANCE or isinstance(card, int))):
                discards[card] += 1
            else:
                cards.append(card)
        left = [card for card, copies in discards.items() if copies]
        # Second chances and duplicates could go round for ever, but no one gains by drawing them.
        can_gain = any(
            card != SECOND_CHANCE and card not in numbers_in(tuple(cards)) for card in left
        )
        drawing = [p for p in pendings if left and (can_gain or not _Lane(p, 0, 0).may_stay)]
        found = dict.fromkeys(pendings, self.chance_at(score_of(tuple(cards))))
        if drawing:
            values = self.solve(tuple(cards), discards, dict.fromkeys(pile, 0), drawing)
            found.update(zip(drawing, values, strict=True))
        return found

    def _check_size(self, numbers: int, room: int, pile: Counts, lanes: int) -> None:
        """Refuse at once what is sure to be too large, by a count of some of its positions."""
        modifiers, second_chances = sum(_modifiers_in(pile).values()), pile.get(SECOND_CHANCE, 0)
        hands = sum([comb(numbers, more) for more in range(room)]) * (modifiers + 1)
        positions = self._positions + hands * comb(second_chances + 2, 2) * (lanes + ROW_COST)
        if positions > self._limit or modifiers + 2 * second_chances > MAX_DRAWS:
            raise _TooLarge


def _modifiers_in(pile: Counts) -> dict[str, int]:
    actions = (SECOND_CHANCE, *ATTACKS)
    return {c: n for c, n in pile.items() if n and isinstance(c, str) and c not in actions}


@lru_cache(maxsize=128)
def _lanes_from(starts: tuple[_Lane, ...]) -> _Lanes:
    moves: dict[_Lane, list[_Lane | None]] = {}
    waiting = list(starts)
    while waiting:
        lane = waiting.pop()
        if lane not in moves:
            moves[lane] = [_after(lane, card) for card in (_PLAIN_CARD, FREEZE, FLIP_THREE)]
            waiting += filter(None, moves[lane])
        if len(moves) > MAX_LANES:
            raise _TooLarge
    order = sorted(moves, key=lambda lane: lane.freezes + lane.flip_threes)
    places = {lane: place for place, lane in enumerate(order, 1)}
    table: list[Sequence[int]] = [(0,) * 6]
    for lane in order:
        card, freeze, three = (places[after] if after else 0 for after in moves[lane])
        table.append((lane.may_stay, card, lane.freezes, freeze, lane.flip_threes, three))
    reached = {after for afters in moves.values() for after in afters}
    last = [lane for lane in order if lane in reached and not lane.freezes + lane.flip_threes]
    return _Lanes(places, table, [lane.pending for lane in last])


def _after(lane: _Lane, card: str) -> _Lane | None:
    """The referee's own move. None if it ends the round, or no such card is left."""
    pile: Counts = {_PLAIN_CARD: 2, FREEZE: lane.freezes, FLIP_THREE: lane.flip_threes}
    if not pile[card]:
        return None
    seats = Seat(0), Seat(0, (), "stayed")
    state = State(pile, 1, seats, pile, dict.fromkeys(pile, 0), 0, 0, lane.pending)
    after = _moves.flip(state, 0, card)
    if after.round:
        return None
    return _Lane(_until_frozen(after.pending), after.pile[FREEZE], after.pile[FLIP_THREE])


def _until_frozen(pending: tuple[Pending, ...]) -> tuple[Pending, ...]:
    """Nothing after a waiting freeze is ever played, so lanes that differ only there are one."""
    for place, owed in enumerate(pending):
        if FREEZE in owed.waiting:
            waiting = owed.waiting[: owed.waiting.index(FREEZE) + 1]
            return (*pending[:place], owed._replace(waiting=waiting))
    return pending
