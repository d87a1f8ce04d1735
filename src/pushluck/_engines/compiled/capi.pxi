# The functions behind pushluck.capi. They never touch the interpreter.

from libc.stdint cimport int64_t, uint8_t

from .choose cimport Needs, default_limits, total_gain
from .deck cimport Deck, first_gain, read_counts
from .native cimport INVALID, SOLVED, Status, Watch, start_watch


cdef int expected_score(const int64_t *counts, Py_ssize_t n, double *result) noexcept nogil:
    cdef Deck deck
    cdef Watch watch
    cdef Needs needs
    cdef double score
    if n < 0 or result == NULL or (n > 0 and counts == NULL):
        return INVALID
    cdef Status status = read_counts(&deck, counts, n)
    if status == SOLVED:
        start_watch(&watch, NULL)
        status = total_gain(&deck, default_limits(), &watch, &needs, &score)
    if status == SOLVED:
        result[0] = score
    return status


cdef int should_draw(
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
