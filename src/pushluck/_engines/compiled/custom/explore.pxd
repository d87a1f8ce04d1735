# Finds the positions, a layer at a time, with no hash table. Taking one kind from each pile of a
# layer keeps their keys in order, so the next layer is a merge of one such run for each kind.
# The states that arrive at a pile are told apart by a mark on each node.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memset

from ..native cimport NO_MEMORY, SOLVED
from .store cimport (
    DRAWING, DRAWS, LEADS_ON, NOWHERE, Kind, Starts, Store, copies_in, is_cancelled, key_of,
    reserve,
)


cdef inline bint open_pile(Store *store) noexcept nogil:
    cdef size_t piles = store.pile_count + 2, positions = store.position_count + store.graph.nodes
    store.starts = <Starts *>reserve(store, store.starts, piles, sizeof(Starts))
    store.keys = <uint64_t *>reserve(store, store.keys, piles, 8 * store.words)
    store.pile_flags = <uint8_t *>reserve(store, store.pile_flags, piles, 1)
    store.nodes = <int32_t *>reserve(store, store.nodes, positions, 4)
    store.links = <uint32_t *>reserve(store, store.links, store.link_count + store.kind_count, 4)
    return store.status == SOLVED


cdef inline int compare_ranks(const void *a, const void *b) noexcept nogil:
    return (<const int32_t *>a)[0] - (<const int32_t *>b)[0]


cdef inline void sort_row(const Store *store, int32_t *nodes, size_t count) noexcept nogil:
    cdef size_t i
    for i in range(count):
        nodes[i] = store.graph.rank[nodes[i]]
    qsort(nodes, count, 4, compare_ranks)
    for i in range(count):
        nodes[i] = store.graph.order[nodes[i]]


cdef inline void close_pile(Store *store, size_t end, int words) noexcept nogil:
    # Takes the marked states up to `end` as the pile's, with those that their moves lead to.
    cdef int32_t *states = store.nodes
    cdef uint32_t *marks = store.marks
    cdef const uint64_t *key = key_of(store, store.pile_count)
    cdef const int32_t *first_option = store.graph.first_option
    cdef uint64_t *wanted
    cdef int word, flags, all_flags = 0
    cdef size_t i = store.position_count
    cdef int32_t state, option, place
    while i < end:
        state = states[i]
        i += 1
        flags = store.graph.flags[state]
        all_flags |= flags
        if flags & DRAWS:
            wanted = store.wanted + <size_t>state * words
            if not wanted[0]:
                store.met[store.met_count] = state
                store.met_count += 1
            for word in range(words):
                wanted[word] |= key[word]
        if flags & LEADS_ON:
            for place in range(first_option[state], first_option[state + 1]):
                option = store.graph.options[place]
                if option != DRAWING and marks[option] <= store.pile_count:
                    marks[option] = <uint32_t>store.pile_count + 1
                    states[end] = option
                    end += 1
    if all_flags & LEADS_ON:
        sort_row(store, states + store.position_count, end - store.position_count)
    store.pile_flags[store.pile_count] = <uint8_t>all_flags
    store.position_count, store.pile_count = end, store.pile_count + 1
    store.starts[store.pile_count] = Starts(<uint32_t>end, <uint32_t>store.link_count)


cdef inline bint close_layer(Store *store) noexcept nogil:
    cdef size_t count = store.layer_count + 2
    store.first_pile = <size_t *>reserve(store, store.first_pile, count, sizeof(size_t))
    if store.status != SOLVED:
        return False
    store.layer_count += 1
    store.first_pile[0], store.first_pile[store.layer_count] = 0, store.pile_count
    return True


cdef inline bint is_offered(const Store *store, int kind) noexcept nogil:
    # The last layer draws from the bottom of the pile if it has no card left, and only then.
    return (kind == store.kind_count - 1) == (store.layer_count > store.cards)


cdef inline bint is_unknown(const Store *store, int32_t state, int kind) noexcept nogil:
    # Whether the last layer draws this kind in this state, and the graph cannot say where to.
    return (
        store.kinds[kind].after[state] == NOWHERE and is_offered(store, kind)
        and copies_in(store.wanted + <size_t>state * store.words, &store.kinds[kind])
    )


cdef inline bint has_questions(const Store *store) noexcept nogil:
    cdef size_t i
    cdef int kind
    for kind in range(store.kind_count):
        for i in range(store.met_count):
            if is_unknown(store, store.met[i], kind):
                return True
    return False


cdef inline void find_parent(
    const uint64_t *keys, const uint8_t *pile_flags, Kind *kind, size_t pile, size_t end, int words
) noexcept nogil:
    # Moves a kind's run on to the first pile, from this one, that has the kind and may draw it.
    cdef int word = kind.word if words > 1 else 0
    while pile < end:
        if keys[pile * words + word] & kind.mask and pile_flags[pile] & DRAWS:
            kind.parent, kind.head = pile, keys[pile * words] - kind.step
            return
        pile += 1
    kind.head = 0


cdef inline bint leaves(const Store *store, const Kind *kind, bint is_first) noexcept nogil:
    # For long keys. The first kind to arrive sets the new pile's key, and the others must match
    # it. If first words collide, a pile may be listed twice, which costs only time.
    cdef const uint64_t *parent = key_of(store, kind.parent)
    cdef uint64_t *key = key_of(store, store.pile_count)
    cdef uint64_t left
    cdef int word
    for word in range(1, store.words):
        left = parent[word] - (<uint64_t>(word == kind.word) << kind.shift)
        if is_first:
            key[word] = left
        elif key[word] != left:
            return False
    return True


cdef inline uint64_t add_pile(
    Store *store, uint64_t head, size_t start, size_t end, int words
) noexcept nogil:
    # Adds the pile at the head of the runs. Returns the next head, which is 0 after the last.
    cdef const Starts *starts = store.starts
    cdef const uint8_t *pile_flags = store.pile_flags
    cdef uint64_t *keys = store.keys
    cdef int32_t *states = store.nodes
    cdef uint32_t *marks = store.marks
    cdef uint32_t *links = store.links
    cdef size_t positions = store.position_count, link = store.link_count, parent, i
    cdef uint32_t mark = <uint32_t>store.pile_count + 1
    cdef uint64_t following = 0
    cdef const int32_t *after
    cdef Kind *kind = store.kinds
    cdef int index, kind_bits = store.kind_bits
    cdef int32_t node
    keys[store.pile_count * words] = head
    for index in range(store.kind_count):
        if kind.head == head and (words == 1 or leaves(store, kind, link == store.link_count)):
            parent, after = kind.parent, kind.after
            links[link] = <uint32_t>((parent - start) << kind_bits | index)
            link += 1
            for i in range(starts[parent].position, starts[parent + 1].position):
                node = after[states[i]]
                if marks[node] < mark:
                    marks[node] = mark
                    states[positions] = node
                    positions += 1
            find_parent(keys, pile_flags, kind, parent + 1, end, words)
        following = max(following, kind.head)
        kind += 1
    store.link_count = link
    # Links that lead only to endings can belong to any pile, so they are left to the next.
    if positions > store.position_count or not following:
        close_pile(store, positions, words)
    return following


cdef inline bint add_layer(Store *store) noexcept nogil:
    cdef size_t start = store.first_pile[store.layer_count - 1], end = store.pile_count, i
    cdef uint64_t head = 0
    cdef int kind
    cdef double work = 3.0 * store.kind_count * (
        1 + (store.position_count - store.starts[start].position) / <double>(end - start)
    )
    if <uint64_t>(end - start) << store.kind_bits >> 32:
        store.status = NO_MEMORY
        return False
    for i in range(store.met_count):
        memset(store.wanted + <size_t>store.met[i] * store.words, 0, 8 * store.words)
    store.met_count = 0
    for kind in range(store.kind_count):
        i = start if is_offered(store, kind) else end
        find_parent(store.keys, store.pile_flags, &store.kinds[kind], i, end, store.words)
        head = max(head, store.kinds[kind].head)
    while head:
        if not open_pile(store) or is_cancelled(store, work):
            return False
        if store.words == 1:  # a constant, so that the compiler drops the loops over words
            head = add_pile(store, head, start, end, 1)
        else:
            head = add_pile(store, head, start, end, store.words)
    store.steps += 1
    return close_layer(store)


cdef inline bint advance(Store *store) noexcept nogil:
    # Adds layers until one has questions. False after the last layer, and after a failure.
    while store.met_count and add_layer(store):
        if has_questions(store):
            return True
    return False
