"""The chance of each way that a game can end, by the cheaper of the walk and the rows."""

from __future__ import annotations

from ...objective import STAY_AT
from .. import frees_on_failure
from .choose import choose_method, timed
from .deck import Deck
from .rows import row_endings
from .walk import walk_endings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...._common.budget import Budget
    from ...._common.types import Number
    from ..table.endings import Endings


@frees_on_failure
def endings_of(deck: Deck, with_busts: bool, budget: Budget) -> Endings:
    """How games end."""
    busts: dict[int, int] = {}
    stops, full, orders = find_endings(deck, budget, busts if with_busts else None)

    def chances(by_score: dict[int, int]) -> dict[int, Number]:
        found = {}
        for score, ways in by_score.items():
            budget.report(1.0)
            found[score] = deck.ratio(ways, orders)
        return found

    bust = deck.ratio(orders - sum(stops.values()), orders)
    return chances(stops), bust, deck.ratio(full, orders), chances(busts)


def find_endings(
    deck: Deck, budget: Budget, busts: dict[int, int] | None = None
) -> tuple[dict[int, int], int, int]:
    if not deck.is_live:
        return {deck.score: 1}, 0, 1
    if ends_for_certain(deck) and (deck.is_all_singles or busts is None):
        return {deck.live.highest: 1} if deck.is_all_singles else {}, 0, 1
    plan, seconds = choose_method(deck, budget, for_endings=True)
    if plan is not None:
        return row_endings(plan, busts, budget)
    return walk_endings(deck, busts, timed(budget, seconds))


def ends_for_certain(deck: Deck) -> bool:
    """Whether play from a live start goes on until it busts or the cards run out."""
    if deck.room is not None:
        return False
    if deck.is_all_singles:
        return deck.rule != STAY_AT or deck.live.stay_at >= deck.live.highest
    return deck.live.stay_at > deck.live.highest
