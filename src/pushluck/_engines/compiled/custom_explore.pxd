# Finds the positions, a layer at a time, with no hash table. Taking one kind from each pile of a
# layer keeps their keys in order, so the next layer is a merge of one such run for each kind.
# The states that arrive at a pile are told apart by a mark on each node.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memset

from .custom_store cimport (
    DRAWING, DRAWS, KEYS, LAYERS, LEADS_ON, LINKS, MARKS, MET, NOWHERE, PILE_FLAGS, PILES, STATES,
    WANTED, Kind, Pile, Store, copies_in, first_pile, is_cancelled, key_of, reserve,
)
from .native cimport NO_MEMORY


cdef inline bint open_pile(Store *store) noexcept nogil:
    return (
        reserve(store, PILES, store.piles + 2, sizeof(Pile)) != NULL
        and reserve(store, KEYS, store.piles + 2, 8 * store.words) != NULL
        and reserve(store, PILE_FLAGS, store.piles + 1, 1) != NULL
        and reserve(store, STATES, store.positions + store.nodes, 4) != NULL
        and reserve(store, LINKS, store.links + store.kind_count, 4) != NULL
    )


cdef inline int compare_nodes(const void *a, const void *b) noexcept nogil:
    return (<const int32_t *>a)[0] - (<const int32_t *>b)[0]


cdef inline void close_pile(Store *store, size_t end, int words) noexcept nogil:
    # Takes the marked states up to `end` as the pile's, with those that their moves lead to.
    cdef int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef uint32_t *marks = <uint32_t *>store.arrays[<int>MARKS].items
    cdef const uint64_t *key = key_of(store, store.piles)
    cdef uint64_t *wanted
    cdef int word, flags, all_flags = 0
    cdef size_t i = store.positions
    cdef int32_t state, option, place
    while i < end:
        state = states[i]
        i += 1
        flags = store.flags[state]
        all_flags |= flags
        if flags & DRAWS:
            wanted = <uint64_t *>store.arrays[<int>WANTED].items + <size_t>state * words
            if not wanted[0]:
                (<int32_t *>store.arrays[<int>MET].items)[store.met] = state
                store.met += 1
            for word in range(words):
                wanted[word] |= key[word]
        if flags & LEADS_ON:
            for place in range(store.first_option[state], store.first_option[state + 1]):
                option = store.options[place]
                if option != DRAWING and marks[option] <= store.piles:
                    marks[option] = <uint32_t>store.piles + 1
                    states[end] = option
                    end += 1
    if all_flags & LEADS_ON:
        qsort(states + store.positions, end - store.positions, 4, compare_nodes)
    (<uint8_t *>store.arrays[<int>PILE_FLAGS].items)[store.piles] = <uint8_t>all_flags
    store.positions, store.piles = end, store.piles + 1
    (<Pile *>store.arrays[<int>PILES].items)[store.piles] = Pile(
        <uint32_t>end, <uint32_t>store.links
    )


cdef inline bint close_layer(Store *store) noexcept nogil:
    cdef size_t *firsts = <size_t *>reserve(store, LAYERS, store.layers + 2, sizeof(size_t))
    if firsts == NULL:
        return False
    store.layers += 1
    firsts[0], firsts[store.layers] = 0, store.piles
    return True


cdef inline bint is_offered(const Store *store, int kind) noexcept nogil:
    # The last layer draws from the bottom of the pile if it has no card left, and only then.
    return (kind == store.kind_count - 1) == (store.layers > store.cards)


cdef inline bint is_unknown(const Store *store, int32_t state, int kind) noexcept nogil:
    # Whether the last layer draws this kind in this state, and the graph cannot say where to.
    cdef const uint64_t *wanted = <uint64_t *>store.arrays[<int>WANTED].items
    return (
        store.kinds[kind].after[state] == NOWHERE and is_offered(store, kind)
        and copies_in(wanted + <size_t>state * store.words, &store.kinds[kind])
    )


cdef inline bint has_questions(const Store *store) noexcept nogil:
    cdef size_t i
    cdef int kind
    for kind in range(store.kind_count):
        for i in range(store.met):
            if is_unknown(store, (<int32_t *>store.arrays[<int>MET].items)[i], kind):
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
    cdef uint64_t *key = key_of(store, store.piles)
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
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const uint8_t *pile_flags = <uint8_t *>store.arrays[<int>PILE_FLAGS].items
    cdef uint64_t *keys = <uint64_t *>store.arrays[<int>KEYS].items
    cdef int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef uint32_t *marks = <uint32_t *>store.arrays[<int>MARKS].items
    cdef uint32_t *links = <uint32_t *>store.arrays[<int>LINKS].items
    cdef size_t positions = store.positions, link = store.links, parent, i
    cdef uint32_t mark = <uint32_t>store.piles + 1
    cdef uint64_t following = 0
    cdef const int32_t *after
    cdef Kind *kind = store.kinds
    cdef int index, kind_bits = store.kind_bits
    cdef int32_t node
    keys[store.piles * words] = head
    for index in range(store.kind_count):
        if kind.head == head and (words == 1 or leaves(store, kind, link == store.links)):
            parent, after = kind.parent, kind.after
            links[link] = <uint32_t>((parent - start) << kind_bits | index)
            link += 1
            for i in range(piles[parent].first_state, piles[parent + 1].first_state):
                node = after[states[i]]
                if marks[node] < mark:
                    marks[node] = mark
                    states[positions] = node
                    positions += 1
            find_parent(keys, pile_flags, kind, parent + 1, end, words)
        following = max(following, kind.head)
        kind += 1
    store.links = link
    # Links that lead only to endings can belong to any pile, so they are left to the next.
    if positions > store.positions or not following:
        close_pile(store, positions, words)
    return following


cdef inline bint add_layer(Store *store) noexcept nogil:
    cdef size_t start = first_pile(store, store.layers - 1), end = store.piles, i
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const int32_t *met = <int32_t *>store.arrays[<int>MET].items
    cdef uint64_t *wanted = <uint64_t *>store.arrays[<int>WANTED].items
    cdef const uint8_t *pile_flags = <uint8_t *>store.arrays[<int>PILE_FLAGS].items
    cdef uint64_t head = 0
    cdef int kind
    cdef double work = 3.0 * store.kind_count * (
        1 + (store.positions - piles[start].first_state) / <double>(end - start)
    )
    if <uint64_t>(end - start) << store.kind_bits >> 32:
        store.status = NO_MEMORY
        return False
    for i in range(store.met):
        memset(wanted + <size_t>met[i] * store.words, 0, 8 * store.words)
    store.met = 0
    for kind in range(store.kind_count):
        i = start if is_offered(store, kind) else end
        find_parent(key_of(store, 0), pile_flags, &store.kinds[kind], i, end, store.words)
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
    while store.met and add_layer(store):
        if has_questions(store):
            return True
    return False
