# The forward sum for plain decks; `python/forward.py` is its twin.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.ref cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t
from libc.stdlib cimport free, llabs, malloc
from libc.string cimport memset

from .native cimport (
    CANCELLED, INVALID, NO_MEMORY, PL_AVX512, PL_VERSION, SOLVED, TOO_LARGE, Status, Watch,
    cancelled, expect_work, pl_allocate, pl_can_run, pl_release, raise_failure, start_watch,
)


cdef extern from "c/small_int.h":
    int64_t small_int "pl_small_int"(PyObject *item)


cdef extern from "c/forward_steps.h" nogil:
    enum:
        SIZE_BITS "PL_SIZE_BITS"
    ctypedef struct Hands "pl_hands":
        int64_t *risk
        int64_t *gain
        double *weight
    ctypedef struct Tail "pl_tail":
        double *value
        double *spare
        double *loss
        double *weight
        const double *chance
    ctypedef struct Steps "pl_forward_steps":
        int lanes
        int (*grow)(const Hands *, int, int, int64_t, int64_t) noexcept nogil
        double (*sum_gains)(const Hands *, int, int, const Tail *) noexcept nogil
        void (*add_scaled)(double *, const double *, double, Py_ssize_t) noexcept nogil
        double (*narrow_walk)(
            const int32_t *, const int32_t *, int, int64_t, int64_t
        ) noexcept nogil
    const Steps *pl_choose_forward_steps(int isa)


cdef enum:
    TAIL = 4  # PL_TAIL

include "deck.pxi"
include "walk.pxi"
include "layout.pxi"
include "rows.pxi"
include "choose.pxi"

cdef const Steps *steps


cdef void use_forward_steps(int isa) noexcept:
    global steps
    steps = pl_choose_forward_steps(isa)


cdef int check(Status status, Needs needs, game, budget) except -1:
    if status == TOO_LARGE:
        budget.refuse(needs.memory or 8 * game.rough_states(), needs.nanoseconds / 1e9)
    return raise_failure(status)


def expected_gain(game, budget):
    """What optimal play adds, on average, to the score of the starting hand."""
    cdef Deck deck
    cdef Watch watch
    cdef Needs needs = Needs(0, 0)
    cdef Limits limits = Limits(budget.memory, budget.seconds * 1e9)
    cdef Status status
    cdef double gain
    read_numbers(&deck, game.numbers, game.score, game.busts)
    report = budget.report
    start_watch(&watch, <PyObject *>report)
    with nogil:
        status = total_gain(&deck, limits, &watch, &needs, &gain)
    check(status, needs, game, budget)
    return gain


def endings(game, int64_t stay_at, budget):
    """The chance of stopping on each score, and of a bust, from a live starting hand."""
    cdef Deck deck
    cdef Watch watch
    cdef Plan plan
    cdef Needs needs = Needs(0, INFINITY)
    cdef Limits limits = Limits(budget.memory, budget.seconds * 1e9)
    cdef Status status
    cdef double bust = 0
    cdef double *stops = NULL
    cdef int64_t i, scores = 0
    read_numbers(&deck, game.numbers, game.score, game.busts)
    report = budget.report
    start_watch(&watch, <PyObject *>report)
    with nogil:
        status = choose_rows(
            &plan, make_layout(&deck, stay_at), True, limits, INFINITY, &watch, &needs
        )
        if status == SOLVED:
            scores = score_range(&plan)
            stops = <double *>pl_allocate(scores, sizeof(double))
            expect_work(&watch, plan.cost)
            status = find_endings(&plan, stops, &bust, &watch) if stops != NULL else NO_MEMORY
            pl_release(plan.rows)
    try:
        check(status, needs, game, budget)
        chances = {}
        for i in range(scores):
            if stops[i] > 0:
                if len(chances) % 4096 == 4095:
                    report(1.0)
                chances[deck.score + i * plan.layout.score_unit] = stops[i]
        return chances, bust
    finally:
        pl_release(stops)
