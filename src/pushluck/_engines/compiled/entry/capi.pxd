# The work behind pushluck.capi. It never touches the interpreter.
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, malloc

from ..native cimport INVALID, NO_MEMORY, SOLVED, Status, Progress, start_progress
from ..plain.choose cimport Needs, default_limits
from ..plain.deck cimport MEAN, Deck, first_gain, read_counts
from ..plain.totals cimport forward_sum
from ..position cimport Card, take_out
from .advice cimport Advice, advise_on
from .method cimport FIRST_CHOICE, Solved


cdef inline Status score_counts(const int64_t *counts, Py_ssize_t n, double *result) noexcept nogil:
    cdef Deck deck
    cdef Progress progress
    cdef Needs needs
    cdef double score
    if n < 0 or result == NULL or (n > 0 and counts == NULL):
        return INVALID
    cdef Status status = read_counts(&deck, counts, n)
    if status == SOLVED:
        start_progress(&progress, NULL)
        status = forward_sum(&deck, MEAN, default_limits(), &progress, &needs, &score)
    if status == SOLVED:
        result[0] = score
    return status


cdef inline Status draws_on_counts(
    const int64_t *counts, const uint8_t *held, Py_ssize_t n, int *result
) noexcept nogil:
    cdef Deck deck
    cdef Py_ssize_t value
    if n < 0 or result == NULL or (n > 0 and (counts == NULL or held == NULL)):
        return INVALID
    cdef Status status = read_counts(&deck, counts, n)
    if status != SOLVED:
        return status
    for value in range(n):
        if held[value]:
            if counts[value] == 0:
                return INVALID
            deck.score += value
            deck.busts += counts[value] - 1
            deck.worth -= counts[value] * value
    result[0] = first_gain(&deck) > 0
    return SOLVED


cdef inline Status advise_prepared(
    const Solved *game, const int64_t *hand, const int64_t *seen, int *draw, double *values
) noexcept nogil:
    cdef Advice advice
    cdef Progress progress
    if game == NULL or draw == NULL or values == NULL:
        return INVALID
    cdef Solved solved = game[0]
    if solved.position.count and (hand == NULL or seen == NULL):
        return INVALID
    cdef Card *cards = <Card *>malloc((solved.position.count + 1) * sizeof(Card))
    if cards == NULL:
        return NO_MEMORY
    cdef Status status = take_out(&solved.position, cards, hand, seen)
    if status == SOLVED:
        start_progress(&progress, NULL)
        status = advise_on(&solved, FIRST_CHOICE, default_limits(), &progress, &advice)
    free(cards)
    if status == SOLVED:
        draw[0], values[0], values[1] = advice.draw, advice.stop_value, advice.draw_value
        values[2] = advice.bust_probability
    return status
