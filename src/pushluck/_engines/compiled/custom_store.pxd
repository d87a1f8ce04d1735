# Where the custom engine keeps its positions: arrays that grow, and a hash table for each layer.

from libc.stdint cimport SIZE_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memset

from .native cimport CANCELLED, NO_MEMORY, TOO_LARGE, Status, Watch, cancelled


cdef enum:  # as in ../state_graph.py
    NOWHERE = 0
    DRAWING = -1
    IS_STATE = 1
    DRAWS = 2
    LEADS_ON = 4


# A pile's key holds the cards left of each kind, as bit fields in one word or more.
# The field of the last kind, the bottom of the pile, is always 1.
cdef struct Kind:
    const int32_t *after
    uint64_t mask
    int word, shift

# A pile's states, and the links that lead to it, end where those of the next pile start.
cdef struct Pile:
    uint32_t first_state, first_link

# A layer's first pile has no states: it takes the draws that end the game for a whole row.
cdef struct Layer:
    size_t first_pile, first_slot
    int slot_bits

# A kind drawn from a pile, whose positions are those from `start` up to `end`.
cdef struct Link:
    const Kind *kind
    const int32_t *after
    size_t pile, start, end

cdef struct Array:
    void *items
    size_t size  # in bytes

cdef enum:
    KINDS
    LAYERS
    PILES
    KEYS
    SLOTS  # a pile's number, or 0
    STATES  # of each position
    DRAW_VALUES  # of each position
    LINKS  # a pile's place in the layer before, and in the low bits the kind drawn from it
    STOPS  # of each node: the best ending among its options
    VALUES  # of each node, with one pile
    # Only needed while one pass runs:
    NEW_LINKS  # pairs of a pile and a link to it
    MARKS  # of each node: the last pile that it was met with
    WANTED  # of each node: the keys of its piles in one layer, or-ed together
    MET  # the states that draw in one layer
    CHANCES
    ARRAYS

cdef struct Store:
    Array[<int>ARRAYS] arrays
    size_t cards, layers, piles, positions, nodes, met, new_links
    size_t steps  # the layers or positions that the running pass is through with
    Kind *kinds
    int kind_count, kind_bits, words
    const uint8_t *flags
    const int32_t *options
    const int32_t *first_option
    double memory, spare
    Status status
    Watch watch


cdef inline void *reserve(Store *store, int name, double count, size_t item_size) noexcept nogil:
    # Room for `count` items, of which new ones are not zeroed; or NULL, and a status.
    cdef Array *array = &store.arrays[name]
    cdef double needed = (count + 1) * item_size, others = store.memory - array.size, size
    cdef void *items = NULL
    if needed <= array.size:
        return array.items
    if others + needed > store.spare:
        store.memory, store.status = others + needed, TOO_LARGE
        return NULL
    size = max(needed, min(1.5 * array.size, needed + (store.spare - others - needed) / 8))
    if count < 2.0 ** 32 - 2 and size < SIZE_MAX // 2:  # items are numbered in 32 bits
        items = realloc(array.items, <size_t>size)
    if items == NULL:
        store.status = NO_MEMORY
        return NULL
    array.items, array.size = items, <size_t>size
    store.memory = others + array.size
    return items


cdef inline void *zeroed(
    Store *store, int name, size_t kept, double count, size_t item_size
) noexcept nogil:
    cdef char *items = <char *>reserve(store, name, count, item_size)
    if items != NULL:
        memset(items + kept * item_size, 0, (<size_t>count - kept) * item_size)
    return items


cdef inline bint is_cancelled(Store *store, double nanoseconds) noexcept nogil:
    if cancelled(&store.watch, nanoseconds):
        store.status = CANCELLED
        return True
    return False


cdef inline Link read_link(const Store *store, size_t first_pile, size_t place) noexcept nogil:
    cdef uint32_t packed = (<uint32_t *>store.arrays[<int>LINKS].items)[place]
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef Link link
    link.kind = store.kinds + (packed & ((1U << store.kind_bits) - 1))
    link.after = link.kind.after
    link.pile = first_pile + (packed >> store.kind_bits)
    link.start, link.end = piles[link.pile].first_state, piles[link.pile + 1].first_state
    return link


cdef inline Layer *layer_at(const Store *store, size_t depth) noexcept nogil:
    return <Layer *>store.arrays[<int>LAYERS].items + depth


cdef inline uint64_t copies_in(const uint64_t *key, const Kind *kind) noexcept nogil:
    return key[kind.word] >> kind.shift & kind.mask


cdef inline uint32_t *find_slot(
    uint32_t *slots, int bits, const uint64_t *keys, const uint64_t *key, int words
) noexcept nogil:
    # The slot that has this key's pile, or the empty one where it belongs.
    cdef uint64_t mixed = 0, differs
    cdef size_t place
    cdef int word
    for word in range(words):
        mixed = (mixed ^ mixed >> 29 ^ key[word]) * 0x9E3779B97F4A7C15ULL
    place = <size_t>(mixed >> (64 - bits))
    while slots[place]:
        differs = 0
        for word in range(words):
            differs |= keys[<size_t>slots[place] * words + word] ^ key[word]
        if not differs:
            break
        place = (place + 1) & ((<size_t>1 << bits) - 1)
    return slots + place


cdef inline bint make_room(Store *store, int bits) noexcept nogil:
    # Gives the last layer 2**bits slots, and room for half as many piles.
    cdef Layer *layer = layer_at(store, store.layers - 1)
    cdef double size = 2.0 ** bits, most = layer.first_pile + size / 2 + 2
    cdef uint64_t *keys = <uint64_t *>reserve(store, KEYS, most, 8 * store.words)
    cdef uint32_t *slots
    cdef size_t pile
    if not (
        keys and zeroed(store, PILES, store.piles + 1, most, sizeof(Pile))
        and zeroed(store, SLOTS, layer.first_slot, layer.first_slot + size, 4)
    ):
        return False
    layer.slot_bits = bits
    slots = <uint32_t *>store.arrays[<int>SLOTS].items + layer.first_slot
    for pile in range(layer.first_pile + 1, store.piles):
        find_slot(slots, bits, keys, keys + pile * store.words, store.words)[0] = <uint32_t>pile
    return True


cdef inline bint open_layer(Store *store, size_t expected_piles) noexcept nogil:
    cdef int bits = 2
    cdef Layer *layer = <Layer *>reserve(store, LAYERS, store.layers + 2, sizeof(Layer))
    if layer == NULL:
        return False
    layer += store.layers
    layer.first_pile, layer.first_slot = store.piles, 0
    if store.layers:
        layer.first_slot = (layer - 1).first_slot + (<size_t>1 << (layer - 1).slot_bits)
    store.layers += 1
    while <size_t>1 << bits < 2 * expected_piles:
        bits += 1
    if not make_room(store, bits):
        return False
    store.piles += 1
    return zeroed(store, KEYS, store.piles - 1, store.piles, 8 * store.words) != NULL


cdef inline size_t layer_end(const Store *store, size_t depth) noexcept nogil:
    return layer_at(store, depth + 1).first_pile if depth + 1 < store.layers else store.piles
