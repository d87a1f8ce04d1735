# The draws of `_common/shuffling.py`, word for word, so that a seed gives one sample everywhere.
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from .native cimport NO_MEMORY, Progress, cancelled, pl_allocate, pl_release, raise_failure


cdef enum:
    WORDS = 624  # MT19937's n and m (Matsumoto and Nishimura, 1998)
    MIDDLE = 397
    DRAW_COST = 10  # nanoseconds

cdef struct Twister:
    uint32_t state[WORDS]
    uint32_t words[WORDS]  # the state, tempered
    int used

cdef struct Shuffle:  # Fisher-Yates, one draw at a time
    int32_t *cards
    uint32_t *places  # where each drawn card came from, to put it back
    uint32_t size
    uint32_t left


cdef inline int read_twister(Twister *twister, simulation) except -1:
    # Python seeds it.
    state = simulation.random.getstate()[1]
    cdef int i
    for i in range(WORDS):
        twister.state[i] = state[i]
    temper(twister)
    twister.used = state[WORDS]
    return 0


cdef inline uint32_t twisted(uint32_t word, uint32_t following, uint32_t middle) noexcept nogil:
    cdef uint32_t joined = (word & 0x80000000U) | (following & 0x7FFFFFFFU)
    return middle ^ (joined >> 1) ^ ((0U - (joined & 1U)) & 0x9908B0DFU)


cdef inline void temper(Twister *twister) noexcept nogil:
    cdef uint32_t word
    cdef int i
    for i in range(WORDS):
        word = twister.state[i]
        word ^= word >> 11
        word ^= (word << 7) & 0x9D2C5680U
        word ^= (word << 15) & 0xEFC60000U
        twister.words[i] = word ^ (word >> 18)


cdef inline void twist(Twister *twister) noexcept nogil:
    # In stretches with no index that wraps round, which compilers make into vector steps.
    cdef uint32_t *state = twister.state
    cdef Py_ssize_t i
    for i in range(WORDS - MIDDLE):
        state[i] = twisted(state[i], state[i + 1], state[i + MIDDLE])
    for i in range(WORDS - MIDDLE, WORDS - 1):
        state[i] = twisted(state[i], state[i + 1], state[i + MIDDLE - WORDS])
    state[WORDS - 1] = twisted(state[WORDS - 1], state[0], state[MIDDLE - 1])
    temper(twister)
    twister.used = 0


cdef inline uint32_t below(Twister *twister, uint32_t bound) noexcept nogil:
    cdef uint64_t product
    while True:
        if twister.used == WORDS:
            twist(twister)
        product = <uint64_t>twister.words[twister.used] * bound
        twister.used += 1
        # The first test nearly always saves the division, which gives 2**32 % bound.
        if <uint32_t>product >= bound or <uint32_t>product >= <uint32_t>(0U - bound) % bound:
            return <uint32_t>(product >> 32)


cdef inline int new_shuffle(Shuffle *pile, list copies) except -1:
    # A card is its index in `copies`. The caller releases the pile in any case.
    cdef int32_t card, _
    pile.cards = NULL
    pile.size, pile.left = sum(copies), 0
    pile.cards = <int32_t *>pl_allocate(2.0 * pile.size, sizeof(int32_t))
    if pile.cards == NULL:
        raise_failure(NO_MEMORY)
    pile.places = <uint32_t *>(pile.cards + pile.size)
    for card in range(len(copies)):
        for _ in range(copies[card]):
            pile.cards[pile.left] = card
            pile.left += 1
    return 0


cdef inline int32_t swap_with_top(Shuffle *pile, uint32_t place) noexcept nogil:
    cdef int32_t card = pile.cards[place]
    pile.cards[place] = pile.cards[pile.left]
    pile.cards[pile.left] = card
    return card


cdef inline int32_t take(Shuffle *pile, uint32_t place) noexcept nogil:
    pile.left -= 1
    pile.places[pile.left] = place
    return swap_with_top(pile, place)


cdef inline void put_back(Shuffle *pile) noexcept nogil:
    while pile.left < pile.size:
        swap_with_top(pile, pile.places[pile.left])
        pile.left += 1


cdef inline bint is_cancelled(
    Progress *progress, double draws, int64_t played, int64_t games
) noexcept nogil:
    # After each game. The games to come are expected to take as long as those so far.
    progress.total = (progress.done + DRAW_COST * draws) * games / (played + 1)
    return cancelled(progress, DRAW_COST * draws)


cdef inline void release_shuffle(Shuffle *pile) noexcept nogil:
    pl_release(pile.cards)
