# Reads the usual forms of deck into C. Whatever is unusual or invalid is left unread,
# for the checks in Python, which name the fault.
cimport cython
from cpython.buffer cimport PyBUF_FORMAT, PyBUF_STRIDES, PyBuffer_Release
from cpython.dict cimport PyDict_Next, PyDict_Size
from cpython.exc cimport PyErr_Clear
from cpython.ref cimport PyObject
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from .native cimport MAX_COPIES, MAX_KINDS, MAX_VALUE, SOLVED
from .position cimport FREEZE, NUMBER, Card, Effects, Position, Rules, first_position, take_out


cdef extern from "c/small_int.h":
    const int32_t UNREAD "PL_UNREAD"
    int32_t small_int "pl_small_int"(PyObject *item)
    bint type_starts "pl_type_starts"(PyObject *item, const char *name)


cdef extern from "Python.h":
    int try_buffer "PyObject_GetBuffer"(object exporter, Py_buffer *view, int flags)


cdef enum:
    QUICK_LENGTH = 256
    NOT_READ = -2

cdef struct Holding:  # how many of each card
    int64_t hand[QUICK_LENGTH]
    int64_t seen[QUICK_LENGTH]


cdef inline int read_rules(Rules *rules, tuple encoded) except -1:
    # From the tuple that `_draw/encoding.py` makes.
    cdef tuple bonuses = encoded[2]
    cdef int held
    rules.max_cards = small_int(<PyObject *>encoded[0])
    rules.alone = encoded[1] is True
    rules.bonus_count = <int>min(len(bonuses), MAX_KINDS + 1)
    for held in range(rules.bonus_count):
        rules.bonuses[held] = small_int(<PyObject *>bonuses[held])
    return 0


cdef inline int read_encoded(Position *position, Rules *rules, Card *cards, encoded) except -1:
    # From an `EncodedPosition`. `cards` has room for MAX_KINDS.
    cdef Effects *effects = &position.effects
    cdef int count = 0
    cdef Card card
    read_rules(rules, encoded.rules)
    for card.role, card.amount, card.copies in encoded.cards:
        if count == MAX_KINDS or not NUMBER <= card.role <= FREEZE or not is_within_limits(&card):
            raise ValueError("the position was not checked")
        cards[count] = card
        count += 1
    position[0] = first_position(rules, cards, count)
    position.held, position.points, position.added = encoded.held, encoded.points, encoded.added
    position.factor, position.busts = encoded.factor, encoded.busts
    effects.is_protected, effects.forced, effects.has_freeze = encoded.effects
    return 0


cdef inline bint is_within_limits(const Card *card) noexcept nogil:
    return 0 <= card.copies <= MAX_COPIES and -MAX_VALUE <= card.amount <= MAX_VALUE


cdef inline int read_deck(Card *cards, deck, encoding) except -1:
    # Returns how many cards, QUICK_LENGTH at most, or NOT_READ.
    if type(deck) is list or type(deck) is tuple:
        with cython.critical_section(deck):
            return read_items(cards, PySequence_Fast_ITEMS(deck), PySequence_Fast_GET_SIZE(deck))
    if type(deck) is dict or isinstance(deck, dict) and type(deck).items is (<object>dict).items:
        with cython.critical_section(deck):
            return read_pairs(cards, deck, encoding)
    if type_starts(<PyObject *>deck, "numpy.ndarray"):
        return read_array(cards, deck)
    return NOT_READ


cdef inline int read_items(Card *cards, PyObject **items, Py_ssize_t count) noexcept:
    cdef int value
    if count > QUICK_LENGTH:
        return NOT_READ
    for value in range(count):
        cards[value] = Card(NUMBER, value, small_int(items[value]))
        if not 0 <= cards[value].copies <= MAX_COPIES:
            return NOT_READ
    return <int>count


cdef inline int read_pairs(Card *cards, deck, encoding) except -1:
    cdef PyObject *name
    cdef PyObject *copies
    cdef Py_ssize_t place = 0
    cdef int count = 0
    cdef Card *card
    if PyDict_Size(deck) > QUICK_LENGTH:
        return NOT_READ
    while count < QUICK_LENGTH and PyDict_Next(deck, &place, &name, &copies):
        card = &cards[count]
        card[0] = Card(NUMBER, small_int(name), small_int(copies))
        if card.amount == UNREAD and type(<object>name) is str:
            text = <object>name  # a new name runs Python code, so hold on to it
            code = encoding[text]
            if code is not None:
                card.role, card.amount = code
        if not is_within_limits(card):
            return NOT_READ
        count += 1
    return count


cdef inline int read_array(Card *cards, array) noexcept:
    cdef Py_buffer view
    cdef int count = NOT_READ
    if try_buffer(array, &view, PyBUF_FORMAT | PyBUF_STRIDES) < 0:
        PyErr_Clear()
        return NOT_READ
    if view.ndim == 1 and view.format[0] and not view.format[1]:
        count = read_strided(
            cards, <char *>view.buf, view.shape[0], view.strides[0], view.format[0], view.itemsize
        )
    PyBuffer_Release(&view)
    return count


cdef inline int read_strided(
    Card *cards, const char *item, Py_ssize_t count, Py_ssize_t stride, char code, Py_ssize_t size
) noexcept nogil:
    # `code` is a native format of the struct module.
    cdef double copies
    cdef int value
    if count > QUICK_LENGTH:
        return NOT_READ
    for value in range(count):
        copies = read_number(item + value * stride, code, size)
        if not 0 <= copies <= MAX_COPIES or copies != <int32_t>copies:
            return NOT_READ
        cards[value] = Card(NUMBER, value, <int32_t>copies)
    return <int>count


cdef inline double read_number(const char *item, char code, Py_ssize_t size) noexcept nogil:
    # Negative if it is not read. An unsigned number past the signed range is past the limit too.
    cdef int64_t wide
    cdef int32_t middling
    cdef int16_t narrow
    cdef double real
    if code in b"ilqILQ" and size == 8:
        memcpy(&wide, item, 8)
        return wide
    if code in b"ilIL" and size == 4:
        memcpy(&middling, item, 4)
        return middling
    if code in b"hH":
        memcpy(&narrow, item, 2)
        return narrow if code == b"h" else <uint16_t>narrow
    if code in b"bB":
        return <int8_t>item[0] if code == b"b" else <uint8_t>item[0]
    if code == b"d":
        memcpy(&real, item, 8)
        return real
    return -1


cdef inline bint read_position(
    Holding *holding, Position *position, Card *left, dict places, hand, seen
) except -1:
    # Takes the cards out of a whole deck, if that is valid. `places` has the index of each card,
    # or is None if that is the card itself.
    if position.count > QUICK_LENGTH:
        return False
    return (
        tally(holding.hand, hand, places, position.count)
        and tally(holding.seen, seen, places, position.count)
        and take_out(position, left, holding.hand, holding.seen) == SOLVED
    )


cdef inline bint tally(int64_t *counts, cards, dict places, int count) except -1:
    cdef int place
    if type(cards) is not list and type(cards) is not tuple:
        return False
    memset(counts, 0, count * sizeof(int64_t))
    for card in cards:
        if places is None:
            place = small_int(<PyObject *>card)
        else:
            place = places.get(card, -1) if type(card) is int or type(card) is str else -1
        if not 0 <= place < count:
            return False
        counts[place] += 1
    return True
