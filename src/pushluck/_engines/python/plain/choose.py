"""Picks the cheapest method that fits the limits, or says what the deck would need."""

from __future__ import annotations

from math import inf

from ...objective import FOR_TARGET, STAY_AT
from .. import PATIENCE, frees_on_failure
from .deck import BUSTS, MEAN, SUCCESS, Deck
from .estimate import estimate_walk, rough_states
from .layout import ALONG_EXCESS, ALONG_SCORE, BIT_SECONDS, ROW_SECONDS, SPARSE, RowPlan
from .rows import row_endings, sum_rows
from .walk import CHILD_SECONDS, HAND_SECONDS, VISIT_SECONDS, walk, walk_endings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...._common.budget import Budget
    from ...._common.types import Number
    from ..table.endings import Endings
    from .walk import Report

SMALL_DECK = 16  # up to here the walk takes milliseconds at worst, so it needs no plan
# In CPython 3.11 on a desktop: half a block set aside for each number, at 400 bytes a hand; a
# cell of about 140 bits; and a score's entries in three dicts.
WALK_BYTES, ROUGH_CELL_BYTES, OUTCOME_BYTES = 200_000, 20, 300
PLANNING_SHARE = 1 / 120  # of the time allowed, for a dry run: refusals must be quick


@frees_on_failure
def forward_sum(deck: Deck, measure: int, budget: Budget) -> Number:
    """The MEAN, the chance of BUSTS or of SUCCESS, under the deck's rule."""
    if measure == SUCCESS:
        return deck.ratio(*_success(deck, budget))
    if measure == BUSTS:
        return deck.ratio(*_busts(deck, budget))
    gain, orders = _gain(deck, budget) if deck.is_live else (0, 1)
    return deck.ratio(deck.score * orders + gain, orders)


@frees_on_failure
def endings_of(deck: Deck, with_busts: bool, budget: Budget) -> Endings:
    """How games end."""
    busts: dict[int, int] = {}
    stops, full, orders = _endings(deck, budget, busts if with_busts else None)

    def chances(by_score: dict[int, int]) -> dict[int, Number]:
        found = {}
        for score, ways in by_score.items():
            budget.report(1.0)
            found[score] = deck.ratio(ways, orders)
        return found

    bust = deck.ratio(orders - sum(stops.values()), orders)
    return chances(stops), bust, deck.ratio(full, orders), chances(busts)


def _gain(deck: Deck, budget: Budget) -> tuple[int, int]:
    if deck.is_all_singles and deck.rule != STAY_AT:
        if deck.room is None:
            return deck.worth, 1
        # Play goes on to the cap. Of n numbers, each is among the first `room` with chance
        # room / n, and an extra comes before the last of those with chance room / (n + 1).
        n = len(deck.numbers)
        return deck.room * (deck.worth * (n + 1) - sum(deck.extras)), n * (n + 1)
    if deck.live.stay_at and (len(deck.kinds) > SMALL_DECK or _ends_for_certain(deck)):
        stops, _, orders = _endings(deck, budget)  # as the rows of such a rule know no gains
        return sum(score * ways for score, ways in stops.items()) - deck.score * orders, orders
    return _sum(deck, MEAN, budget)


def _busts(deck: Deck, budget: Budget) -> tuple[int, int]:
    if not deck.is_live or deck.is_all_singles:
        return 0, 1
    return (1, 1) if _ends_for_certain(deck) else _sum(deck, BUSTS, budget)


def _success(deck: Deck, budget: Budget) -> tuple[int, int]:
    if not 0 < deck.target <= deck.live.highest:  # a bust scores 0
        return deck.target <= 0, 1
    if deck.rule == FOR_TARGET:  # how its ties are settled changes no chance
        start = deck.numbers, deck.score, deck.busts, deck.exact, deck.extras, deck.room
        deck = Deck(*start, rule=STAY_AT, threshold=deck.target)
    if deck.target <= deck.live.lowest_end:  # no game stops short of it
        busts, orders = _busts(deck, budget)
        return orders - busts, orders
    stops, _, orders = _endings(deck, budget)
    return sum(ways for score, ways in stops.items() if score >= deck.target), orders


def _ends_for_certain(deck: Deck) -> bool:
    """Whether play from a live start goes on until it busts or the cards run out."""
    if deck.room is not None:
        return False
    if deck.is_all_singles:
        return deck.rule != STAY_AT or deck.live.stay_at >= deck.live.highest
    return deck.live.stay_at > deck.live.highest


def _sum(deck: Deck, measure: int, budget: Budget) -> tuple[int, int]:
    plan, seconds = None, inf
    if len(deck.kinds) > SMALL_DECK:
        plan, seconds = _choose(deck, budget, for_endings=False)
    if plan is not None:
        return sum_rows(plan, measure, budget)
    return walk(deck, measure, _timed(budget, seconds))


def _endings(
    deck: Deck, budget: Budget, busts: dict[int, int] | None = None
) -> tuple[dict[int, int], int, int]:
    if not deck.is_live:
        return {deck.score: 1}, 0, 1
    if _ends_for_certain(deck) and (deck.is_all_singles or busts is None):
        return {deck.live.highest: 1} if deck.is_all_singles else {}, 0, 1
    plan, seconds = _choose(deck, budget, for_endings=True)
    if plan is not None:
        return row_endings(plan, busts, budget)
    return walk_endings(deck, busts, _timed(budget, seconds))


def _timed(budget: Budget, seconds: float) -> Report:
    def report(done: float) -> None:
        if done > budget.seconds * PATIENCE:  # the estimate was too low
            budget.refuse(0, inf)
        budget.report(done / seconds)

    return report


def _choose(deck: Deck, budget: Budget, *, for_endings: bool) -> tuple[RowPlan | None, float]:
    """A plan for the rows, or None for the walk; and the seconds that the walk takes."""
    size = len(deck.kinds)
    visits, hands = estimate_walk(deck)
    seconds = visits * VISIT_SECONDS + hands * (HAND_SECONDS + for_endings * CHILD_SECONDS * size)
    memory = min(WALK_BYTES * size, 400 * hands)
    if for_endings:
        memory += OUTCOME_BYTES * min(hands * size, deck.live.highest + 1)
    can_walk = memory <= budget.memory and seconds <= budget.seconds * PATIENCE
    plan, needs = _choose_rows(deck, budget, seconds if can_walk else inf, for_endings)
    if plan is None and not can_walk:
        memory, too_long = needs or (_rough_memory(deck), seconds)
        budget.refuse(memory, too_long / PATIENCE)
    return plan, seconds


def _choose_rows(
    deck: Deck, budget: Budget, rival: float, for_endings: bool
) -> tuple[RowPlan | None, tuple[float, float] | None]:
    """The quickest plan that fits and beats `rival` seconds, and the smallest one's needs."""
    if deck.live.may_fall_short:  # merged hands forget what is left
        return None, None
    counts = [copies for _, copies in deck.kinds]
    common = max(set(counts), key=counts.count)
    axes = [ALONG_EXCESS, ALONG_SCORE]
    if deck.live.stay_at or 2 * counts.count(common) > len(counts):
        axes.reverse()
    best, needs = None, None
    rival = min(rival, budget.seconds * PATIENCE)
    # A dry run is slow here, so a deck that looks too large gets only a short one.
    looks_fit = deck.live.stay_at or _rough_memory(deck) * (1 + for_endings) <= budget.memory
    planning = budget.seconds * PLANNING_SHARE * (PATIENCE if looks_fit else 0.3)
    for axis in (*axes, SPARSE):
        plan = RowPlan(deck, axis, common)
        if not plan.dry_run(budget, min(rival / (20 if best else 3), planning)):
            continue
        if for_endings:
            plan.memory = 2 * plan.memory + plan.scores * (OUTCOME_BYTES + plan.bits / 7)
            each_pass = plan.rows * ROW_SECONDS + plan.cells * plan.bits * BIT_SECONDS
            plan.seconds += 2 * len(set(deck.kinds)) * each_pass
        needs = min(needs or (plan.memory, plan.seconds), (plan.memory, plan.seconds))
        if plan.memory <= budget.memory and plan.seconds < rival:
            best, rival = plan, plan.seconds
    return best, needs


def _rough_memory(deck: Deck) -> float:
    largest = len(deck.extras) + deck.room - 1 if deck.room else len(deck.kinds)
    return ROUGH_CELL_BYTES * rough_states(deck.kinds, deck.score, deck.busts, largest)
