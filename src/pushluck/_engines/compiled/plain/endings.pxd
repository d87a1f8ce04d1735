# The chance of each way that a game can end, by the cheaper of the walk and the rows.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from .choose cimport (
    SMALL_FOR_ENDINGS, Limits, Needs, choose_rows, has_formula, most_hands, price_walk,
)
from .deck cimport (
    ENDINGS, MEAN, Deck, Sums, fits_a_word, is_all_singles, is_capped, score_unit, sort_by_value,
    top_score,
)
from .layout cimport RowPlan
from ..native cimport (
    CANCELLED, NO_MEMORY, SOLVED, TOO_LARGE, Progress, Status, cancelled, expect_work, pl_allocate,
    pl_release,
)
from .rows cimport row_endings, score_range
from .rule cimport is_live
from .steps cimport OUTCOME_BYTES, OUTCOME_COST, PAGE_COST
from .walk cimport can_walk, walk, walk_bytes


cdef enum:
    # Up to these, the rows could not save the time that it takes to plan them.
    FEW_SCORES = 4096
    FEW_HANDS = 1 << 14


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
            ends.stops[1 if is_live(deck) else 0] = 1  # the top score, or the first
        return SOLVED
    if not fits_a_word(deck):
        return TOO_LARGE
    sort_by_value(deck)
    ends.unit = score_unit(deck)
    ends.scores = rise // ends.unit + 1
    if not (
        deck.size <= SMALL_FOR_ENDINGS and ends.scores <= FEW_SCORES and can_walk(deck, ENDINGS)
        and (not deck.live.stay_at or most_hands(deck) <= FEW_HANDS)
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


cdef inline Status endings_of(
    Deck *deck, Limits limits, Progress *progress, Needs *needs, dict stops, dict busts,
    double *bust, double *full_hand,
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
