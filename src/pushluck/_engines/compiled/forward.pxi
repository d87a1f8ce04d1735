# The forward sum for plain decks, as Python calls it; `python/forward.py` is its twin.

cimport cython
from cpython.ref cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from .plain.choose cimport Limits, Needs, choose_rows, forward_sum
from .plain.deck cimport (
    BUSTS, GAINS, Deck, Measure, add_extras, add_number, fits_a_word, start_deck,
)
from .plain.layout cimport RowPlan, make_layout
from .native cimport (
    DEFAULT_MEMORY_LIMIT, INVALID, MAX_COPIES, MAX_KINDS, MAX_VALUE, NO_MEMORY,
    SECONDS_AT_DEFAULT_LIMIT, SOLVED, TOO_LARGE, Status, Watch, expect_work, pl_allocate,
    pl_release, raise_failure, start_watch,
)
from .plain.rows cimport Chances, find_endings, score_range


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
    cdef object game, budget, report

    def __cinit__(self, game, budget):
        self.game, self.budget, self.report = game, budget, budget.report
        self.limits = Limits(budget.memory, budget.seconds * 1e9)
        self.needs = Needs(0, INFINITY)
        start_watch(&self.watch, <PyObject *>self.report)
        start_deck(&self.deck, game.score, game.busts)
        cdef bint fits = True
        for value in game.extras:
            fits &= add_extras(&self.deck, value, 1) == SOLVED
        for value, copies in game.numbers:
            fits &= add_number(&self.deck, value, copies) == SOLVED
        if not fits or not fits_a_word(&self.deck):
            raise ValueError("this game is past the bounds of the forward sum")
        if game.room is not None:
            self.deck.room = min(game.room, self.deck.room)

    cdef int check(self, Status status) except -1:
        if status == TOO_LARGE:
            memory = self.needs.memory or 8 * self.game.rough_states()
            self.budget.refuse(memory, self.needs.nanoseconds / 1e9)
        return raise_failure(status)

    @property
    def method(self):
        return ("formula", "narrow walk", "walk", "rows", "integral")[<int>self.deck.method]

    def sum(self, bint of_busts):
        cdef Measure measure = BUSTS if of_busts else GAINS
        cdef Status status
        cdef double total
        with nogil:
            status = forward_sum(&self.deck, measure, self.limits, &self.watch, &self.needs, &total)
        self.check(status)
        return total


def expected_gain(game, budget):
    """What optimal play adds, on average, to the score of a live starting hand."""
    return ForwardCall(game, budget).sum(of_busts=False)


def bust_chance(game, budget):
    """The chance that optimal play from a live starting hand ends in a bust."""
    return ForwardCall(game, budget).sum(of_busts=True)


def endings(game, int64_t stay_at, budget):
    """From a live starting hand: the chance of each final score, of a bust and of a full hand."""
    cdef ForwardCall call = ForwardCall(game, budget)
    cdef RowPlan plan
    cdef Chances ends = Chances(NULL, 0, 0)
    cdef Status status
    cdef int64_t i, scores = 0
    with nogil:
        status = choose_rows(
            &plan, make_layout(&call.deck, stay_at), True, call.limits, INFINITY, &call.watch,
            &call.needs,
        )
        if status == SOLVED:
            scores = score_range(&plan)
            ends.stops = <double *>pl_allocate(scores, sizeof(double))
            expect_work(&call.watch, plan.cost)
            status = find_endings(&plan, &ends, &call.watch) if ends.stops != NULL else NO_MEMORY
            pl_release(plan.rows)
    try:
        call.check(status)
        stops = {}
        for i in range(scores):
            if ends.stops[i] > 0:
                if len(stops) % 4096 == 4095:
                    call.report(1.0)
                stops[call.deck.score + i * plan.layout.score_unit] = ends.stops[i]
        return stops, ends.bust, ends.full_hand
    finally:
        pl_release(ends.stops)
