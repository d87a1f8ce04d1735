"""The mean score, and the chances of a bust and of the target, by the cheapest method."""

from __future__ import annotations

from math import inf

from ...objective import FOR_TARGET, STAY_AT
from .. import frees_on_failure
from .choose import SMALL_DECK, choose_method, timed
from .deck import BUSTS, MEAN, SUCCESS, Deck
from .endings import ends_for_certain, find_endings
from .rows import sum_rows
from .walk import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...._common.budget import Budget
    from ...._common.types import Number


@frees_on_failure
def forward_sum(deck: Deck, measure: int, budget: Budget) -> Number:
    """The MEAN, the chance of BUSTS or of SUCCESS, under the deck's rule."""
    if measure == SUCCESS:
        return deck.ratio(*_success(deck, budget))
    if measure == BUSTS:
        return deck.ratio(*_busts(deck, budget))
    gain, orders = _gain(deck, budget) if deck.is_live else (0, 1)
    return deck.ratio(deck.score * orders + gain, orders)


def _gain(deck: Deck, budget: Budget) -> tuple[int, int]:
    if deck.is_all_singles and deck.rule != STAY_AT:
        if deck.room is None:
            return deck.worth, 1
        # Play goes on to the cap. Of n numbers, each is among the first `room` with chance
        # room / n, and an extra comes before the last of those with chance room / (n + 1).
        n = len(deck.numbers)
        return deck.room * (deck.worth * (n + 1) - sum(deck.extras)), n * (n + 1)
    if deck.live.stay_at and (len(deck.kinds) > SMALL_DECK or ends_for_certain(deck)):
        stops, _, orders = find_endings(deck, budget)  # as the rows of such a rule know no gains
        return sum(score * ways for score, ways in stops.items()) - deck.score * orders, orders
    return _sum(deck, MEAN, budget)


def _busts(deck: Deck, budget: Budget) -> tuple[int, int]:
    if not deck.is_live or deck.is_all_singles:
        return 0, 1
    return (1, 1) if ends_for_certain(deck) else _sum(deck, BUSTS, budget)


def _success(deck: Deck, budget: Budget) -> tuple[int, int]:
    if not 0 < deck.target <= deck.live.highest:  # a bust scores 0
        return deck.target <= 0, 1
    if deck.rule == FOR_TARGET:  # how its ties are settled changes no chance
        start = deck.numbers, deck.score, deck.busts, deck.exact, deck.extras, deck.room
        deck = Deck(*start, rule=STAY_AT, threshold=deck.target)
    if deck.target <= deck.live.lowest_end:  # no game stops short of it
        busts, orders = _busts(deck, budget)
        return orders - busts, orders
    stops, _, orders = find_endings(deck, budget)
    return sum(ways for score, ways in stops.items() if score >= deck.target), orders


def _sum(deck: Deck, measure: int, budget: Budget) -> tuple[int, int]:
    plan, seconds = None, inf
    if len(deck.kinds) > SMALL_DECK:
        plan, seconds = choose_method(deck, budget, for_endings=False)
    if plan is not None:
        return sum_rows(plan, measure, budget)
    return walk(deck, measure, timed(budget, seconds))
