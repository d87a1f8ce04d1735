"""The chances of a position and the calls that follow: exact where they can be, else modelled."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..._common.actions import FORCED_DRAWS, Effects
from ..._common.budget import Budget
from ..._common.limits import DEFAULT_MEMORY_LIMIT, TooLargeError
from ..._common.ties import is_tie
from ..._common.types import Progress, Utility
from ..._draw.advice import Advice
from ..._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ..._draw.checked import CheckedGame
from ..._draw.position import Position
from ..._draw.solving import advise_on
from .. import _moves
from .._hand import bust_chance
from .._round import _rules
from .._state import Seat, State, receivers
from .average import quick_call
from .certain import is_hopeless, standing, staying_loses, sure_call, wins
from .model import Model

# Any hand from one deck fits. A larger solve would keep a table waiting, so the model answers.
MAX_SOLVE_MEMORY = 128 * 2**20


def win_chances(state: State, memory_limit: int, progress: Progress | None) -> tuple[float, ...]:
    with Judge(memory_limit, progress) as judge:
        return judge.win_chances(state)


def advise(state: State, memory_limit: int, progress: Progress | None) -> Advice:
    with Judge(memory_limit, progress) as judge:
        return judge.advise(state)


def aim(state: State, memory_limit: int, progress: Progress | None) -> dict[int, float]:
    with Judge(memory_limit, progress) as judge:
        return judge.aim(state)


class Judge:
    """Answers one question, within its limits."""

    def __init__(self, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None):
        self._budget = Budget(memory_limit, progress)
        self._memory_limit = min(self._budget.memory, MAX_SOLVE_MEMORY)

    def __enter__(self) -> "Judge":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._budget.__exit__(error)

    def win_chances(self, state: State) -> tuple[float, ...]:
        seat, own = state.due, None
        if state.waiting is not None:
            receiver, own = next(iter(self.aim(state).items()))
            state = _moves.give(state, receiver)
        state, seats = _settled(state), range(len(state.seats))
        if state.winner is not None:
            return tuple([float(other == state.winner) for other in seats])
        model, is_on_the_line = Model(state), _is_on_the_line(state)
        if is_on_the_line and seat != state.due:
            seat, own = state.due, None
        elif own is None and not is_on_the_line and not state.seats[seat].hand:
            return _shares([model.chance(other) for other in seats], 1)
        # Each is taken to outplay the rest, so they give way to the one whose chance is advised.
        own = self._chance(model, seat) if own is None else own
        others = [other for other in seats if other != seat]
        weights = [model.chance(other) for other in others]
        if is_on_the_line or not any(weights):
            totals = [standing(state.seats[other]) for other in others]
            weights = list(self._after_last_round(state, totals))
        shares = _shares(weights, 1 - own)
        return (*shares[:seat], own, *shares[seat:])

    def advise(self, state: State) -> Advice:
        exact = self._exact_values(state, state.due)
        stay, draw = exact or _modelled_values(Model(state))
        if state.phase != "choose":
            draws = True
        elif not exact and (call := sure_call(state)) is not None:  # the model misses long odds
            draws = call
        elif is_tie(stay, draw):
            draws = self.draws_for_average(state)
        else:
            draws = draw > stay
        return Advice(draws, stay, draw, bust_chance(state.seats[state.due].hand, state.next_pile))

    def aim(self, state: State) -> dict[int, float]:
        assert state.waiting is not None
        chances = {}
        for seat in receivers(state.seats, state.waiting):
            after = _settled(_moves.give(state, seat))
            if after.winner is None:
                chances[seat] = self._chance(Model(after), state.due)
            else:
                chances[seat] = float(after.winner == state.due)
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def draws_for_average(self, state: State) -> bool:
        with suppress(TooLargeError):
            call = quick_call(state, self._memory_limit)
            return self._solve(state, state.due, None).draw if call is None else call
        return Model(state).draws_for_average(state.due)

    def _chance(self, model: Model, seat: int) -> float:
        state = model.state
        if _is_on_the_line(state) and seat not in model.playing:
            return self.win_chances(state)[seat]
        exact = self._exact_values(state, seat)
        if exact:
            return max(exact) if state.phase == "choose" else exact[1]
        is_choosing = seat == state.due and state.phase == "choose"
        return max(_modelled_values(model)) if is_choosing else model.chance(seat)

    def _exact_values(self, state: State, seat: int) -> tuple[float, float] | None:
        """The chances to win by staying and by drawing, where they can be had."""
        if is_hopeless(state, seat):
            return 0.0, 0.0
        if _is_on_the_line(state):
            with suppress(TooLargeError):
                advice = self._solve(state, seat, lambda score: self._result(state, seat, score))
                return float(advice.stop_value), float(advice.draw_value or 0)
        return None

    def _result(self, state: State, seat: int, score: int) -> float:
        """The chance to win with that score, when the rest are out and one has reached the goal."""
        totals = [standing(player) for player in state.seats]
        totals[seat] = state.seats[seat].total + score
        return self._after_last_round(state, totals)[seat]

    def _after_last_round(self, state: State, totals: list[int]) -> Sequence[float]:
        """The highest total wins, or if it is shared everyone plays on."""
        if totals.count(max(totals)) == 1:
            return [float(total == max(totals)) for total in totals]
        replay = _moves.start(state.deck, state.goal, len(totals))
        return self.win_chances(replay._replace(seats=tuple(map(Seat, totals))))

    def _solve(self, state: State, seat: int, utility: Utility | None) -> Advice:
        """The exact advice for the rest of this player's round, if no one else draws."""
        hand = state.seats[seat].hand
        cards = Counter(state.pile) + Counter(state.discards) + Counter(hand)
        is_alone = len(receivers(state.seats, FREEZE)) == 1
        position = Position(CheckedGame(cards, _rules(is_alone)), hand)
        pending = [owed for owed in state.pending if owed.seat == seat]
        waiting = [card for owed in pending for card in owed.waiting]
        forced = sum([owed.draws for owed in pending]) + FORCED_DRAWS * waiting.count(FLIP_THREE)
        position.effects = Effects(SECOND_CHANCE in hand, max(forced, not hand), FREEZE in waiting)
        report = self._budget.report
        return advise_on(position, state.discards, utility, None, False, self._memory_limit, report)


def _modelled_values(model: Model) -> tuple[float, float]:
    state, seat = model.state, model.state.due
    total, (stay, draw) = standing(state.seats[seat]), model.values(seat)
    return 1.0 if wins(state, seat, total) else 0.0 if staying_loses(state, seat) else stay, draw


def _settled(state: State) -> State:
    """With the turn passed to a player who is in, or the round scored if no one can draw."""
    playing = receivers(state.seats, FREEZE)
    if playing and any(state.next_pile.values()):
        turn = min(playing, key=lambda seat: (seat - state.turn) % len(state.seats))
        return state._replace(turn=turn)
    return state if state.winner is not None else _moves.end_round(state)


def _is_on_the_line(state: State) -> bool:
    """Whether just one player is in, and another has ended the round at the goal."""
    return len(receivers(state.seats, FREEZE)) == 1 and any(
        seat.status != "playing" and standing(seat) >= state.goal for seat in state.seats
    )


def _shares(weights: list[float], whole: float) -> tuple[float, ...]:
    total = sum(weights)
    return tuple([weight / total * whole for weight in weights])
