"""Calls pushluck from a Numba function."""

import ctypes

import numba
import numpy as np
from numba.extending import get_cython_function_address

signature = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_ssize_t, ctypes.c_void_p)
expected_score = signature(get_cython_function_address("pushluck.capi", "expected_score"))


@numba.njit(nogil=True)
def total_score(decks):
    """`decks` is a C-ordered int64 array."""
    score, total = np.zeros(1), 0.0
    for deck in decks:
        if expected_score(deck.ctypes, len(deck), score.ctypes) != 0:
            raise ValueError("a deck is invalid or too large")
        total += score[0]
    return total


if __name__ == "__main__":
    print(total_score(np.array([[1, 1, 1], [1, 3, 0]], dtype=np.int64)))
