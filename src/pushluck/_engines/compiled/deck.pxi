# A plain deck as C arrays, and the ways to read one.

cdef enum:
    MAX_KINDS = 1024
    MAX_AMOUNT = 1000000  # of copies, and of a value
    SMALL_DECK = 24  # up to here the walk takes milliseconds at worst, so it needs no plan

cdef struct Deck:
    int size
    int64_t score  # of the starting hand
    int64_t busts  # copies left of its numbers
    int64_t cards  # all cards left, those copies included
    int64_t worth  # the sum of the cards that would not bust
    int32_t value[MAX_KINDS]  # of the numbers not held
    int32_t copies[MAX_KINDS]


cdef inline void start_deck(Deck *deck, int64_t score, int64_t busts) noexcept nogil:
    deck.size = 0
    deck.score, deck.busts, deck.cards, deck.worth = score, busts, busts, 0


cdef inline Status add_number(Deck *deck, int64_t value, int64_t copies) noexcept nogil:
    if copies <= 0:
        return INVALID if copies else SOLVED
    if copies > MAX_AMOUNT or value > MAX_AMOUNT or deck.size == MAX_KINDS:
        return TOO_LARGE
    deck.value[deck.size], deck.copies[deck.size] = <int32_t>value, <int32_t>copies
    deck.size += 1
    deck.cards += copies
    deck.worth += copies * value
    return SOLVED


cdef inline int64_t first_gain(const Deck *deck) noexcept nogil:
    return deck.worth - deck.score * deck.busts


cdef inline bint is_all_singles(const Deck *deck) noexcept nogil:
    return deck.cards == deck.size


cdef void sort_by_risk(Deck *deck) noexcept nogil:
    # Numbers that end a hand's life soonest go first, which keeps the early lists short.
    # Ranks are counted, not sorted: for a small deck that is a few vectors and no branch.
    cdef int32_t[MAX_KINDS] keys, value, copies
    cdef double per_value = 0, per_spare = 1e6 / max(deck.cards - deck.busts - deck.size, 1)
    cdef int i, j, rank, size = deck.size
    for i in range(size):
        value[i], copies[i] = deck.value[i], deck.copies[i]
        per_value += value[i]
    per_value = 1e6 / max(per_value, 1)
    for i in range(size):
        keys[i] = <int32_t>(value[i] * per_value + (copies[i] - 1) * per_spare) * MAX_KINDS + i
    for i in range(size):
        rank = 0
        for j in range(size):
            rank += keys[j] > keys[i]
        deck.value[rank], deck.copies[rank] = value[i], copies[i]


cdef inline Status read_counts(Deck *deck, const int64_t *counts, Py_ssize_t n) noexcept nogil:
    cdef Status status
    cdef Py_ssize_t value
    start_deck(deck, 0, 0)
    for value in range(n - 1, -1, -1):
        status = add_number(deck, value, counts[value])
        if status != SOLVED:
            return status
    return SOLVED


cdef int read_numbers(Deck *deck, numbers, int64_t score, int64_t busts) except -1:
    start_deck(deck, score, busts)
    for value, copies in numbers:
        if value < 0 or add_number(deck, value, copies) != SOLVED:
            raise ValueError(f"unchecked number {value} with {copies} copies")
    return 0
