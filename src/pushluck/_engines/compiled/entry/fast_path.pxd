# Small games straight from what the user passed, with no budget. Anything else is left to Python.
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t

from ..native cimport SOLVED, TOO_LARGE, Status, Progress, start_progress
from ..objective cimport FOR_AVERAGE, objective_of
from ..plain.choose cimport Limits, is_small
from ..plain.deck cimport Deck, start_deck
from ..plain.totals cimport small_mean
from ..position cimport NUMBER, Card, Rules, first_position
from ..reading cimport NOT_READ, QUICK_LENGTH, read_deck, read_rules
from .advice cimport Advice, advise_on, best_value
from .method cimport FIRST_CHOICE_IF_SMALL, Solved


cdef enum:
    QUICK_NANOSECONDS = 5000000  # no longer than Python lets a thread keep the GIL

cdef struct Quick:
    Rules rules
    double memory
    Progress progress


cdef inline int start_quick(Quick *quick, tuple rules, double memory, PyObject *report) except -1:
    quick.memory = memory
    start_progress(&quick.progress, report)
    return read_rules(&quick.rules, rules)


cdef inline Status score_numbers(
    Quick *quick, const Card *cards, int count, double *score
) noexcept nogil:
    # The commonest game of all takes no detour. TOO_LARGE if this is another.
    cdef Deck deck
    cdef int i, size = 0, unusual = 0
    cdef int64_t total = 0, worth = 0
    if quick.rules.bonus_count:
        return TOO_LARGE
    # As `add_number` would, but with no branch, since the reader has checked the limits.
    for i in range(count - 1, -1, -1):
        unusual |= (cards[i].role != NUMBER) | (cards[i].amount < 0)
        deck.value[size], deck.copies[size] = cards[i].amount, cards[i].copies
        size += cards[i].copies > 0
        total += cards[i].copies
        worth += <int64_t>cards[i].amount * cards[i].copies
    if unusual:
        return TOO_LARGE
    start_deck(&deck, 0, 0)
    deck.size, deck.cards, deck.worth, deck.room = size, total, worth, quick.rules.max_cards
    return small_mean(&deck, &quick.progress, score) if is_small(&deck) else TOO_LARGE


cdef inline Status score_any(
    Quick *quick, const Card *cards, int count, double *score
) noexcept nogil:
    cdef Limits limits = Limits(quick.memory, QUICK_NANOSECONDS)
    cdef Solved solved
    cdef Advice advice = Advice(False, 0, 0, 0)
    solved.position = first_position(&quick.rules, cards, count)
    solved.objective = objective_of(FOR_AVERAGE, 0)
    cdef Status status = advise_on(&solved, FIRST_CHOICE_IF_SMALL, limits, &quick.progress, &advice)
    if status == SOLVED:
        score[0] = best_value(advice)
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
