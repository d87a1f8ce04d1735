# Picks the cheapest method that fits the limits, or says what the deck would need.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from .deck cimport (
    BUSTS, ENDINGS, MEAN, SUCCESS, Deck, LiveTest, Measure, Sums, alike_from, fits_a_word,
    is_all_singles, is_capped, score_unit, sort_by_risk, sort_by_value, top_score,
)
from .estimate cimport estimate_walk
from .layout cimport (
    ALONG_EXCESS, ALONG_SCORE, SPARSE, Allowance, Axis, RowLayout, RowPlan, dry_run, make_layout,
)
from ..native cimport (
    CANCELLED, DEFAULT_MEMORY_LIMIT, NO_MEMORY, SECONDS_AT_DEFAULT_LIMIT, SOLVED, TOO_LARGE, Status,
    Progress, cancelled, expect_work, pl_allocate, pl_release,
)
from .rows cimport row_endings, score_range, sum_rows
from .rule cimport is_live
from .singles cimport Singles, plan_singles, sum_singles
from .steps cimport (
    HELD_BITS, NARROW_COST, OUTCOME_BYTES, OUTCOME_COST, PAGE_COST, PLANNING_SHARE, TAIL,
    WORTH_PLANNING, forward_steps,
)
from .walk cimport WalkSize, can_walk, stored_numbers, walk, walk_bytes, walk_cost


cdef enum:
    # Up to these sizes the walk takes milliseconds at worst, so it needs no plan.
    SMALL_DECK = 24
    SMALL_FOR_ENDINGS = 16  # also for a stay-at rule, where every hand can be live
    FEW_SCORES = 4096
    LOW_STAY = 64
    # Where fewer than one game in this many survives, 1 less the chance of a bust has lost too many
    # digits, and so have the gains of a stay-at rule, which have both signs.
    RARELY = 1000

cdef struct Totals:
    double mean
    double bust
    double success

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
    Progress *progress,
    Needs *needs,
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


cdef inline bint has_few_hands(const Deck *deck) noexcept nogil:
    # Whether a low score to stay at leaves about as few live hands as a small deck has.
    cdef double[LOW_STAY + 1] below  # how many hands are below each score
    cdef int i, score, singles = 0
    if deck.live.stay_at > LOW_STAY or deck.size > HELD_BITS:
        return False
    for score in range(deck.live.stay_at + 1):
        below[score] = score > 0
    for i in range(deck.size):
        singles += deck.copies[i] == 1 and deck.live.most_busts >= 0
        for score in range(deck.live.stay_at, deck.value[i], -1):
            below[score] += below[score - deck.value[i]]
    return singles <= SMALL_FOR_ENDINGS and below[deck.live.stay_at] <= 1 << SMALL_FOR_ENDINGS


cdef inline bint is_small(const Deck *deck) noexcept nogil:
    if deck.live.stay_at:
        return deck.size <= SMALL_FOR_ENDINGS or not is_live(deck) or has_few_hands(deck)
    return deck.size <= SMALL_DECK or not is_live(deck) or is_all_singles(deck)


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


cdef inline bint ends_for_certain(const Deck *deck) noexcept nogil:
    # Whether play from a live start goes on until it busts or the cards run out.
    if is_capped(deck):
        return False
    if is_all_singles(deck):
        return has_formula(deck, MEAN) or deck.live.stay_at >= top_score(deck)
    return deck.live.stay_at > top_score(deck)


cdef inline Status allocate_endings(Sums *ends, int arrays, bint with_busts) noexcept nogil:
    # The busts come after that many arrays of stops.
    ends.stops = <double *>pl_allocate((arrays + with_busts) * ends.scores, sizeof(double))
    if ends.stops == NULL:
        return NO_MEMORY
    ends.busts = ends.stops + arrays * ends.scores if with_busts else NULL
    return SOLVED


cdef inline Status find_endings(
    Deck *deck, bint with_busts, Limits limits, Progress *progress, Needs *needs, Sums *ends
) noexcept nogil:
    # The caller releases `ends.stops`, whatever the status.
    cdef RowPlan plan
    cdef double rival = 0
    cdef int64_t rise = top_score(deck) - deck.score
    cdef Status status = SOLVED
    ends[0] = Sums(0, 0, 0, NULL, 2, rise, NULL)
    needs[0] = Needs(0, INFINITY)
    if not is_live(deck) or ends_for_certain(deck) and (is_all_singles(deck) or not with_busts):
        if allocate_endings(ends, 1, False) != SOLVED:
            return NO_MEMORY
        if is_live(deck) and not is_all_singles(deck):
            ends.bust = 1
        else:
            ends.stops[<int>is_live(deck)] = 1
        return SOLVED
    if not fits_a_word(deck):
        return TOO_LARGE
    sort_by_value(deck)
    ends.unit = score_unit(deck)
    ends.scores = rise // ends.unit + 1
    if not (
        deck.size <= SMALL_FOR_ENDINGS and ends.scores <= FEW_SCORES and can_walk(deck, ENDINGS)
        and walk_bytes(deck, ENDINGS) + (16 + OUTCOME_BYTES) * ends.scores <= limits.memory
    ):
        status = price_walk(deck, ENDINGS, ends.scores, limits, needs, &rival)
        if status != SOLVED:
            return status
        rival += PAGE_COST * ends.scores
    status = choose_rows(&plan, deck, True, limits, rival, progress, needs)
    if status == SOLVED:
        expect_work(progress, plan.cost)
        ends.scores = score_range(&plan)
        status = allocate_endings(ends, 1, with_busts)
        if status == SOLVED:
            status = row_endings(&plan, ends, progress)
        pl_release(plan.rows)
    elif status == TOO_LARGE and rival < INFINITY:
        expect_work(progress, rival or INFINITY)
        needs[0] = Needs(walk_bytes(deck, ENDINGS), INFINITY)
        if allocate_endings(ends, 2, with_busts) != SOLVED:
            return NO_MEMORY
        status = walk(deck, ENDINGS, limits.nanoseconds, progress, ends)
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


cdef inline bint needs_endings(const Deck *deck, int wanted) noexcept nogil:
    # Whether a sum over the live hands cannot tell what is wanted.
    if wanted & SUCCESS and not is_decided(deck):
        if deck.target > min(deck.live.stay_at, deck.lowest_end):  # some games stop short of it
            return True
    if not deck.live.stay_at or has_formula(deck, wanted):
        return False
    if deck.live.may_fall_short or ends_for_certain(deck):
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


cdef inline Status endings_of(
    Deck *deck, Limits limits, Progress *progress, Needs *needs, dict stops, dict busts,
    double *bust,
    double *full_hand,
) except CANCELLED:
    # Fills `stops` with the chance of each final score, busts apart. Unless it is None, `busts`
    # gets the chance of busting from each score. If cancelled, it raises.
    cdef bint with_busts = busts is not None
    cdef Sums ends
    cdef Status status
    cdef int64_t i
    with nogil:
        status = find_endings(deck, with_busts, limits, progress, needs, &ends)
    try:
        for i in range(ends.scores if status == SOLVED else 0):
            if ends.busts != NULL and ends.busts[i] > 0:
                busts[deck.score + i * ends.unit] = ends.busts[i]
            if ends.stops[i] > 0:
                stops[deck.score + i * ends.unit] = ends.stops[i]
                if len(stops) % 4096 == 0:
                    with nogil:
                        status = CANCELLED if cancelled(progress, 4096 * OUTCOME_COST) else SOLVED
                    if status != SOLVED:
                        break
    finally:
        pl_release(ends.stops)
    bust[0], full_hand[0] = ends.bust, ends.full_hand
    return status


cdef inline double rough_memory(const Deck *deck) except -1:
    # For a refusal, where no dry run has finished.
    from ..python.plain.estimate import rough_states  # from the extension that has this code

    kinds = [(deck.value[i], deck.copies[i]) for i in range(deck.size)]
    largest = deck.extras + deck.room - 1 if is_capped(deck) else deck.size
    return 8 * rough_states(kinds, deck.score, deck.busts, largest)
