# The mean score, and the chances of a bust and of the target, by the cheapest method.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from .choose cimport (
    SMALL_FOR_ENDINGS, Limits, Needs, choose_rows, has_formula, is_small, price_walk,
)
from .deck cimport (
    BUSTS, MEAN, SUCCESS, Deck, LiveTest, Measure, Sums, fits_a_word, is_capped, sort_by_risk,
    top_score,
)
from .endings cimport ends_for_certain, find_endings
from .layout cimport RowPlan
from ..native cimport (
    CANCELLED, SOLVED, TOO_LARGE, Progress, Status, cancelled, expect_work, pl_release,
)
from .rows cimport sum_rows
from .rule cimport is_live
from .singles cimport Singles, plan_singles, sum_singles
from .steps cimport NARROW_COST, TAIL, forward_steps
from .walk cimport can_walk, walk, walk_bytes


cdef enum:
    # Where fewer than one game in this many survives, 1 less the chance of a bust has lost too many
    # digits, and so have the gains of a stay-at rule, which have both signs.
    RARELY = 1000
    SHORT_WALK = 12  # numbers

cdef struct Totals:
    double mean
    double bust
    double success


cdef inline double gain_of_singles(const Deck *deck) noexcept nogil:
    # Of n numbers, each is among the first `room` with chance room / n, and an extra comes before
    # the last of those with chance room / (n + 1).
    cdef int i, numbers = deck.size - deck.extras
    cdef int64_t extra = 0
    if not is_capped(deck):
        return deck.worth
    for i in range(deck.extras):
        extra += deck.value[i]
    return <double>(deck.worth - extra) * deck.room / numbers + extra * deck.room / (numbers + 1.0)


cdef inline Status small_sum(Deck *deck, int wanted, Progress *progress, Sums *sums) noexcept nogil:
    # The gain and the chance of a bust, as wanted, from a live start that needs no plan.
    if has_formula(deck, wanted):
        sums.gain, sums.bust = gain_of_singles(deck), 0
        return SOLVED
    if deck.live.stay_at:
        return walk(deck, wanted, INFINITY, progress, sums)
    if (
        forward_steps.narrow_walk != NULL and not (deck.score or deck.busts)
        and not (deck.extras and is_capped(deck))
    ):
        sums.gain = forward_steps.narrow_walk(
            deck.value, deck.copies, deck.size, deck.room + deck.extras, deck.cards, deck.worth,
            &sums.bust if wanted & BUSTS else NULL,
        )
        if sums.gain >= 0:
            return CANCELLED if cancelled(progress, NARROW_COST) else SOLVED
    if deck.size > 2 * TAIL:
        sort_by_risk(deck)
    return walk(deck, wanted, INFINITY, progress, sums)


cdef inline Status small_mean(Deck *deck, Progress *progress, double *mean) noexcept nogil:
    # For a deck that `is_small`, played for the average from an empty hand.
    cdef Sums sums
    sums.gain = 0
    cdef Status status = small_sum(deck, MEAN, progress, &sums) if is_live(deck) else SOLVED
    mean[0] = sums.gain
    return status


cdef inline Status large_sum(
    Deck *deck, Measure measure, Limits limits, Progress *progress, Needs *needs, Sums *sums
) noexcept nogil:
    # One of the two, from a live start; for a stay-at rule, only the chance of a bust.
    cdef RowPlan plan
    cdef Singles singles
    cdef double rival
    cdef double *result = &sums.gain if measure == MEAN else &sums.bust
    if not deck.live.stay_at:
        sort_by_risk(deck)
    cdef Status status = price_walk(deck, measure, 0, limits, needs, &rival)
    if status != SOLVED:
        return status
    plan_singles(&singles, deck)
    cdef bint integrates = (
        singles.cost < min(rival, limits.nanoseconds) and singles.memory <= limits.memory
    )
    if integrates:
        rival = singles.cost
    status = choose_rows(&plan, deck, False, limits, rival, progress, needs)
    expect_work(progress, plan.cost if status == SOLVED else rival)
    if status == SOLVED:
        status = sum_rows(&plan, measure, progress, result)
        pl_release(plan.rows)
    elif status == TOO_LARGE and integrates:
        status = sum_singles(&singles, measure, progress, result)
    elif status == TOO_LARGE and rival < INFINITY:
        needs[0] = Needs(walk_bytes(deck, measure), INFINITY)  # should the estimate prove too low
        status = walk(deck, measure, limits.nanoseconds, progress, sums)
    return status


cdef inline Status totals_of_endings(
    Deck *deck, Limits limits, Progress *progress, Needs *needs, Totals *totals
) noexcept nogil:
    cdef Sums ends
    cdef int64_t i, score
    cdef Status status = find_endings(deck, False, limits, progress, needs, &ends)
    totals[0] = Totals(0, ends.bust, 0)
    for i in range(ends.scores if status == SOLVED else 0):
        score = deck.score + i * ends.unit
        totals.mean += ends.stops[i] * score
        totals.success += ends.stops[i] * (score >= deck.target)
    pl_release(ends.stops)
    return status


cdef inline bint is_decided(const Deck *deck) noexcept nogil:
    # Whether the target is met, or missed, however the game goes. A bust scores 0.
    return deck.target <= 0 or deck.target > deck.highest


cdef inline bint is_long_shot(const Deck *deck) noexcept nogil:
    # Whether a long walk would most likely just find that games RARELY survive.
    return (
        SHORT_WALK < deck.size <= SMALL_FOR_ENDINGS and 4 * deck.live.stay_at > 3 * top_score(deck)
    )


cdef inline bint needs_endings(const Deck *deck, int wanted) noexcept nogil:
    # Whether a sum over the live hands cannot tell what is wanted.
    if wanted & SUCCESS and not is_decided(deck):
        if deck.target > min(deck.live.stay_at, deck.lowest_end):  # some games stop short of it
            return True
    if not deck.live.stay_at or has_formula(deck, wanted):
        return False
    if deck.live.may_fall_short or ends_for_certain(deck):
        return True
    if wanted != BUSTS and is_long_shot(deck):
        return True
    return wanted & MEAN and not (is_small(deck) and can_walk(deck, wanted))


cdef inline Status find_totals(
    Deck *deck, int wanted, Limits limits, Progress *progress, Needs *needs, Totals *totals
) noexcept nogil:
    # Finds those that are wanted: just one, unless the deck `is_small`. It may reorder the deck.
    cdef Sums sums = Sums(0, 0, 0, NULL, 0, 0, NULL)
    cdef Status status
    cdef int summed = wanted & (MEAN | BUSTS) | (BUSTS if deck.live.stay_at else 0)
    needs[0] = Needs(0, INFINITY)
    totals[0] = Totals(deck.score, 0, deck.score >= deck.target)
    if not is_live(deck) or wanted == SUCCESS and is_decided(deck):
        return SOLVED
    if not fits_a_word(deck):
        return TOO_LARGE
    cdef bint by_endings = needs_endings(deck, wanted)
    if not by_endings:
        if has_formula(deck, wanted) or is_small(deck) and can_walk(deck, summed):
            status = small_sum(deck, summed, progress, &sums)
        else:
            status = large_sum(deck, <Measure>summed, limits, progress, needs, &sums)
        totals[0] = Totals(deck.score + sums.gain, sums.bust, 1 - sums.bust)
        by_endings = deck.live.stay_at and wanted != BUSTS and totals.success * RARELY < 1
        if status != SOLVED:
            return status
    status = totals_of_endings(deck, limits, progress, needs, totals) if by_endings else SOLVED
    totals.bust = min(totals.bust, 1)
    totals.success = deck.target <= 0 if is_decided(deck) else min(totals.success, 1)
    return status


cdef inline Status forward_sum(
    Deck *deck, Measure measure, Limits limits, Progress *progress, Needs *needs, double *result
) noexcept nogil:
    # The MEAN, the chance of BUSTS or of SUCCESS, under the deck's rule.
    cdef Totals totals
    cdef LiveTest live = deck.live
    if measure == SUCCESS and live.stay_at:  # how a target's ties are settled changes no chance
        deck.live = LiveTest(live.stay_at, -1, False)
    cdef Status status = find_totals(deck, measure, limits, progress, needs, &totals)
    deck.live = live
    result[0] = (
        totals.mean if measure == MEAN else totals.bust if measure == BUSTS else totals.success
    )
    return status
