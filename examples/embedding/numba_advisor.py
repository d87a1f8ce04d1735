"""Flip 7 advice inside a Numba function."""

import ctypes

import numba
import numpy as np
from numba.extending import get_cython_function_address

from pushluck import capi, flip7

signature = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_size_t, *[ctypes.c_void_p] * 4)
advise = signature(get_cython_function_address("pushluck.capi", "advise"))


@numba.njit(nogil=True)
def call_for(address, hand, seen):
    """`hand` and `seen` are int64 arrays that count each of the game's cards."""
    draw, values = np.zeros(1, np.intc), np.zeros(3)
    if advise(address, hand.ctypes, seen.ctypes, draw.ctypes, values.ctypes) != 0:
        raise ValueError("no such position")
    return draw[0] == 1, values[1]


if __name__ == "__main__":
    game = capi.prepare(flip7.DECK, rules=flip7.RULES)
    hand = np.array([card in (10, 12) for card in game.cards], np.int64)
    draws, worth = call_for(game.address, hand, np.zeros_like(hand))
    print(draws, round(worth, 4))
