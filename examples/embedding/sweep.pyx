"""A Cython extension that calls pushluck without the GIL. Build: cythonize -i sweep.pyx"""

from libc.stdint cimport int64_t, uint8_t

from pushluck.capi cimport OK, expected_score, should_draw


def total_score(const int64_t[:, ::1] decks):
    cdef double score, total = 0
    cdef Py_ssize_t row
    cdef int code = OK
    with nogil:
        for row in range(decks.shape[0]):
            code = expected_score(&decks[row, 0], decks.shape[1], &score)
            if code != OK:
                break
            total += score
    if code != OK:
        raise ValueError(f"row {row} gave code {code}")
    return total


def draws(const int64_t[::1] counts, const uint8_t[::1] held):
    cdef int draw
    if len(held) != len(counts) or should_draw(&counts[0], &held[0], len(counts), &draw) != OK:
        raise ValueError("no such position")
    return bool(draw)
