"""The forward sum for plain decks; the twin of `_compiled/forward.pyx`."""

from __future__ import annotations

from ..._common.budget import Budget
from . import PATIENCE, frees_on_failure, rows
from .walk import estimate_walk, walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from ..._common.types import Number
    from ..plain_game import PlainGame

SMALL_DECK = 16  # up to here the walk takes milliseconds at worst, so it needs no plan
WALK_BYTES = 200_000  # for each number, at most


@frees_on_failure
def expected_gain(game: PlainGame, budget: Budget) -> Number:
    """What optimal play adds, on average, to the score of a live starting hand."""
    if game.cards == len(game.numbers):  # single cards cannot bust
        return _ratio(game, game.worth, 1)
    visits, seconds = 1.0, 0.0
    if len(game.numbers) > SMALL_DECK:
        visits, seconds = estimate_walk(game.numbers, game.score, game.busts)
        fits = WALK_BYTES * len(game.numbers) <= budget.memory
        can_walk = fits and seconds <= budget.seconds * PATIENCE
        plan, needs = rows.choose(game, 0, budget, rival=seconds if can_walk else float("inf"))
        if plan is not None:
            return _ratio(game, *rows.total_gain(plan, budget))
        if not can_walk:
            _refuse(game, budget, needs or (0, seconds))
    gain = walk(game.numbers, game.score, game.busts, lambda done: budget.report(done / visits))
    return _ratio(game, *gain)


@frees_on_failure
def endings(game: PlainGame, stay_at: int, budget: Budget) -> tuple[dict[int, Number], Number]:
    """The chance of stopping on each score, and of a bust, from a live starting hand."""
    plan, needs = rows.choose(game, stay_at, budget, for_endings=True)
    if plan is None:
        _refuse(game, budget, needs or (0, float("inf")))
    stops, orders = rows.endings(plan, budget)
    chances = {}
    for score, ways in stops.items():
        budget.report(1.0)
        chances[score] = _ratio(game, ways, orders)
    return chances, _ratio(game, orders - sum(stops.values()), orders)


def _refuse(game: PlainGame, budget: Budget, needs: tuple[float, float]) -> NoReturn:
    budget.refuse(needs[0] or rows.ROUGH_CELL_BYTES * game.rough_states(), needs[1] / PATIENCE)


def _ratio(game: PlainGame, numerator: int, denominator: int) -> Number:
    if not game.exact:
        return numerator / denominator
    from fractions import Fraction

    return Fraction(numerator, denominator)
