# Small games straight from what the user passed. Anything else is left to Python.

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.ref cimport PyObject
from libc.math cimport NAN, isnan
from libc.stdlib cimport free, malloc

from .advice cimport Advice, advise_on, fields_of
from .plain.choose cimport Limits, is_small, small_mean
from .plain.deck cimport Deck, add_number, start_deck
from .native cimport (
    DEFAULT_MEMORY_LIMIT, NO_MEMORY, SOLVED, TOO_LARGE, Status, Watch, raise_failure,
    start_watch,
)
from .reading cimport (
    NOT_READ, QUICK_LENGTH, Holding, read_deck, read_position, read_rules, read_strided,
)
from .table.cells cimport Policy, Worths
from .position cimport NUMBER, Card, Rules, Position, first_turn


cdef enum:
    QUICK_NANOSECONDS = 5000000  # no longer than Python lets a thread keep the GIL
    BATCH_CARDS = 1 << 16

cdef bint is_chosen = True

cdef struct Quick:
    Rules rules
    double memory
    Watch watch


cdef inline int start_quick(Quick *quick, tuple rules, double memory, PyObject *report) except -1:
    quick.memory = memory
    start_watch(&quick.watch, report)
    return read_rules(&quick.rules, rules)


cdef inline Status score_numbers(
    Quick *quick, const Card *cards, int count, double *score
) noexcept nogil:
    # The commonest game of all takes no detour. TOO_LARGE if this is another.
    cdef Deck deck
    cdef int i
    if quick.rules.bonus_count:
        return TOO_LARGE
    start_deck(&deck, 0, 0)
    deck.room = quick.rules.max_cards
    for i in range(count - 1, -1, -1):
        if cards[i].role != NUMBER or add_number(&deck, cards[i].amount, cards[i].copies) != SOLVED:
            return TOO_LARGE
    return small_mean(&deck, &quick.watch, score) if is_small(&deck) else TOO_LARGE


cdef Status advise_quickly(Quick *quick, const Position *turn, Advice *advice) noexcept nogil:
    cdef Policy policy = Policy(Worths(0, NULL, NULL, 0, 0, 0), False, 0)
    cdef Limits limits = Limits(quick.memory, QUICK_NANOSECONDS)
    return advise_on(turn, &policy, limits, True, &quick.watch, advice)


cdef Status score_any(Quick *quick, const Card *cards, int count, double *score) noexcept nogil:
    cdef Position turn = first_turn(&quick.rules, cards, count)
    cdef Advice advice
    cdef Status status = advise_quickly(quick, &turn, &advice)
    if status == SOLVED:
        score[0] = advice.draw_value if advice.draw_value > advice.stop_value else advice.stop_value
    return status


cdef inline Status score_if_small(
    Quick *quick, const Card *cards, int count, double *score
) noexcept nogil:
    # The score is NaN for a deck that is left to Python.
    cdef Status status = TOO_LARGE
    if count != NOT_READ:
        status = score_numbers(quick, cards, count, score)
        if status == TOO_LARGE:
            status = score_any(quick, cards, count, score)
    if status == TOO_LARGE:
        score[0] = NAN
        return SOLVED
    return status


cdef inline object score_or_none(deck, tuple rules, double memory):
    cdef Card[QUICK_LENGTH] cards
    cdef Quick quick
    cdef double score
    cdef int count = read_deck(cards, deck, rules[3])
    if count == NOT_READ:
        return None
    start_quick(&quick, rules, memory, NULL)
    cdef Status status = score_numbers(&quick, cards, count, &score)
    if status == TOO_LARGE:
        with nogil:
            status = score_any(&quick, cards, count, &score)
    return score if status == SOLVED else None


def quick_score(deck, tuple rules not None, double memory, /):
    """The expected score of a small, valid deck; None for any other."""
    return score_or_none(deck, rules, memory)


def with_fast_path(general, tuple no_rules not None, default_limit):
    """`expected_score`, which is `general` with a short cut.

    A Python function's frame and defaults would take longer than a small deck does.
    """

    def expected_score(deck, *, rules=None, exact=False, memory_limit=default_limit, progress=None):
        if is_chosen and exact is False and progress is None and memory_limit is default_limit:
            described = no_rules if rules is None else getattr(rules, "_for_engines", None)
            if type(described) is tuple:
                score = score_or_none(deck, <tuple>described, DEFAULT_MEMORY_LIMIT)
                if score is not None:
                    return score
        return general(deck, rules=rules, exact=exact, memory_limit=memory_limit, progress=progress)

    return expected_score


def stand_down():
    """Make `expected_score` leave everything to the backend that has replaced this one."""
    global is_chosen
    is_chosen = False


def quick_advice(deck, tuple rules not None, hand, seen, /):
    """The fields of the advice for a small, valid position; None for any other."""
    cdef Card[QUICK_LENGTH] cards
    cdef Holding holding
    cdef Quick quick
    cdef Advice advice
    cdef Status status
    cdef int count = read_deck(cards, deck, rules[3])
    if count == NOT_READ:
        return None
    start_quick(&quick, rules, DEFAULT_MEMORY_LIMIT, NULL)
    cdef Position turn = first_turn(&quick.rules, cards, count)
    names = dict.keys(deck) if isinstance(deck, dict) else range(count)
    places = {name: place for place, name in enumerate(names)}
    if not read_position(&holding, &turn, places, hand, seen):
        return None
    with nogil:
        status = advise_quickly(&quick, &turn, &advice)
    return fields_of(advice) if status == SOLVED else None


@cython.boundscheck(True)
def quick_scores(
    decks, list out, Py_ssize_t first, Py_ssize_t count, tuple rules not None, double memory, report
):
    """Score the small, valid decks among `count` from `first` into `out`; list the others."""
    cdef Py_ssize_t start = 0, end, i, used
    cdef Quick quick
    cdef Status status = SOLVED
    cdef list others = []
    start_quick(&quick, rules, memory, <PyObject *>report)
    cdef double *scores = <double *>malloc(12 * count + BATCH_CARDS * sizeof(Card))
    if scores == NULL:
        raise_failure(NO_MEMORY)
    cdef int *sizes = <int *>(scores + count)
    cdef Card *cards = <Card *>(sizes + count)
    meanings = rules[3]
    try:
        while start < count:
            end, used = start, 0
            while end < count and used + QUICK_LENGTH <= BATCH_CARDS:
                sizes[end] = read_deck(cards + used, decks[first + end], meanings)
                used += max(sizes[end], 0)
                end += 1
            with nogil:
                used = 0
                for i in range(start, end):
                    status = score_if_small(&quick, cards + used, sizes[i], scores + i)
                    used += max(sizes[i], 0)
                    if status != SOLVED:
                        break
            raise_failure(status)
            start = end
        for i in range(count):
            if isnan(scores[i]):
                others.append(i)
            else:
                out[first + i] = scores[i]
        return others
    finally:
        free(scores)


def quick_array_scores(decks, out, tuple rules not None, double memory, report):
    """Score the small, valid rows of a C-ordered int64 array into `out`; list the others."""
    cdef Py_buffer counts, scores
    cdef Card[QUICK_LENGTH] cards
    cdef Py_ssize_t i, total = len(out), n = decks.shape[1]
    cdef Quick quick
    cdef Status status = SOLVED
    cdef double *score
    cdef int size
    start_quick(&quick, rules, memory, <PyObject *>report)
    PyObject_GetBuffer(decks, &counts, PyBUF_C_CONTIGUOUS)
    try:
        PyObject_GetBuffer(out, &scores, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        try:
            if counts.len != 8 * total * n or scores.len != 8 * total:
                raise ValueError("the arrays do not match")
            score = <double *>scores.buf
            with nogil:
                for i in range(total):
                    size = read_strided(cards, <char *>counts.buf + 8 * i * n, n, 8, b"q", 8)
                    status = score_if_small(&quick, cards, size, score + i)
                    if status != SOLVED:
                        break
            raise_failure(status)
            return [i for i in range(total) if isnan(score[i])]
        finally:
            PyBuffer_Release(&scores)
    finally:
        PyBuffer_Release(&counts)
