# The forward sum for plain decks, as Python calls it; `python/forward.py` is its twin.

cimport cython
from cpython.ref cimport PyObject
from libc.math cimport INFINITY

from .plain.choose cimport Limits, Needs, endings_of, forward_sum, rough_memory
from .plain.deck cimport Deck, Measure, add_extras, add_number, start_deck
from .native cimport (
    DEFAULT_MEMORY_LIMIT, INVALID, MAX_COPIES, MAX_KINDS, MAX_VALUE, NO_MEMORY,
    SECONDS_AT_DEFAULT_LIMIT, SOLVED, TOO_LARGE, Status, Watch, raise_failure, start_watch,
)
from .plain.rule cimport set_rule


def shared_constants():
    """What `_common/limits.py` and `capi.py` must agree with."""
    return {
        "MAX_KINDS": MAX_KINDS, "MAX_COPIES": MAX_COPIES, "MAX_VALUE": MAX_VALUE,
        "DEFAULT_MEMORY_LIMIT": DEFAULT_MEMORY_LIMIT,
        "SECONDS_AT_DEFAULT_LIMIT": SECONDS_AT_DEFAULT_LIMIT,
        "OK": SOLVED, "INVALID": INVALID, "TOO_LARGE": TOO_LARGE, "NO_MEMORY": NO_MEMORY,
    }


@cython.final
cdef class ForwardCall:
    # What one call needs, off the stack: a progress callback runs on that, and may call again.
    cdef Deck deck
    cdef Watch watch
    cdef Limits limits
    cdef Needs needs
    cdef object budget, report

    def __cinit__(self, game, budget):
        self.budget, self.report = budget, budget.report
        self.limits = Limits(budget.memory, budget.seconds * 1e9)
        self.needs = Needs(0, INFINITY)
        start_watch(&self.watch, <PyObject *>self.report)
        start_deck(&self.deck, game.score, game.busts)
        cdef bint fits = True
        for value in game.extras:
            fits &= add_extras(&self.deck, value, 1) == SOLVED
        for value, copies in game.numbers:
            fits &= add_number(&self.deck, value, copies) == SOLVED
        if not fits:
            raise ValueError("this game is past the bounds of the forward sum")
        if game.room is not None:
            self.deck.room = min(game.room, self.deck.room)
        set_rule(&self.deck, game.rule, game.target)

    cdef int check(self, Status status) except -1:
        if status == TOO_LARGE:
            memory = self.needs.memory or rough_memory(&self.deck)
            self.budget.refuse(memory, self.needs.nanoseconds / 1e9)
        return raise_failure(status)


def plain_sum(game, Measure measure, budget):
    cdef ForwardCall call = ForwardCall(game, budget)
    cdef Status status
    cdef double total
    with nogil:
        status = forward_sum(&call.deck, measure, call.limits, &call.watch, &call.needs, &total)
    call.check(status)
    return total


def plain_endings(game, budget):
    cdef ForwardCall call = ForwardCall(game, budget)
    cdef double bust, full_hand
    stops = {}
    call.check(endings_of(&call.deck, call.limits, &call.watch, &call.needs, stops, &bust, &full_hand))
    return stops, bust, full_hand
