"""The forward sum for plain decks; `_python/forward.py` is its twin."""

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
    QUICK_LENGTH = 256
    BATCH_COUNTS = 1 << 17

include "deck.pxi"
include "walk.pxi"
include "layout.pxi"
include "rows.pxi"
include "choose.pxi"
include "capi.pxi"

VERSION = PL_VERSION.decode()
RUNNABLE = [isa for isa in range(PL_AVX512 + 1) if pl_can_run(isa)]

cdef const Steps *steps = pl_choose_forward_steps(max(RUNNABLE))


def use(int isa):
    global steps
    if not pl_can_run(isa):
        raise ValueError(f"this CPU cannot run instruction set {isa}")
    steps = pl_choose_forward_steps(isa)


cdef inline bint score_if_small(
    const int64_t *counts, Py_ssize_t n, Watch *watch, double *score, Status *status
) noexcept nogil:
    cdef Deck deck
    if read_counts(&deck, counts, n) != SOLVED or not is_small(&deck):
        return False
    status[0] = small_total_gain(&deck, watch, score)
    return status[0] == SOLVED


@cython.always_allow_keywords(False)
@cython.binding(False)
def quick_score(deck):
    """The expected score of a small, valid list of counts; None for anything else."""
    cdef int64_t[QUICK_LENGTH] counts
    cdef Py_ssize_t n
    cdef Watch watch
    cdef Status status
    cdef double score
    start_watch(&watch, NULL)
    if copy_counts(deck, counts, &n) and score_if_small(counts, n, &watch, &score, &status):
        return score
    return None


@cython.boundscheck(True)
def quick_scores(decks, list out, Py_ssize_t first, Py_ssize_t count, report):
    """Score the small, valid decks among `count` from `first` into `out`; list the others."""
    cdef Py_ssize_t start = 0, end, i, used, n
    cdef Watch watch
    cdef Status status = SOLVED
    cdef list others = []
    cdef int64_t *counts = <int64_t *>malloc(8 * (BATCH_COUNTS + 2 * count + 1))
    if counts == NULL:
        raise_failure(NO_MEMORY)
    cdef int64_t *offsets = counts + BATCH_COUNTS
    cdef double *scores = <double *>(offsets + count + 1)
    start_watch(&watch, <PyObject *>report)
    try:
        while start < count:
            end, used = start, 0
            offsets[start] = 0
            while end < count and used + QUICK_LENGTH <= BATCH_COUNTS:
                if not copy_counts(decks[first + end], counts + used, &n):
                    n, counts[used] = 1, -1
                used += n
                end += 1
                offsets[end] = used
            with nogil:
                for i in range(start, end):
                    n = offsets[i + 1] - offsets[i]
                    if not score_if_small(counts + offsets[i], n, &watch, scores + i, &status):
                        scores[i] = -1
                        if status != SOLVED:
                            break
            raise_failure(status)
            start = end
        for i in range(count):
            if scores[i] < 0:
                others.append(i)
            else:
                out[first + i] = scores[i]
        return others
    finally:
        free(counts)


def quick_array_scores(decks, out, report):
    """Score the small, valid rows of a C-ordered int64 array into `out`; list the others."""
    cdef Py_buffer counts, scores
    cdef Py_ssize_t i, total = len(out), n = decks.shape[1]
    cdef Watch watch
    cdef Status status = SOLVED
    cdef double *score
    start_watch(&watch, <PyObject *>report)
    PyObject_GetBuffer(decks, &counts, PyBUF_C_CONTIGUOUS)
    try:
        PyObject_GetBuffer(out, &scores, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        try:
            if counts.len != 8 * total * n or scores.len != 8 * total:
                raise ValueError("the arrays do not match")
            score = <double *>scores.buf
            with nogil:
                for i in range(total):
                    if not score_if_small(
                        <int64_t *>counts.buf + i * n, n, &watch, score + i, &status
                    ):
                        score[i] = -1
                        if status != SOLVED:
                            break
            raise_failure(status)
            return [i for i in range(total) if score[i] < 0]
        finally:
            PyBuffer_Release(&scores)
    finally:
        PyBuffer_Release(&counts)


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
