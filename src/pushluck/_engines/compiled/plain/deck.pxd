# A plain deck as C arrays: how to make one, and how to order it.
from libc.stdint cimport int32_t, int64_t

from ..native cimport INVALID, MAX_COPIES, MAX_KINDS, MAX_VALUE, SOLVED, TOO_LARGE, Status


cdef enum:
    NO_CAP = MAX_KINDS + 1
    ANY_BUSTS = 1 << 30
    SORTED_AT_ONCE = 32

# What is asked about a game. They are bits, so that one walk can serve several.
cdef enum Measure:
    MEAN = 1  # of the final score
    BUSTS = 2  # the chance of a bust
    SUCCESS = 4  # the chance of ending on the target or more
    ENDINGS = 8  # the chance of each final score

# A hand with room is live if its score is below `stay_at`, or if its gain is positive and it has
# no more than `most_busts`.
cdef struct LiveTest:
    int64_t stay_at
    int64_t most_busts
    bint may_fall_short  # a cap can put `stay_at` out of a hand's reach; then only its gain counts

cdef struct Deck:
    int size
    int extras  # this many come first that score like single numbers, but take up no room
    int room  # how many more numbers may be taken; NO_CAP or more for any
    int64_t score  # of the starting hand
    int64_t busts  # copies left of its numbers
    int64_t cards  # all cards left, those copies included
    int64_t worth  # the sum of the cards that would not bust
    LiveTest live
    int64_t target
    int64_t highest  # of the final scores; this and the next are known once a rule is set
    int64_t lowest_end  # the lowest score of a hand that can take no more
    int32_t value[MAX_KINDS]  # of the numbers not held, in any order; two may be equal
    int32_t copies[MAX_KINDS]

# What the live hands add up to.
cdef struct Sums:
    double gain  # what play adds to the score, on average
    double bust
    double full_hand
    double *stops  # the chance of stopping on each score, in units above the start
    int64_t scores  # how many of those there are
    int64_t unit
    double *busts  # the chance of busting from each of those scores, or NULL if it is not wanted

cdef struct LongSum:  # compensated, for millions of terms
    double total
    double lost


cdef inline void add_term(LongSum *running, double term) noexcept nogil:
    cdef double before = running.total
    term -= running.lost
    running.total += term
    running.lost = (running.total - before) - term


cdef inline void start_deck(Deck *deck, int64_t score, int64_t busts) noexcept nogil:
    deck.size, deck.extras, deck.room = 0, 0, NO_CAP
    deck.score, deck.busts, deck.cards, deck.worth = score, busts, busts, 0
    deck.live, deck.target = LiveTest(0, ANY_BUSTS, False), 0


cdef inline Status add_number(Deck *deck, int64_t value, int64_t copies) noexcept nogil:
    # These limits keep the arrays in int32, and the packing of c/forward_steps.h exact.
    if copies <= 0 or value < 0:
        return INVALID if copies else SOLVED
    if copies > MAX_COPIES or value > MAX_VALUE or deck.size == MAX_KINDS:
        return TOO_LARGE
    deck.value[deck.size], deck.copies[deck.size] = <int32_t>value, <int32_t>copies
    deck.size += 1
    deck.cards += copies
    deck.worth += copies * value
    return SOLVED


cdef inline Status add_extras(Deck *deck, int64_t value, int64_t copies) noexcept nogil:
    # Cards such as "+4": each copy is a number of its own, which `room` does not count.
    cdef Status status = INVALID if copies < 0 else SOLVED
    while copies > 0 and status == SOLVED:
        status = add_number(deck, value, 1)
        if status == SOLVED:
            swap(deck, deck.extras, deck.size - 1)
            deck.extras += 1
        copies -= 1
    return status


cdef inline int64_t top_score(const Deck *deck) noexcept nogil:
    cdef int64_t score = deck.score
    cdef int i
    for i in range(deck.size):
        score += deck.value[i]
    return score


cdef inline bint fits_a_word(const Deck *deck) noexcept nogil:
    # Whether every hand's score and busts stay within what c/forward_steps.h packs.
    return (
        deck.score >= 0 and top_score(deck) <= MAX_KINDS * MAX_VALUE
        and deck.busts >= 0 and deck.cards <= MAX_KINDS * MAX_COPIES
    )


cdef inline int64_t first_gain(const Deck *deck) noexcept nogil:
    return deck.worth - deck.score * deck.busts


cdef inline bint is_all_singles(const Deck *deck) noexcept nogil:
    return deck.cards == deck.size


cdef inline bint is_capped(const Deck *deck) noexcept nogil:
    return deck.room <= deck.size - deck.extras


cdef inline bint takes_room(const Deck *deck, int number) noexcept nogil:
    return number >= deck.extras and is_capped(deck)


cdef inline int alike_from(const Deck *deck, int first) noexcept nogil:
    # How many numbers in a row cannot be told from this one.
    cdef int end = first + 1
    while (
        end < deck.size and end != deck.extras
        and deck.value[end] == deck.value[first] and deck.copies[end] == deck.copies[first]
    ):
        end += 1
    return end - first


cdef inline int64_t gcd(int64_t a, int64_t b) noexcept nogil:
    while b:
        a, b = b, a % b
    return a


cdef inline int64_t score_unit(const Deck *deck) noexcept nogil:
    cdef int64_t unit = 0
    cdef int i
    for i in range(deck.size):
        if unit != 1:
            unit = gcd(deck.value[i], unit)
    return max(unit, 1)


cdef inline void swap(Deck *deck, int i, int j) noexcept nogil:
    deck.value[i], deck.value[j] = deck.value[j], deck.value[i]
    deck.copies[i], deck.copies[j] = deck.copies[j], deck.copies[i]


cdef inline void sort_by_value(Deck *deck) noexcept nogil:
    # Largest first, with numbers that are alike side by side. The extras stay in front.
    cdef int i
    for i in range(deck.extras + 1, deck.size):
        while i > deck.extras and (
            deck.value[i] > deck.value[i - 1]
            or deck.value[i] == deck.value[i - 1] and deck.copies[i] > deck.copies[i - 1]
        ):
            swap(deck, i, i - 1)
            i -= 1


cdef inline void sort_by_risk(Deck *deck) noexcept nogil:
    # Numbers that end a hand's life soonest go first, which keeps the early lists short.
    # In a small deck ranks are counted, which is a few vectors and no branch.
    cdef int32_t[SORTED_AT_ONCE] keys, value, copies
    cdef double per_value = 0, per_spare = 1e6 / max(deck.cards - deck.busts - deck.size, 1)
    cdef int i, j, rank
    if not is_capped(deck):
        deck.extras, deck.room = 0, NO_CAP
    cdef int first = deck.extras, size = deck.size - deck.extras
    for i in range(deck.size):
        per_value += deck.value[i]
    per_value = 1e6 / max(per_value, 1)
    if size > SORTED_AT_ONCE:
        for i in range(first + 1, deck.size):
            while i > first and (
                (deck.value[i] - deck.value[i - 1]) * per_value
                > (deck.copies[i - 1] - deck.copies[i]) * per_spare
            ):
                swap(deck, i, i - 1)
                i -= 1
        return
    for i in range(size):
        value[i], copies[i] = deck.value[first + i], deck.copies[first + i]
        keys[i] = <int32_t>(value[i] * per_value + (copies[i] - 1) * per_spare) * SORTED_AT_ONCE + i
    for i in range(size):
        rank = first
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
