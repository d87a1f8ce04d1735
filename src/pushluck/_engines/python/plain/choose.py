"""Picks the cheapest method that fits the limits, or says what the deck would need."""

from __future__ import annotations

from math import inf

from .. import PATIENCE
from .deck import Deck
from .estimate import estimate_walk, rough_states
from .layout import ALONG_EXCESS, ALONG_SCORE, BIT_SECONDS, ROW_SECONDS, SPARSE, RowPlan
from .walk import CHILD_SECONDS, HAND_SECONDS, VISIT_SECONDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...._common.budget import Budget
    from .walk import Report

SMALL_DECK = 16  # up to here the walk takes milliseconds at worst, so it needs no plan
# In CPython 3.11 on a desktop: half a block set aside for each number, at 400 bytes a hand; a
# cell of about 140 bits; and a score's entries in three dicts.
WALK_BYTES, ROUGH_CELL_BYTES, OUTCOME_BYTES = 200_000, 20, 300
PLANNING_SHARE = 1 / 120  # of the time allowed, for a dry run: refusals must be quick


def timed(budget: Budget, seconds: float) -> Report:
    def report(done: float) -> None:
        if done > budget.seconds * PATIENCE:  # the estimate was too low
            budget.refuse(0, inf)
        budget.report(done / seconds)

    return report


def choose_method(deck: Deck, budget: Budget, *, for_endings: bool) -> tuple[RowPlan | None, float]:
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
