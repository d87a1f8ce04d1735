# Where the custom engine keeps its positions: in arrays that grow, one layer after another.

from libc.stdint cimport SIZE_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from .native cimport CANCELLED, NO_MEMORY, TOO_LARGE, Status, Watch, cancelled


cdef enum:  # as in ../state_graph.py
    NOWHERE = 0
    DRAWING = -1
    DRAWS = 2
    LEADS_ON = 4


# A pile's key holds the cards left of each kind as bit fields; the bottom of the pile is a field
# that is always 1. A layer's keys fall in their first word, from which a card takes its `step`.
# If the fields need more than one word, they follow a first word that is only a sum of steps.
cdef struct Kind:
    const int32_t *after
    uint64_t step, mask
    int word, shift
    size_t parent  # while a layer is added: the next pile to draw this kind from,
    uint64_t head  # and the first word of what that leaves, or 0 if there is none

# A pile's states, and the links that lead to it, end where those of the next pile start.
cdef struct Pile:
    uint32_t first_state, first_link

cdef struct Array:
    void *items
    size_t size  # in bytes

cdef enum:
    KINDS
    LAYERS  # the first pile of each, and one more
    PILES
    KEYS
    STATES  # of each position
    DRAW_VALUES  # of each position
    LINKS  # a pile's place in the layer before, and in the low bits the kind drawn from it
    STOPS  # of each node: the best ending among its options, or infinity if it is not so simple
    VALUES  # of each node, with one pile
    # Only needed while one pass runs:
    PILE_FLAGS  # those of its states, or-ed together
    MARKS  # of each node: 1 more than the last pile that it was met with
    WANTED  # of each node: the keys of its piles in one layer, or-ed together
    MET  # the states that draw in one layer
    CHANCES
    ARRAYS

cdef struct Store:
    Array[<int>ARRAYS] arrays
    size_t cards, layers, piles, positions, links, nodes, met
    size_t steps  # the layers or positions that the running pass is through with
    Kind *kinds
    int kind_count, kind_bits, words
    const uint8_t *flags
    const int32_t *options
    const int32_t *first_option
    double memory, spare
    Status status
    Watch watch


cdef inline void *reserve(Store *store, int name, size_t count, size_t item_size) noexcept nogil:
    # Room for `count` items, of which new ones are not zeroed; or NULL, and a status.
    if <uint64_t>count * item_size < store.arrays[name].size:
        return store.arrays[name].items
    return grow(store, &store.arrays[name], count, item_size)


cdef inline void *grow(Store *store, Array *array, double count, size_t item_size) noexcept nogil:
    cdef double needed = (count + 1) * item_size, others = store.memory - array.size
    cdef double left = store.spare - others - needed
    cdef double size = max(needed, min(1.5 * array.size, needed + left / 8))
    cdef void *items = NULL
    if left < 0:
        store.status = TOO_LARGE
        return NULL
    if size < min(2.0 ** 32 * item_size, SIZE_MAX // 4):  # items are numbered in 32 bits
        items = realloc(array.items, <size_t>size)
    if items == NULL:
        store.status = NO_MEMORY
        return NULL
    array.items, array.size = items, <size_t>size
    store.memory = others + array.size
    return items


cdef inline void *zeroed(
    Store *store, int name, size_t kept, size_t count, size_t item_size
) noexcept nogil:
    cdef char *items = <char *>reserve(store, name, count, item_size)
    if items != NULL:
        memset(items + kept * item_size, 0, (count - kept) * item_size)
    return items


cdef inline void release(Store *store, int name) noexcept nogil:
    free(store.arrays[name].items)
    store.memory -= store.arrays[name].size
    store.arrays[name] = Array(NULL, 0)


cdef inline bint is_cancelled(Store *store, double nanoseconds) noexcept nogil:
    if cancelled(&store.watch, nanoseconds):
        store.status = CANCELLED
        return True
    return False


cdef inline size_t first_pile(const Store *store, size_t depth) noexcept nogil:
    return (<size_t *>store.arrays[<int>LAYERS].items)[depth]


cdef inline uint64_t *key_of(const Store *store, size_t pile) noexcept nogil:
    return <uint64_t *>store.arrays[<int>KEYS].items + pile * store.words


cdef inline uint64_t copies_in(const uint64_t *key, const Kind *kind) noexcept nogil:
    return (key[kind.word] & kind.mask) >> kind.shift
