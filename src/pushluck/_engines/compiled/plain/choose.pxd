# Finds which methods fit the limits and what they cost, or what the deck would need.
from libc.math cimport INFINITY, ldexp

from .deck cimport MEAN, Deck, alike_from, is_all_singles, is_capped
from .estimate cimport estimate_walk
from .layout cimport (
    ALONG_EXCESS, ALONG_SCORE, SPARSE, Allowance, Axis, RowLayout, RowPlan, dry_run, make_layout,
)
from ..native cimport (
    DEFAULT_MEMORY_LIMIT, NO_MEMORY, SECONDS_AT_DEFAULT_LIMIT, SOLVED, TOO_LARGE, Progress, Status,
    pl_release,
)
from .rows cimport score_range
from .rule cimport is_live
from .steps cimport HELD_BITS, OUTCOME_BYTES, PLANNING_SHARE, WORTH_PLANNING, forward_steps
from .walk cimport WalkSize, can_walk, stored_numbers, walk_bytes, walk_cost


cdef enum:
    # Up to these sizes the walk takes milliseconds at worst, so it needs no plan.
    SMALL_DECK = 24
    SMALL_FOR_ENDINGS = 16  # also for a stay-at rule, where every hand can be live
    LOW_STAY = 64  # up to this score, the hands below it are quick to count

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
    RowPlan *best, const Deck *deck, bint for_endings, Limits limits, double rival,
    Progress *progress, Needs *needs,
) noexcept nogil:
    # Leaves in `best` the cheapest plan that fits and beats the `rival` cost, if any does.
    cdef RowLayout layout = make_layout(deck)
    cdef Axis[3] axes = [layout.axis, <Axis>(ALONG_EXCESS + ALONG_SCORE - layout.axis), SPARSE]
    cdef Allowance allowance = Allowance(limits.memory, min(rival, limits.nanoseconds), 0)
    cdef RowPlan plan
    cdef Status status, failure = TOO_LARGE
    cdef double scores
    cdef int attempt
    best.rows = NULL
    if rival <= WORTH_PLANNING or deck.live.may_fall_short:  # merged hands forget what is left
        return TOO_LARGE
    for attempt in range(3):
        layout.axis = axes[attempt]
        allowance.planning = min(
            allowance.cost / (3 if best.rows == NULL else 20), limits.nanoseconds * PLANNING_SHARE
        )
        status = dry_run(&plan, layout, not for_endings, allowance, progress)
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
            plan.memory += 8 * scores + OUTCOME_BYTES * min(scores, plan.cells * deck.size)
            plan.cost *= ending_passes(deck)
        if needs.memory == 0 or plan.memory < needs.memory:
            needs[0] = Needs(plan.memory, plan.cost)
        if plan.memory <= limits.memory and plan.cost < allowance.cost:
            allowance.cost = plan.cost
            best[0], plan = plan, best[0]
        pl_release(plan.rows)
    return SOLVED if best.rows != NULL else failure


cdef inline Status price_walk(
    const Deck *deck, int wanted, double scores, Limits limits, Needs *needs, double *cost
) noexcept nogil:
    # The cost is infinite if the walk, and the chances of that many scores, do not fit the limits.
    cdef WalkSize size
    needs[0], cost[0] = Needs(0, INFINITY), INFINITY
    if not can_walk(deck, wanted):
        return SOLVED
    cdef int stored = stored_numbers(deck, wanted)
    cdef Status status = estimate_walk(deck, stored, 1e6 * limits.nanoseconds, &size)
    if status != SOLVED:
        return status
    # Judged at scalar speed, so that every compiled backend accepts the same decks.
    needs.nanoseconds = walk_cost(deck, wanted, size, 1)
    cdef double outcomes = min(scores, size.hands * deck.size)
    cdef double memory = walk_bytes(deck, wanted) + 16 * scores + OUTCOME_BYTES * outcomes
    if needs.nanoseconds <= limits.nanoseconds and memory <= limits.memory:
        cost[0] = walk_cost(deck, wanted, size, forward_steps.lanes)
    return SOLVED


cdef inline bint has_formula(const Deck *deck, int wanted) noexcept nogil:
    # Single cards cannot bust, so only a stay-at rule stops play before the last card or the cap.
    return is_all_singles(deck) and (deck.live.most_busts >= 0 or not wanted & MEAN)


cdef inline double most_hands(const Deck *deck) noexcept nogil:
    # A bound on the live hands, which is close only for a low score to stay at.
    cdef double[LOW_STAY + 1] below  # how many hands are below each score
    cdef int i, score, safe = 0
    if not 0 < deck.live.stay_at <= LOW_STAY or deck.size > HELD_BITS:
        return ldexp(1, deck.size)
    for score in range(deck.live.stay_at + 1):
        below[score] = score > 0
    for i in range(deck.size):
        safe += deck.copies[i] - 1 <= deck.live.most_busts
        for score in range(deck.live.stay_at, deck.value[i], -1):
            below[score] += below[score - deck.value[i]]
    return below[deck.live.stay_at] + ldexp(1, safe)


cdef inline bint is_small(const Deck *deck) noexcept nogil:
    if deck.live.stay_at:
        return (
            deck.size <= SMALL_FOR_ENDINGS or not is_live(deck)
            or most_hands(deck) <= 1 << SMALL_FOR_ENDINGS
        )
    return deck.size <= SMALL_DECK or not is_live(deck) or is_all_singles(deck)


cdef inline double rough_memory(const Deck *deck) except -1:
    # For a refusal, where no dry run has finished.
    from ..python.plain.estimate import rough_states  # from the extension that has this code

    kinds = [(deck.value[i], deck.copies[i]) for i in range(deck.size)]
    largest = deck.extras + deck.room - 1 if is_capped(deck) else deck.size
    return 8 * rough_states(kinds, deck.score, deck.busts, largest)
