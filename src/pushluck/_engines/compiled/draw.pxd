# Declaring these here puts them in __pyx_capi__, which pushluck.capi publishes.
from libc.stdint cimport int64_t, uint8_t


cdef int expected_score(const int64_t *counts, Py_ssize_t n, double *result) noexcept nogil
cdef int should_draw(
    const int64_t *counts, const uint8_t *held, Py_ssize_t n, int *result
) noexcept nogil
cdef int advise(
    const void *game, const int64_t *hand, const int64_t *seen, int *draw, double *values
) noexcept nogil
