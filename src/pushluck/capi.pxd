# Each function runs without the GIL, from any thread, and sets its results only if it returns OK.
from libc.stdint cimport int64_t, uint8_t


cdef enum:
    OK = 0
    INVALID = 1  # a negative count or length, a NULL pointer, or a hand that the deck cannot give
    TOO_LARGE = 2  # past a limit on decks, or the default memory_limit
    NO_MEMORY = 3

# The expected score of the deck with counts[v] copies of each v < n.
cdef int expected_score(const int64_t *counts, Py_ssize_t n, double *result) noexcept nogil

# 1 to draw or 0 to stop, holding each v with held[v] != 0. `counts` includes the hand.
cdef int should_draw(
    const int64_t *counts, const uint8_t *held, Py_ssize_t n, int *result
) noexcept nogil

# The advice in any draw game. `game` is the address of what `prepare` returned, and `hand[i]` and
# `seen[i]` count its `cards[i]`. `values` gets three: the worth of stopping, the worth of drawing
# (NaN if no draw is allowed), and the next card's chance of a bust.
cdef int advise(
    const void *game, const int64_t *hand, const int64_t *seen, int *draw, double *values
) noexcept nogil
