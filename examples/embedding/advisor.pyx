"""Advice under any rules, from Cython without the GIL. Build: cythonize -i advisor.pyx"""

from libc.stdint cimport int64_t

from pushluck.capi cimport OK, advise


def count_draws(game, const int64_t[:, ::1] hands, const int64_t[::1] seen):
    """How many of the hands should draw. `game` is from `pushluck.capi.prepare`."""
    cdef const void *address = <const void *><size_t>game.address
    cdef double[3] values
    cdef Py_ssize_t row
    cdef int draw = 0, draws = 0, code = OK
    if not hands.shape[1] == seen.shape[0] == len(game.cards):
        raise ValueError("a hand and the cards seen each need a count for every card")
    with nogil:
        for row in range(hands.shape[0]):
            code = advise(address, &hands[row, 0], &seen[0], &draw, values)
            if code != OK:
                break
            draws += draw
    if code != OK:
        raise ValueError(f"row {row} gave code {code}")
    return draws
