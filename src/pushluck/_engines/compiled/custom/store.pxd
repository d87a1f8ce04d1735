# Where the custom engine keeps its positions: in arrays that grow, one layer after another.

from libc.stdint cimport SIZE_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from ..native cimport CANCELLED, NO_MEMORY, SOLVED, TOO_LARGE, Status, Progress, cancelled


cdef enum:  # as in ../../state_graph.py
    NOWHERE = 0
    DRAWING = -1
    IN_PLAY = 1
    DRAWS = 2
    LEADS_ON = 4
    ROLLS = 8

cdef struct Graph:  # the arrays of a StateGraph
    size_t nodes
    uint8_t *flags
    int32_t *first_option
    int32_t *options
    double *chances
    int32_t *order
    int32_t *rank
    int32_t *loop_size

# A pile's key holds the cards left of each kind as bit fields; the bottom of the pile is a field
# that is always 1. A layer's keys fall in their first word, from which a card takes its `step`.
# If the fields need more than one word, they follow a first word that is only a sum of steps.
cdef struct Kind:
    const int32_t *after
    uint64_t step, mask
    int word, shift
    size_t parent  # while a layer is added: the next pile to draw this kind from,
    uint64_t head  # and the first word of what that leaves, or 0 if there is none

# A pile's positions, and the links that lead to it, end where those of the next pile start.
cdef struct Starts:
    uint32_t position, link

cdef struct Table:  # the worths by one objective
    double *values  # of each node, with one pile
    double *drawing  # in each position
    double *stops  # of each node: the best ending among its options, or infinity if not so simple
    double stakes
    Table *prior  # the objective whose ties this one settles, or NULL

cdef struct Store:
    Graph graph
    size_t cards, layer_count, pile_count, position_count, link_count, met_count
    size_t steps  # the layers or positions that the running pass is through with
    int kind_count, kind_bits, words
    Kind *kinds
    size_t *first_pile  # of each layer, and one more
    Starts *starts  # of each pile, and one more
    uint64_t *keys
    int32_t *nodes  # of each position
    uint32_t *links  # a pile's place in the layer before, and in the low bits the kind drawn
    # Only needed while exploring:
    uint8_t *pile_flags  # those of its nodes, or-ed together
    uint32_t *marks  # of each node: 1 more than the last pile that it was met with
    uint64_t *wanted  # of each node: the keys of its piles in one layer, or-ed together
    int32_t *met  # the states that draw in one layer
    double memory, spare
    Status status
    Progress progress


cdef enum:
    HEADER = 16  # before each array stands its size in bytes


cdef inline size_t size_of(const void *items) noexcept nogil:
    return (<const size_t *>(<const char *>items - <int>HEADER))[0] if items else 0


cdef inline void *reserve(Store *store, void *items, size_t count, size_t item_size) noexcept nogil:
    # The array with room for `count` items, of which new ones are not zeroed. On failure it is
    # as it was, and the status is set.
    if <uint64_t>count * item_size < size_of(items):
        return items
    return grow(store, items, count, item_size)


cdef inline void *grow(Store *store, void *items, double count, size_t item_size) noexcept nogil:
    cdef double needed = (count + 1) * item_size, others = store.memory - size_of(items)
    cdef double left = store.spare - others - needed
    cdef double size = max(needed, min(1.5 * size_of(items), needed + left / 8))
    cdef char *block = NULL
    if left < 0:
        store.status = TOO_LARGE
        return items
    if size < min(2.0 ** 32 * item_size, SIZE_MAX // 4):  # items are numbered in 32 bits
        if items:
            block = <char *>items - <int>HEADER
        block = <char *>realloc(block, <size_t>size + <int>HEADER)
    if block == NULL:
        store.status = NO_MEMORY
        return items
    (<size_t *>block)[0] = <size_t>size
    store.memory = others + <size_t>size
    return block + <int>HEADER


cdef inline void *zeroed(
    Store *store, void *items, size_t kept, size_t count, size_t item_size
) noexcept nogil:
    items = reserve(store, items, count, item_size)
    if store.status == SOLVED:
        memset(<char *>items + kept * item_size, 0, (count - kept) * item_size)
    return items


cdef inline void release(Store *store, void *items) noexcept nogil:
    if items:
        store.memory -= size_of(items)
        free(<char *>items - <int>HEADER)


cdef inline bint is_cancelled(Store *store, double nanoseconds) noexcept nogil:
    if cancelled(&store.progress, nanoseconds):
        store.status = CANCELLED
        return True
    return False


cdef inline uint64_t *key_of(const Store *store, size_t pile) noexcept nogil:
    return store.keys + pile * store.words


cdef inline uint64_t copies_in(const uint64_t *key, const Kind *kind) noexcept nogil:
    return (key[kind.word] & kind.mask) >> kind.shift
