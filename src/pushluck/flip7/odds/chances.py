"""The chances of a position and the calls that follow: exact where they can be, else modelled.

`win_chances` is the one scale. The worth of staying, or of giving a card, is its value afterwards.
"""

from dataclasses import dataclass
from typing import NamedTuple

from ..._common.budget import Budget
from ..._common.ties import is_tie
from ..._draw.advice import Advice
from .. import _moves
from .._hand import bust_chance
from .._state import State, receivers
from .certain import is_hopeless, rivals_share_lead, standing, sure_call, sure_winner
from .endgame import endgame_values, is_endgame
from .later_rounds import chances_after_round
from .model import Model, has_small_pile

CLEAR_MARGIN = 0.05  # between two of the model's chances, which more work would not overturn
GROSS_ERROR = 0.08  # in the model's worth of staying
MEMORY_AHEAD = 2**25  # for an endgame one card ahead, of which there are many to solve


@dataclass(frozen=True)
class MatchAdvice(Advice):
    """`Advice` in chances to win the match. They are estimates unless `is_exact`."""

    is_exact: bool = False


class Aim(dict[int, float]):
    """The giver's chance to win for each seat that may get a card, best first."""

    is_exact = False


class _Values(NamedTuple):
    """The chances of whoever is due. They come from a model, from looking ahead, or are exact."""

    stay: float
    draw: float
    model: Model | None = None
    after_a_card: list[float] | None = None  # everyone's chances

    @property
    def is_exact(self) -> bool:
        return self.model is None and self.after_a_card is None


class Odds:
    """Answers a question within a budget. It `looks_ahead` one card where the model is rough."""

    def __init__(self, budget: Budget, *, looks_ahead: bool = True) -> None:
        self._budget, self._looks_ahead = budget, looks_ahead
        self.is_exact = True  # until an answer rests on the model

    def win_chances(self, state: State) -> list[float]:
        state = _moves.settled(state)
        winner = sure_winner(state)
        if winner is not None:
            return [float(seat == winner) for seat in range(len(state.seats))]
        if state.waiting is not None:
            return next(iter(self._after_each_give(state).values()))
        if state.is_table_clear and all(seat.status in ("playing", "left") for seat in state.seats):
            self.is_exact = False
            return chances_after_round(state, [seat.total for seat in state.seats])
        may_stay = state.can_stay(state.due)
        if may_stay and sure_call(state) is False:
            return self._if_staying(state)
        values = self.values(state)
        if not may_stay or _is_clear_draw(state, values):
            return _if_drawing(state, values)
        staying = self._if_staying(state)
        values = _checked(values, staying[state.due])
        return _if_drawing(state, values, staying[state.due]) if _draws(state, values) else staying

    def advise(self, state: State) -> MatchAdvice:
        due, values = state.due, self.values(state)
        stop = self._if_staying(state)[due]
        if not state.can_stay(due):
            call, draw = True, self._after_a_card(state)[due] if values.model else values.draw
        elif _is_clear_draw(state, values) and (draw := _if_drawing(state, values)[due]) >= stop:
            call = True
        else:
            values = _checked(values, stop)
            call, draw = _draws(state, values), _if_drawing(state, values, stop)[due]
        bust = bust_chance(state.seats[due].hand, state.next_pile)
        is_exact = values.is_exact and not rivals_share_lead(state)
        return MatchAdvice(call, stop, draw, bust, is_exact)

    def aim(self, state: State) -> Aim:
        after = self._after_each_give(state)
        aim = Aim({seat: chances[state.due] for seat, chances in after.items()})
        aim.is_exact = self.is_exact
        return aim

    def values(self, state: State) -> _Values:
        due = state.due
        if sure_winner(state) is not None:
            return _Values(0.0, 0.0)
        if is_endgame(state):
            exact = (0.0, 0.0) if is_hopeless(state, due) else endgame_values(state, self._budget)
            if exact is not None:
                self.is_exact &= not rivals_share_lead(state)
                return _Values(*exact)
        model, self.is_exact = Model(state), False
        if model.is_rough and self._looks_ahead:
            ahead = Odds(Budget(min(self._budget.memory, MEMORY_AHEAD)), looks_ahead=False)
            chances = ahead._after_a_card(state)
            return _Values(self._if_staying(state)[due], chances[due], None, chances)
        stay, draw = model.values(due)
        return _Values(min(max(stay, 0.0), 1.0), min(max(draw, 0.0), 1.0), model)

    def _if_staying(self, state: State) -> list[float]:
        return self.win_chances(_moves.stay(state, state.due))

    def _after_a_card(self, state: State) -> list[float]:
        """The mean of everyone's chances over the next card."""
        pile, sums = state.next_pile, [0.0] * len(state.seats)
        for card, copies in pile.items():
            if copies:
                chances = self.win_chances(_moves.flip(state, state.due, card))
                sums = [old + copies * new for old, new in zip(sums, chances, strict=True)]
        return [min(part / sum(pile.values()), 1.0) for part in sums]

    def _after_each_give(self, state: State) -> dict[int, list[float]]:
        """The chances for each seat that may get the waiting card, best for the giver first."""
        assert state.waiting is not None
        able = receivers(state.seats, state.waiting)
        after = {seat: self.win_chances(_moves.give(state, seat)) for seat in able}
        return dict(sorted(after.items(), key=lambda item: -item[1][state.due]))


def _model_alone() -> Odds:
    return Odds(Budget(memory_limit=1), looks_ahead=False)


def quick_call(state: State) -> bool:
    """The call of `advise` for one who has the choice, by the model alone where that is clear."""
    call = sure_call(state)
    if call is not None:
        return call
    values = _model_alone().values(state)
    is_rough = values.model is not None and values.model.is_rough
    margin = GROSS_ERROR if is_rough else CLEAR_MARGIN * is_endgame(state)
    if abs(values.draw - values.stay) < margin:
        return Odds(Budget()).advise(state).draw
    return _draws(state, values)


def quick_aim(state: State) -> int:
    """The first seat of `aim`, by the model alone where that is clear."""
    chances = _model_alone().aim(state)
    best, *others = chances
    margin = CLEAR_MARGIN * min(chances[best], 1 - chances[best])  # errors shrink toward 0 and 1
    is_close = any(chances[best] - chances[seat] < margin for seat in others)
    if is_close and (has_small_pile(state) or max(map(standing, state.seats)) >= state.goal):
        return next(iter(Odds(Budget()).aim(state)))
    return best


def _draws(state: State, values: _Values) -> bool:
    call = sure_call(state)
    if call is False or (call and not values.is_exact):  # the model misses long odds
        return call
    if is_tie(values.stay, values.draw):
        return (values.model or Model(state)).draws_for_points()
    return values.draw > values.stay


def _is_clear_draw(state: State, values: _Values) -> bool:
    """Whether a draw leads by so much that the worth of staying needs no second look."""
    if values.model is None:
        return values.draw - values.stay > CLEAR_MARGIN
    return values.draw - values.stay > values.model.doubt or sure_call(state) is True


def _checked(values: _Values, stop: float) -> _Values:
    """The model's errors in staying and in drawing mostly cancel, but not a gross one."""
    return values._replace(stay=stop) if abs(stop - values.stay) > GROSS_ERROR else values


def _if_drawing(state: State, values: _Values, stop: float | None = None) -> list[float]:
    """Everyone's chances if whoever is due draws. Theirs is kept on the called side of `stop`."""
    if values.after_a_card is not None:
        return values.after_a_card
    due, seats, model = state.due, range(len(state.seats)), values.model
    rivals = [seat for seat in seats if seat != due and state.seats[seat].status != "left"]
    own, weights = values.draw, [0.0] * len(seats)
    if model and len(rivals) > 1:
        weights = [max(model.values(seat)[1], 0.0) if seat in rivals else 0.0 for seat in seats]
        own = own / (own + sum(weights)) if any(weights) else own
    if model and stop is not None:
        half_way = min(max(stop + (values.draw - values.stay) / 2, 0.0), 1.0)
        own = max(own, half_way) if values.draw > values.stay else min(own, half_way)
        own = stop if is_tie(values.stay, values.draw) else own
    if not any(weights):  # the rest goes to whoever wins if this player does not
        totals = [standing(state.seats[seat]) if seat != due else -1 for seat in seats]
        weights = chances_after_round(state, totals)
        weights[due] = 0.0
    whole = sum(weights)
    return [own if seat == due else weights[seat] / whole * (1 - own) for seat in seats]
