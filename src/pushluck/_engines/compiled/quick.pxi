# Small decks straight from lists and arrays, with no Python on the way. Whatever is
# not small and valid is left to the checks in Python, which name the fault.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.ref cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from .choose cimport is_small, small_total_gain
from .deck cimport Deck, read_counts
from .native cimport NO_MEMORY, SOLVED, Status, Watch, raise_failure, start_watch


cdef extern from "c/small_int.h":
    int64_t small_int "pl_small_int"(PyObject *item)


cdef enum:
    QUICK_LENGTH = 256
    BATCH_COUNTS = 1 << 17


cdef inline bint copy_counts(object row, int64_t *counts, Py_ssize_t *n) except -1:
    # Copies a short list or tuple of ints.
    cdef PyObject **items
    cdef Py_ssize_t i
    if type(row) is not list and type(row) is not tuple:
        return False
    with cython.critical_section(row):
        n[0] = PySequence_Fast_GET_SIZE(row)
        if n[0] > QUICK_LENGTH:
            return False
        items = PySequence_Fast_ITEMS(row)
        for i in range(n[0]):
            counts[i] = small_int(items[i])
    return True


cdef inline Status score_if_small(
    const int64_t *counts, Py_ssize_t n, Watch *watch, double *score
) noexcept nogil:
    # The score is negative for a deck that is left to Python.
    cdef Deck deck
    if read_counts(&deck, counts, n) != SOLVED or not is_small(&deck):
        score[0] = -1
        return SOLVED
    return small_total_gain(&deck, watch, score)


@cython.always_allow_keywords(False)
@cython.binding(False)
def quick_score(deck):
    """The expected score of a small, valid list of counts; None for anything else."""
    cdef int64_t[QUICK_LENGTH] counts
    cdef Py_ssize_t n
    cdef Watch watch
    cdef double score
    start_watch(&watch, NULL)
    if copy_counts(deck, counts, &n) and score_if_small(counts, n, &watch, &score) == SOLVED:
        return score if score >= 0 else None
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
                    status = score_if_small(counts + offsets[i], n, &watch, scores + i)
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
                    status = score_if_small(<int64_t *>counts.buf + i * n, n, &watch, score + i)
                    if status != SOLVED:
                        break
            raise_failure(status)
            return [i for i in range(total) if score[i] < 0]
        finally:
            PyBuffer_Release(&scores)
    finally:
        PyBuffer_Release(&counts)
