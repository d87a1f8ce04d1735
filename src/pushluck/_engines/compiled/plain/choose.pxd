# Picks the cheapest method that fits the limits, or says what the deck would need.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from .deck cimport (
    FORMULA, GAINS, INTEGRAL, NARROW_WALK, ROWS, WALK, Deck, Measure, alike_from, fits_a_word,
    is_all_singles, is_capped, is_live, sort_by_risk,
)
from .layout cimport (
    ALONG_EXCESS, ALONG_SCORE, SPARSE, Allowance, Axis, RowLayout, RowPlan, dry_run, make_layout,
)
from ..native cimport (
    CANCELLED, DEFAULT_MEMORY_LIMIT, NO_MEMORY, SECONDS_AT_DEFAULT_LIMIT, SOLVED, TOO_LARGE, Status,
    Watch, cancelled, expect_work, pl_release,
)
from .rows cimport score_range, sum_rows
from .singles cimport Singles, plan_singles, sum_singles
from .steps cimport (
    NARROW_COST, OUTCOME_BYTES, PLANNING_SHARE, TAIL, WORTH_PLANNING, forward_steps,
)
from .walk cimport WalkSize, estimate_walk, stored_numbers, walk, walk_bytes, walk_cost


cdef enum:
    SMALL_DECK = 24  # up to here the walk takes milliseconds at worst, so it needs no plan

cdef struct Limits:
    double memory
    double nanoseconds

cdef struct Needs:
    double memory  # 0 if no dry run finished
    double nanoseconds


cdef inline Limits default_limits() noexcept nogil:
    return Limits(DEFAULT_MEMORY_LIMIT, 1e9 * SECONDS_AT_DEFAULT_LIMIT)


cdef inline int ending_passes(const Deck *deck) noexcept nogil:
    cdef int number = 0, passes = 1
    while number < deck.size:
        number += alike_from(deck, number)
        passes += 1
    return passes


cdef inline Status choose_rows(
    RowPlan *best, RowLayout layout, bint for_endings, Limits limits, double rival, Watch *watch,
    Needs *needs,
) noexcept nogil:
    # Leaves in `best` the cheapest plan that fits and beats the `rival` cost, if any does.
    cdef Axis[3] axes = [layout.axis, <Axis>(ALONG_EXCESS + ALONG_SCORE - layout.axis), SPARSE]
    cdef Allowance allowance = Allowance(limits.memory, min(rival, limits.nanoseconds), 0)
    cdef RowPlan plan
    cdef Status status, failure = TOO_LARGE
    cdef double scores
    cdef int attempt
    best.rows = NULL
    for attempt in range(3):
        layout.axis = axes[attempt]
        allowance.planning = min(
            allowance.cost / (3 if best.rows == NULL else 20), limits.nanoseconds * PLANNING_SHARE
        )
        status = dry_run(&plan, layout, not for_endings, allowance, watch)
        if status == NO_MEMORY:  # another layout may need far less
            failure = status
        if status == TOO_LARGE or status == NO_MEMORY:
            continue
        if status != SOLVED:
            pl_release(best.rows)
            best.rows = NULL
            return status
        if for_endings:
            scores = score_range(&plan)
            plan.memory += 8 * scores + OUTCOME_BYTES * min(scores, plan.cells * layout.deck.size)
            plan.cost *= ending_passes(layout.deck)
        if needs.memory == 0 or plan.memory < needs.memory:
            needs[0] = Needs(plan.memory, plan.cost)
        if plan.memory <= limits.memory and plan.cost < allowance.cost:
            allowance.cost = plan.cost
            best[0], plan = plan, best[0]
        pl_release(plan.rows)
    return SOLVED if best.rows != NULL else failure


cdef inline bint is_small(const Deck *deck) noexcept nogil:
    return deck.size <= SMALL_DECK or not is_live(deck) or is_all_singles(deck)


cdef inline double gain_of_singles(const Deck *deck) noexcept nogil:
    # Nothing busts, so play goes on to the cap. Of n numbers, each is among the first `room` with
    # chance room / n, and an extra comes before the last of those with chance room / (n + 1).
    cdef int i, numbers = deck.size - deck.extras
    cdef int64_t extra = 0
    if not is_capped(deck):
        return deck.worth
    for i in range(deck.extras):
        extra += deck.value[i]
    return <double>(deck.worth - extra) * deck.room / numbers + extra * deck.room / (numbers + 1.0)


cdef inline Status small_sum(
    Deck *deck, Measure measure, Watch *watch, double *result
) noexcept nogil:
    deck.method, result[0] = FORMULA, 0
    if not is_live(deck):
        return SOLVED
    if is_all_singles(deck):
        result[0] = gain_of_singles(deck) if measure == GAINS else 0
        return SOLVED
    if deck.score or deck.busts:
        if not fits_a_word(deck):
            return TOO_LARGE
    elif (
        measure == GAINS and forward_steps.narrow_walk != NULL
        and not (deck.extras and is_capped(deck))
    ):
        result[0] = forward_steps.narrow_walk(
            deck.value, deck.copies, deck.size, deck.room + deck.extras, deck.cards, deck.worth
        )
        if result[0] >= 0:
            deck.method = NARROW_WALK
            return CANCELLED if cancelled(watch, NARROW_COST) else SOLVED
    if deck.size > 2 * TAIL:
        sort_by_risk(deck)
    deck.method = WALK
    return walk(deck, measure, INFINITY, watch, result)


cdef inline Status forward_sum(
    Deck *deck, Measure measure, Limits limits, Watch *watch, Needs *needs, double *result
) noexcept nogil:
    # May put the deck in another order.
    cdef WalkSize size
    cdef RowPlan plan
    cdef Singles singles
    if is_small(deck):
        return small_sum(deck, measure, watch, result)
    if not fits_a_word(deck):
        return TOO_LARGE
    sort_by_risk(deck)
    cdef int stored = stored_numbers(deck, measure)
    cdef Status status = estimate_walk(deck, stored, 1e6 * limits.nanoseconds, &size)
    if status != SOLVED:
        return status
    # Judged at scalar speed, so that every compiled backend accepts the same decks.
    cdef bint can_walk = (
        walk_cost(size, 1) <= limits.nanoseconds and walk_bytes(stored) <= limits.memory
    )
    cdef double rival = walk_cost(size, forward_steps.lanes) if can_walk else INFINITY
    plan_singles(&singles, deck)
    cdef bint integrates = (
        singles.cost < min(rival, limits.nanoseconds) and singles.memory <= limits.memory
    )
    if integrates:
        rival = singles.cost
    needs[0] = Needs(0, walk_cost(size, 1))
    status = TOO_LARGE
    if rival > WORTH_PLANNING:
        status = choose_rows(&plan, make_layout(deck, 0), False, limits, rival, watch, needs)
    expect_work(watch, plan.cost if status == SOLVED else rival)
    if status == SOLVED:
        deck.method = ROWS
        status = sum_rows(&plan, measure, watch, result)
        pl_release(plan.rows)
    elif status == TOO_LARGE and integrates:
        deck.method = INTEGRAL
        status = sum_singles(&singles, measure, watch, result)
    elif status == TOO_LARGE and can_walk:
        deck.method = WALK
        needs[0] = Needs(walk_bytes(stored), INFINITY)  # should the estimate prove too low
        status = walk(deck, measure, limits.nanoseconds, watch, result)
    return status


cdef inline Status small_total_gain(Deck *deck, Watch *watch, double *result) noexcept nogil:
    # The same as `total_gain`, for a deck that `is_small`.
    return small_sum(deck, GAINS, watch, result)


cdef inline Status total_gain(
    Deck *deck, Limits limits, Watch *watch, Needs *needs, double *result
) noexcept nogil:
    # What optimal play adds to the score of the starting hand.
    return forward_sum(deck, GAINS, limits, watch, needs, result)
