"""The chances of a position and the calls that follow: exact where they can be, else modelled."""

from collections import Counter
from math import isclose

from .._common.checks import read_memory_limit
from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._common.progress import Ticker
from .._common.types import Progress, Utility
from .._draw import solving
from .._draw.cards import FLIP_THREE, SECOND_CHANCE
from .._draw.strategy import Advice
from .._draw.ties import ROUNDING
from . import _moves
from ._hand import bust_chance, numbers_in, score_of
from ._model import FULL_HAND, Model
from ._round import _rules
from ._state import Seat, State, receivers


def win_chances(
    state: State, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
) -> tuple[float, ...]:
    judge = Judge(memory_limit, progress)
    chances = judge.win_chances(state)
    judge.ticker.finish()
    return chances


def advise(
    state: State, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
) -> Advice:
    judge = Judge(memory_limit, progress)
    advice = judge.advise(state)
    judge.ticker.finish()
    return advice


def aim(
    state: State, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
) -> dict[int, float]:
    judge = Judge(memory_limit, progress)
    chances = judge.aim(state)
    judge.ticker.finish()
    return chances


class Judge:
    """Answers one question, within its limits."""

    def __init__(
        self, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
    ) -> None:
        self.memory_limit, self.ticker = read_memory_limit(memory_limit), Ticker(progress)

    def win_chances(self, state: State) -> tuple[float, ...]:
        state, seats = _settled(state), range(len(state.seats))
        if state.winner is not None:
            return tuple([float(seat == state.winner) for seat in seats])
        if state.waiting is not None and receivers(state.seats, state.waiting):
            return self.win_chances(_moves.give(state, next(iter(self.aim(state)))))
        model = Model(state)
        chances = [max(model.chance(seat), 0.0) for seat in seats]
        if not state.seats[state.due].hand and not _is_on_the_line(state):
            return _shares(chances, 1.0)
        # Each player was taken to outplay the rest, so the others give way to agree with `advise`.
        own = self._chance(state, state.due, model)
        others = [seat for seat in seats if seat != state.due]
        chances[max(others, key=lambda seat: _standing(state.seats[seat]))] += 1e-300
        shares = _shares([chances[seat] for seat in others], 1 - own)
        return (*shares[: state.due], own, *shares[state.due :])

    def advise(self, state: State) -> Advice:
        seat = state.seats[state.due]
        stay, draw = self._values(state, state.due, Model(state))
        if state.phase != "choose":
            draws = True
        elif not isclose(stay, draw, rel_tol=ROUNDING):
            draws = draw > stay
        elif _is_on_the_line(state):
            draws = self.draws_for_average(state)
        else:  # the model misses the longest odds
            sure = sure_call(state)
            draws = self.draws_for_average(state) if sure is None else sure
        return Advice(draws, stay, draw, bust_chance(seat.hand, state.next_pile))

    def aim(self, state: State) -> dict[int, float]:
        assert state.waiting is not None
        chances = {}
        for seat in receivers(state.seats, state.waiting):
            after = _settled(_moves.give(state, seat))
            if after.winner is None:
                chances[seat] = self._chance(after, state.due, Model(after))
            else:
                chances[seat] = float(after.winner == state.due)
        return dict(sorted(chances.items(), key=lambda item: -round(item[1], 12)))

    def draws_for_average(self, state: State) -> bool:
        gain, loss = next_card_stakes(state)
        return gain > loss or self._solve(state, state.due, None).draw

    def _chance(self, state: State, seat: int, model: Model) -> float:
        if _is_on_the_line(state) and model.playing == [seat]:
            stay, draw = self._values(state, seat, model)
            return max(stay, draw) if state.phase == "choose" else draw
        return _within_bounds(model.chance(seat))

    def _values(self, state: State, seat: int, model: Model) -> tuple[float, float]:
        """The chances to win by staying and by drawing."""
        if _is_on_the_line(state):
            advice = self._solve(state, seat, lambda score: self._result(state, seat, score))
            return float(advice.stop_value), float(advice.draw_value or 0)
        stay, draw = map(_within_bounds, model.values(seat))
        standing = _standing(state.seats[seat])
        return float(_wins(state, standing) or (not _loses(state, standing) and stay)), draw

    def _result(self, state: State, seat: int, score: int) -> float:
        """The chance to win with that score, when the rest are out and one has reached the goal."""
        totals = [_standing(player) for player in state.seats]
        totals[seat] = state.seats[seat].total + score
        if totals[seat] < max(totals) or totals.count(totals[seat]) == 1:
            return float(totals[seat] == max(totals))
        seats = tuple([Seat(total, (), "stayed") for total in totals])
        return self.win_chances(state._replace(seats=seats))[seat]

    def _solve(self, state: State, seat: int, utility: Utility | None) -> Advice:
        """The exact advice for the rest of this player's round, if no one else draws."""
        hand = state.seats[seat].hand
        return solving.advise(
            Counter(state.pile) + Counter(state.discards) + Counter(hand),
            hand,
            seen=state.discards,
            rules=_rules(_is_alone(state)),
            utility=utility,
            memory_limit=self.memory_limit,
            progress=self.ticker.report,
        )


def sure_call(state: State) -> bool | None:
    """Stay on a won match, and draw on a lost one that cards could still save. Otherwise None."""
    seat = state.seats[state.due]
    if _wins(state, _standing(seat)) and not _wins(state, seat.total):
        return False
    if _loses(state, _standing(seat)) and not _loses(state, _ceiling(state, seat)):
        return True
    return None


def next_card_stakes(state: State) -> tuple[float, float]:
    """At least what one more card gains in points, and at most what it loses, over all cards."""
    hand, pile = state.seats[state.due].hand, state.next_pile
    numbers = numbers_in(hand)
    gain = sum([card * n for card, n in pile.items() if type(card) is int and card not in numbers])
    busts = 0 if SECOND_CHANCE in hand else sum([pile[card] for card in numbers])
    return gain, (busts + pile.get(FLIP_THREE, 0) * _is_alone(state)) * score_of(hand)


def _settled(state: State) -> State:
    """With the round scored, if no one can draw."""
    can_draw = any(seat.status == "playing" for seat in state.seats) and any(
        state.next_pile.values()
    )
    if can_draw or state.winner is not None:
        return state
    return _moves.end_round(state)


def _is_alone(state: State) -> bool:
    return sum([seat.status == "playing" for seat in state.seats]) == 1


def _is_on_the_line(state: State) -> bool:
    """Whether one player is in, free of a flip-three, and another has ended at the goal."""
    return (
        _is_alone(state)
        and all(duty.is_deal and duty.draws for duty in state.duties)
        and any(seat.status != "playing" and _standing(seat) >= state.goal for seat in state.seats)
    )


def _standing(seat: Seat) -> int:
    return seat.total + (0 if seat.status == "bust" else score_of(seat.hand))


def _ceiling(state: State, seat: Seat) -> int:
    """No cards that are left can take the player past this total in this round."""
    if seat.status != "playing":
        return _standing(seat)
    left = Counter(state.pile) + Counter(state.discards)
    held = numbers_in(seat.hand)
    numbers = sorted([card for card in numbers_in(tuple(left)) if card not in held], reverse=True)
    others = [card for card in left.elements() if isinstance(card, str) and card != "x0"]
    return seat.total + score_of((*seat.hand, *numbers[: FULL_HAND - len(held)], *others))


def _rivals(state: State) -> tuple[Seat, ...]:
    return state.seats[: state.due] + state.seats[state.due + 1 :]


def _wins(state: State, total: int) -> bool:
    """Whether ending the round on this total is sure to win."""
    return total >= state.goal and all(total > _ceiling(state, seat) for seat in _rivals(state))


def _loses(state: State, total: int) -> bool:
    floors = [
        seat.total if seat.status == "playing" else _standing(seat) for seat in _rivals(state)
    ]
    return max(floors) >= max(state.goal, total + 1)


def _within_bounds(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


def _shares(weights: list[float], whole: float) -> tuple[float, ...]:
    total = sum(weights)
    return tuple([weight / total * whole for weight in weights])
