# The rows of a batch that need no checks and no plan. The others are left to Python.
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.ref cimport PyObject
from libc.math cimport NAN, isnan
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free, malloc

from ..native cimport MAX_COPIES, NO_MEMORY, SOLVED, TOO_LARGE, Status, raise_failure
from ..objective cimport Objective, objective_of
from ..plain.choose cimport Limits, Needs, is_small
from ..plain.deck cimport BUSTS, MEAN, SUCCESS, Deck
from ..plain.totals cimport Totals, find_totals
from ..position cimport Card, count_pile, first_position
from ..reading cimport NOT_READ, QUICK_LENGTH, read_deck
from .fast_path cimport QUICK_NANOSECONDS, Quick, score_any, score_numbers, start_quick
from .method cimport Solved, read_plain


cdef enum:
    READ_AT_ONCE = 1 << 16  # cards, while the GIL is held

cdef struct Batch:
    Quick quick
    Objective objective
    int64_t target
    int wanted  # the measures
    Py_ssize_t rows
    double *columns  # one after the other


cdef inline Status sweep_row(
    Batch *batch, const Card *cards, int count, double *row
) noexcept nogil:
    cdef Limits limits = Limits(batch.quick.memory, QUICK_NANOSECONDS)
    cdef Solved solved
    cdef Deck deck
    cdef Needs needs
    cdef Totals totals
    solved.position = first_position(&batch.quick.rules, cards, count)
    solved.pile, solved.objective = count_pile(&solved.position), batch.objective
    if not read_plain(&deck, &solved) or not is_small(&deck):
        return TOO_LARGE
    deck.target = batch.target
    cdef Status status = find_totals(
        &deck, batch.wanted, limits, &batch.quick.progress, &needs, &totals
    )
    row[0], row[batch.rows] = totals.mean, totals.bust
    row[2 * batch.rows] = totals.success if batch.wanted & SUCCESS else totals.mean
    return status


cdef inline Status fill_row(
    Batch *batch, const Card *cards, int count, Py_ssize_t place
) noexcept nogil:
    # A row that is left to Python starts with NaN.
    cdef double *row = batch.columns + place
    cdef Status status = TOO_LARGE
    if count != NOT_READ and batch.wanted == MEAN:
        status = score_numbers(&batch.quick, cards, count, row)
        if status == TOO_LARGE:
            status = score_any(&batch.quick, cards, count, row)
    elif count != NOT_READ:
        status = sweep_row(batch, cards, count, row)
    if status != TOO_LARGE:
        return status
    row[0] = NAN
    return SOLVED


cdef inline int fill_from_decks(Batch *batch, decks, encoding) except -1:
    cdef Py_ssize_t start = 0, end, place, used
    cdef Status status = SOLVED
    cdef int *sizes = <int *>malloc(batch.rows * sizeof(int) + READ_AT_ONCE * sizeof(Card))
    if sizes == NULL:
        raise_failure(NO_MEMORY)
    cdef Card *cards = <Card *>(sizes + batch.rows)
    try:
        while start < batch.rows and status == SOLVED:
            end, used = start, 0
            while end < batch.rows and used + QUICK_LENGTH <= READ_AT_ONCE:
                sizes[end] = read_deck(cards + used, decks[end], encoding)
                used += max(sizes[end], 0)
                end += 1
            with nogil:
                used = 0
                for place in range(start, end):
                    status = fill_row(batch, cards + used, sizes[place], place)
                    used += max(sizes[place], 0)
                    if status != SOLVED:
                        break
            start = end
    finally:
        free(sizes)
    return raise_failure(status)


cdef inline int set_copies(Card *cards, int count, const int64_t *copies) noexcept nogil:
    cdef int i
    for i in range(count):
        if not 0 <= copies[i] <= MAX_COPIES:
            return NOT_READ
        cards[i].copies = <int32_t>copies[i]
    return count


cdef inline int fill_from_counts(Batch *batch, counts, pattern, encoding) except -1:
    cdef Card[QUICK_LENGTH] cards
    cdef Py_buffer view
    cdef Py_ssize_t place, width = len(pattern)
    cdef Status status = SOLVED
    cdef int count = read_deck(cards, pattern, encoding)
    PyObject_GetBuffer(counts, &view, PyBUF_C_CONTIGUOUS)
    if view.len != 8 * width * batch.rows:
        count = NOT_READ
    with nogil:
        for place in range(batch.rows):
            status = fill_row(
                batch, cards, set_copies(cards, count, <int64_t *>view.buf + place * width), place
            )
            if status != SOLVED:
                break
    PyBuffer_Release(&view)
    return raise_failure(status)


cdef inline tuple find_rows(decks, pattern, tuple rules, objective, target, double memory, report):
    cdef Batch batch
    cdef Py_ssize_t rows = len(decks), width = 1 if objective is None else 3, place
    cdef bytearray found = bytearray(8 * width * rows)
    start_quick(&batch.quick, rules, memory, <PyObject *>report)
    batch.rows, batch.columns, batch.wanted = rows, <double *><char *>found, MEAN
    if objective is not None:
        batch.objective = objective_of(objective.rule, objective.threshold)
        batch.target = target or 0
        batch.wanted = MEAN | BUSTS | (0 if target is None else SUCCESS)
    if pattern is None:
        fill_from_decks(&batch, decks, rules[3])
    else:
        fill_from_counts(&batch, decks, pattern, rules[3])
    cdef list columns = [], others = []
    numbers = memoryview(found).cast("d")
    for place in range(width):
        columns.append(numbers[place * rows : (place + 1) * rows])
    for place in range(rows):
        if isnan(batch.columns[place]):
            others.append(place)
    return columns, others
