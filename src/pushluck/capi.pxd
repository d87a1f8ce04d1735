# Both functions run without the GIL, from any thread, and set `result` only if they return OK.
from libc.stdint cimport int64_t, uint8_t


cdef enum:
    OK = 0
    INVALID = 1  # a negative count or length, a NULL pointer, or a held number with no copies
    TOO_LARGE = 2  # past a limit on decks, or the default memory_limit
    NO_MEMORY = 3

# The expected score of the deck with counts[v] copies of each v < n.
cdef int expected_score(const int64_t *counts, Py_ssize_t n, double *result) noexcept nogil

# 1 to draw or 0 to stop, holding each v with held[v] != 0. `counts` includes the hand.
cdef int should_draw(
    const int64_t *counts, const uint8_t *held, Py_ssize_t n, int *result
) noexcept nogil
