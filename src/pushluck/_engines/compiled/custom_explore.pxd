# Finds the positions, a layer at a time. Only piles are hashed: the states of one pile are
# gathered from the piles that lead to it, and told apart by a mark on each node.

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.stdlib cimport qsort

from .custom_store cimport (
    DRAWING, DRAWS, KEYS, LEADS_ON, LINKS, MARKS, MET, NEW_LINKS, NOWHERE, PILES, SLOTS, STATES,
    WANTED, Kind, Layer, Link, Pile, Store,
    copies_in, find_slot, is_cancelled, layer_at, make_room, open_layer, read_link, reserve,
)
from .native cimport NO_MEMORY


cdef inline int compare_nodes(const void *a, const void *b) noexcept nogil:
    return (<const int32_t *>a)[0] - (<const int32_t *>b)[0]


cdef inline void close_row(Store *store, size_t pile, size_t end) noexcept nogil:
    # Takes the marked states up to `end` as the pile's, with those that their moves lead to.
    cdef int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef uint32_t *marks = <uint32_t *>store.arrays[<int>MARKS].items
    cdef uint64_t *wanted = <uint64_t *>store.arrays[<int>WANTED].items
    cdef int words = store.words, word, flags, all_flags = 0
    cdef uint64_t *key = <uint64_t *>store.arrays[<int>KEYS].items + pile * words
    cdef size_t first = store.positions, i = first
    cdef int32_t state, option, place
    cdef uint64_t before
    while i < end:
        state = states[i]
        i += 1
        flags = store.flags[state]
        all_flags |= flags
        if flags & DRAWS:
            before = 0
            for word in range(words):
                before |= wanted[<size_t>state * words + word]
                wanted[<size_t>state * words + word] |= key[word]
            if not before:
                (<int32_t *>store.arrays[<int>MET].items)[store.met] = state
                store.met += 1
        if flags & LEADS_ON:
            for place in range(store.first_option[state], store.first_option[state + 1]):
                option = store.options[place]
                if option != DRAWING and marks[option] < pile:
                    marks[option] = <uint32_t>pile
                    states[end] = option
                    end += 1
    if all_flags & LEADS_ON:
        qsort(states + first, end - first, 4, compare_nodes)
    store.positions = end
    (<Pile *>store.arrays[<int>PILES].items)[pile + 1].first_state = <uint32_t>end


cdef inline bint is_unknown(const Store *store, size_t place, int kind) noexcept nogil:
    # Whether the last layer draws this kind in a state met, and the graph cannot say where to.
    cdef size_t state = (<int32_t *>store.arrays[<int>MET].items)[place]
    cdef const uint64_t *wanted = <uint64_t *>store.arrays[<int>WANTED].items + state * store.words
    return (
        (kind == store.kind_count - 1) == (store.layers > store.cards)
        and store.kinds[kind].after[state] == NOWHERE and copies_in(wanted, &store.kinds[kind])
    )


cdef inline bint has_questions(const Store *store) noexcept nogil:
    cdef size_t place
    cdef int kind
    for kind in range(store.kind_count):
        for place in range(store.met):
            if is_unknown(store, place, kind):
                return True
    return False


cdef inline size_t link_kind(
    Store *store, int index, size_t parent, size_t end, int words
) noexcept nogil:
    # Notes where drawing one kind leads from these piles. Stops early if the slots fill up.
    cdef const Layer *layer = layer_at(store, store.layers - 1)
    cdef const int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef uint64_t *keys = <uint64_t *>store.arrays[<int>KEYS].items
    cdef uint32_t *slots = <uint32_t *>store.arrays[<int>SLOTS].items + layer.first_slot
    cdef uint64_t *pairs = <uint64_t *>store.arrays[<int>NEW_LINKS].items
    cdef size_t start = (layer - 1).first_pile, ended = layer.first_pile, child, i
    cdef size_t full = ended + (<size_t>1 << layer.slot_bits) // 2
    cdef size_t count = store.piles, links = store.new_links
    cdef Kind kind = store.kinds[index]
    cdef int word, bits = layer.slot_bits, kind_bits = store.kind_bits
    cdef int32_t node, leads
    cdef uint32_t *slot
    if words == 1:
        kind.word = 0
    while parent < end and count <= full:
        if copies_in(keys + parent * words, &kind):
            child, leads = ended, NOWHERE
            for i in range(piles[parent].first_state, piles[parent + 1].first_state):
                node = kind.after[states[i]]
                leads |= node
                if store.flags[node]:
                    for word in range(words):
                        keys[count * words + word] = keys[parent * words + word]
                    keys[count * words + kind.word] -= <uint64_t>1 << kind.shift
                    slot = find_slot(slots, bits, keys, keys + count * words, words)
                    if not slot[0]:
                        slot[0] = <uint32_t>count
                        count += 1
                    child = slot[0]
                    break
            if leads != NOWHERE:
                piles[child + 1].first_link += 1
                pairs[links] = <uint64_t>child << 32 | (parent - start) << kind_bits | index
                links += 1
        parent += 1
    store.piles, store.new_links = count, links
    return parent


cdef inline bint link_piles(Store *store) noexcept nogil:
    # Adds a layer with the piles that one more card leaves, and the links to each.
    cdef size_t start = layer_at(store, store.layers - 1).first_pile, end = store.piles, parent
    cdef int kind, bottom = store.kind_count - 1
    cdef bint is_empty = store.layers > store.cards
    if <uint64_t>(end - start) << store.kind_bits >> 32:
        store.status = NO_MEMORY
        return False
    if not open_layer(store, end - start):
        return False
    store.new_links = 0
    for kind in range(bottom if is_empty else 0, bottom + is_empty):
        if not reserve(store, NEW_LINKS, <double>store.new_links + end - start, 8):
            return False
        parent = start + 1
        while True:
            if store.words == 1:  # a constant, so that the compiler drops the loops over words
                parent = link_kind(store, kind, parent, end, 1)
            else:
                parent = link_kind(store, kind, parent, end, store.words)
            if parent == end:
                break
            if not make_room(store, layer_at(store, store.layers - 1).slot_bits + 1):
                return False
        if is_cancelled(store, 5.0 * store.words * (end - start)):
            return False
    return sort_links(store, end)


cdef inline bint sort_links(Store *store, size_t start) noexcept nogil:
    # A counting sort by the pile that they lead to.
    cdef Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const uint64_t *pairs = <uint64_t *>store.arrays[<int>NEW_LINKS].items
    cdef uint32_t total = piles[start].first_link, count
    cdef uint32_t *links = <uint32_t *>reserve(store, LINKS, <double>total + store.new_links, 4)
    cdef size_t i
    cdef Pile *following
    if links == NULL:
        return False
    for i in range(start + 1, store.piles + 1):
        count = piles[i].first_link
        piles[i].first_link = total
        total += count
    for i in range(store.new_links):
        following = piles + (pairs[i] >> 32) + 1
        links[following.first_link] = <uint32_t>pairs[i]
        following.first_link += 1
    return True


cdef inline bint gather_states(Store *store) noexcept nogil:
    # Gives each pile of the last layer the states that its links lead to.
    cdef const Layer *layer = layer_at(store, store.layers - 1)
    cdef Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef uint32_t *marks = <uint32_t *>store.arrays[<int>MARKS].items
    cdef uint64_t *wanted = <uint64_t *>store.arrays[<int>WANTED].items
    cdef const int32_t *met = <int32_t *>store.arrays[<int>MET].items
    cdef size_t pile, place, i, end, edges, before = (layer - 1).first_pile
    cdef int32_t *states
    cdef int32_t node
    cdef int word
    cdef Link link
    for i in range(store.met):
        for word in range(store.words):
            wanted[<size_t>met[i] * store.words + word] = 0
    store.met = 0
    piles[layer.first_pile + 1].first_state = <uint32_t>store.positions
    for pile in range(layer.first_pile + 1, store.piles):
        end, edges = store.positions, 0
        states = <int32_t *>reserve(store, STATES, <double>end + store.nodes, 4)
        if states == NULL:
            return False
        for place in range(piles[pile].first_link, piles[pile + 1].first_link):
            link = read_link(store, before, place)
            edges += link.end - link.start
            for i in range(link.start, link.end):
                node = link.after[states[i]]
                if marks[node] < pile:
                    marks[node] = <uint32_t>pile
                    states[end] = node
                    end += 1
        close_row(store, pile, end)
        if is_cancelled(store, 2.0 * edges + 10 * (end - piles[pile].first_state)):
            return False
    return True


cdef inline bint advance(Store *store) noexcept nogil:
    # Adds layers until one has questions. False after the last layer, and after a failure.
    while link_piles(store) and gather_states(store):
        store.steps += 1
        if store.piles == layer_at(store, store.layers - 1).first_pile + 1:
            return False
        if has_questions(store):
            return True
    return False
