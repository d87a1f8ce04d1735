# The worth of each position, from the last layer back; then its chance, from the first on.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t

from .custom_store cimport (
    DRAW_VALUES, DRAWING, LEADS_ON, LINKS, PILES, STATES, STOPS, Kind, Pile, Store,
    copies_in, first_pile, is_cancelled, key_of,
)
from .ties cimport beats


# A kind drawn from a pile, whose positions are those from `start` up to `end`.
cdef struct Link:
    const int32_t *after
    size_t start, end
    double copies


cdef inline Link read_link(const Store *store, size_t layer_start, size_t place) noexcept nogil:
    cdef uint32_t packed = (<uint32_t *>store.arrays[<int>LINKS].items)[place]
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const Kind *kind = store.kinds + (packed & ((1U << store.kind_bits) - 1))
    cdef size_t pile = layer_start + (packed >> store.kind_bits)
    return Link(
        kind.after, piles[pile].first_state, piles[pile + 1].first_state,
        <int32_t>copies_in(key_of(store, pile), kind),
    )


cdef inline double cards_left(const Store *store, size_t depth) noexcept nogil:
    # With none left there is still the bottom of the pile.
    return store.cards - depth if depth < store.cards else 1


cdef inline void value_row(const Store *store, size_t pile, double *values) noexcept nogil:
    # A position is worth its best option. Fills in `values` for the states of one pile.
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef const double *draw_values = <double *>store.arrays[<int>DRAW_VALUES].items
    cdef const double *stops = <double *>store.arrays[<int>STOPS].items
    cdef size_t i
    cdef int32_t state, place, option
    cdef double best
    for i in range(piles[pile].first_state, piles[pile + 1].first_state):
        state = states[i]
        if stops[state] < INFINITY:
            best = max(stops[state], draw_values[i])
        else:
            best = -INFINITY
            for place in range(store.first_option[state], store.first_option[state + 1]):
                option = store.options[place]
                best = max(best, draw_values[i] if option == DRAWING else values[option])
        values[state] = best


cdef inline void find_stops(const Store *store, const double *values) noexcept nogil:
    # Most states choose between a draw and endings, so only the best of those matters.
    cdef double *stops = <double *>store.arrays[<int>STOPS].items
    cdef size_t node
    cdef int32_t place
    cdef bint may_draw
    for node in range(store.nodes):
        stops[node], may_draw = -INFINITY, False
        for place in range(store.first_option[node], store.first_option[node + 1]):
            if store.options[place] == DRAWING:
                may_draw = True
            else:
                stops[node] = max(stops[node], values[store.options[place]])
        if store.flags[node] & LEADS_ON or not may_draw:
            stops[node] = INFINITY


cdef inline void solve_backward(Store *store, double *values) noexcept nogil:
    # Drawing is worth the average, over the cards left, of where each one leads.
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef double *draw_values = <double *>store.arrays[<int>DRAW_VALUES].items
    cdef size_t depth, pile, place, i, before, start, edges
    cdef double cards
    cdef Link link
    find_stops(store, values)
    store.steps = 0
    for depth in range(store.layers - 1, 0, -1):
        before, start = first_pile(store, depth - 1), first_pile(store, depth)
        for pile in range(start, first_pile(store, depth + 1)):
            value_row(store, pile, values)
            edges = 0
            for place in range(piles[pile].first_link, piles[pile + 1].first_link):
                link = read_link(store, before, place)
                edges += link.end - link.start
                for i in range(link.start, link.end):
                    draw_values[i] += link.copies * values[link.after[states[i]]]
            if is_cancelled(store, 2.0 * edges):
                return
        cards = cards_left(store, depth - 1)
        for i in range(piles[before].first_state, piles[start].first_state):
            draw_values[i] /= cards
        store.steps = store.positions - piles[before].first_state


cdef struct Play:
    double *values  # of each node, with one pile
    double *arrived  # the chance of each state with one pile, and of each ending of late
    double *ended  # and of each ending before that
    double *drawing  # the chance of drawing in each position
    double stakes


cdef inline void play_row(const Store *store, size_t pile, Play *play) noexcept nogil:
    # Passes each state's chance to the first option that ties with its best.
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef const double *draw_values = <double *>store.arrays[<int>DRAW_VALUES].items
    cdef size_t i = piles[pile + 1].first_state
    cdef int32_t state, place, option
    cdef double worth
    value_row(store, pile, play.values)
    while i > piles[pile].first_state:
        i -= 1
        state = states[i]
        for place in range(store.first_option[state], store.first_option[state + 1]):
            option = store.options[place]
            worth = draw_values[i] if option == DRAWING else play.values[option]
            if beats(-worth, -play.values[state], play.stakes):
                continue
            if option == DRAWING:
                play.drawing[i] = play.arrived[state]
            else:
                play.arrived[option] += play.arrived[state]
            break
        play.arrived[state] = 0


cdef inline void bank_endings(const Store *store, Play *play) noexcept nogil:
    # Millions of tiny chances would lose digits if each were added to the whole sum.
    cdef size_t node
    for node in range(store.nodes):
        play.ended[node] += play.arrived[node]
        play.arrived[node] = 0


cdef inline void play_forward(Store *store, Play *play) noexcept nogil:
    cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
    cdef const int32_t *states = <int32_t *>store.arrays[<int>STATES].items
    cdef size_t depth, pile, place, i, before, edges = 0
    cdef double share
    cdef Link link
    play_row(store, 0, play)
    for depth in range(1, store.layers):
        before = first_pile(store, depth - 1)
        for pile in range(first_pile(store, depth), first_pile(store, depth + 1)):
            for place in range(piles[pile].first_link, piles[pile + 1].first_link):
                link = read_link(store, before, place)
                share = link.copies / cards_left(store, depth - 1)
                edges += link.end - link.start
                for i in range(link.start, link.end):
                    play.arrived[link.after[states[i]]] += share * play.drawing[i]
            play_row(store, pile, play)
            if edges > store.nodes + 10_000:
                bank_endings(store, play)
                store.steps = piles[pile].first_state
                if is_cancelled(store, 4.0 * edges):
                    return
                edges = 0
    bank_endings(store, play)
