"""The forward sum for plain decks; the twin of `compiled/forward.pxi`."""

from __future__ import annotations

from math import inf

from ..._common.budget import Budget
from . import PATIENCE, frees_on_failure, rows
from .walk import estimate_walk, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from ..._common.types import Number
    from ..plain_game import PlainGame

SMALL_DECK = 16  # up to here the walk takes milliseconds at worst, so it needs no plan
WALK_BYTES = 200_000  # for each number, at most: half a block set aside, at 400 bytes a hand


def expected_gain(game: PlainGame, budget: Budget) -> Number:
    """What optimal play adds, on average, to the score of a live starting hand."""
    if not game.is_all_singles:
        return _ratio(game, *_forward_sum(game, budget, of_busts=False))
    if game.room is None:
        return _ratio(game, game.worth, 1)
    # Nothing busts, so play goes on to the cap. Of n numbers, each is among the first `room` with
    # chance room / n, and an extra comes before the last of those with chance room / (n + 1).
    n = len(game.numbers)
    return _ratio(game, game.room * (game.worth * (n + 1) - sum(game.extras)), n * (n + 1))


def bust_chance(game: PlainGame, budget: Budget) -> Number:
    """The chance that optimal play from a live starting hand ends in a bust."""
    if game.is_all_singles:
        return _ratio(game, 0, 1)
    return _ratio(game, *_forward_sum(game, budget, of_busts=True))


@frees_on_failure
def _forward_sum(game: PlainGame, budget: Budget, *, of_busts: bool) -> tuple[int, int]:
    kinds, seconds, allowed = game.kinds, inf, budget.seconds * PATIENCE
    if len(kinds) > SMALL_DECK:
        seconds = estimate_walk(game)
        can_walk = WALK_BYTES * len(kinds) <= budget.memory and seconds <= allowed
        plan, needs = rows.choose(game, 0, budget, rival=seconds if can_walk else inf)
        if plan is not None:
            return rows.sum_rows(plan, budget, of_busts)
        if not can_walk:
            _refuse(game, budget, needs or (0, seconds))

    def report(done: float) -> None:
        if done > allowed:  # the estimate was too low
            budget.refuse(0, inf)
        budget.report(done / seconds)

    return walk(kinds, game.score, game.busts, report, len(game.extras), game.room, of_busts)


@frees_on_failure
def endings(
    game: PlainGame, stay_at: int, budget: Budget
) -> tuple[dict[int, Number], Number, Number]:
    """From a live starting hand: the chance of each final score, of a bust and of a full hand."""
    plan, needs = rows.choose(game, stay_at, budget, for_endings=True)
    if plan is None:
        _refuse(game, budget, needs or (0, inf))
    stops, full, orders = rows.endings(plan, budget)
    chances = {}
    for score, ways in stops.items():
        budget.report(1.0)
        chances[score] = _ratio(game, ways, orders)
    return chances, _ratio(game, orders - sum(stops.values()), orders), _ratio(game, full, orders)


def _refuse(game: PlainGame, budget: Budget, needs: tuple[float, float]) -> NoReturn:
    budget.refuse(needs[0] or rows.ROUGH_CELL_BYTES * game.rough_states(), needs[1] / PATIENCE)


def _ratio(game: PlainGame, numerator: int, denominator: int) -> Number:
    if not game.exact:
        return numerator / denominator
    from fractions import Fraction

    return Fraction(numerator, denominator)
