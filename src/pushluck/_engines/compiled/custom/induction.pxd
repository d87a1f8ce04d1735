# The worth of each position, from the last layer back; then its chance, from the first on.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t, uint32_t

from ..ties cimport beats
from .loops cimport HALT, LARGEST_LOOP, Chain, factor, substitute
from .store cimport (
    DRAWING, LEADS_ON, ROLLS, Graph, Kind, Store, Table, copies_in, is_cancelled, key_of,
)


# A kind drawn from a pile, whose positions are those from `start` up to `end`.
cdef struct Link:
    const int32_t *after
    size_t start, end
    double copies


cdef inline Link read_link(const Store *store, size_t layer_start, size_t place) noexcept nogil:
    cdef uint32_t packed = store.links[place]
    cdef const Kind *kind = store.kinds + (packed & ((1U << store.kind_bits) - 1))
    cdef size_t pile = layer_start + (packed >> store.kind_bits)
    return Link(
        kind.after, store.starts[pile].position, store.starts[pile + 1].position,
        <int32_t>copies_in(key_of(store, pile), kind),
    )


cdef inline double cards_left(const Store *store, size_t depth) noexcept nogil:
    # With none left there is still the bottom of the pile.
    return store.cards - depth if depth < store.cards else 1


cdef inline double worth_of(const Table *table, size_t position, int32_t option) noexcept nogil:
    return table.drawing[position] if option == DRAWING else table.values[option]


cdef inline bint is_best(
    const Table *table, size_t position, int32_t node, int32_t option
) noexcept nogil:
    # Whether an option ties with the best, by this objective and the one before it, if any.
    while table:
        if beats(-worth_of(table, position, option), -table.values[node], table.stakes):
            return False
        table = table.prior
    return True


cdef inline int32_t choice_at(const Store *store, const Table *table, size_t i) noexcept nogil:
    # The place of a state's first option that ties with its best.
    cdef int32_t node = store.nodes[i], place = store.graph.first_option[node]
    while place + 1 < store.graph.first_option[node + 1]:
        if is_best(table, i, node, store.graph.options[place]):
            break
        place += 1
    return place


cdef inline double value_at(
    const Store *store, const Table *table, size_t i, int32_t *best_place
) noexcept nogil:
    # A roll is worth the average of its options, and a state the best of its own.
    cdef const Graph *graph = &store.graph
    cdef int32_t node = store.nodes[i], place, option
    cdef double value = 0 if graph.flags[node] & ROLLS else -INFINITY
    for place in range(graph.first_option[node], graph.first_option[node + 1]):
        option = graph.options[place]
        if graph.flags[node] & ROLLS:
            value += graph.chances[place] * table.values[option]
        elif worth_of(table, i, option) > value and is_best(table.prior, i, node, option):
            value, best_place[0] = worth_of(table, i, option), place
    return value


cdef inline void value_loop(const Store *store, Table *table, size_t first) noexcept nogil:
    # Policy iteration. With the loop's own values at 0, `value_at` gives what a step out gains.
    cdef const Graph *graph = &store.graph
    cdef Chain chain
    cdef double[<int>LARGEST_LOOP] sums
    cdef int32_t place = 0
    cdef bint has_changed = True
    cdef double best
    cdef int k
    chain.nodes, chain.size = store.nodes + first, graph.loop_size[store.nodes[first]]
    for k in range(chain.size):
        table.values[chain.nodes[k]], chain.plan[k] = 0, 0
    for k in range(chain.size):
        value_at(store, table, first + k, &chain.plan[k])
    while has_changed:
        for k in range(chain.size):
            table.values[chain.nodes[k]] = 0
        for k in range(chain.size):
            if graph.flags[chain.nodes[k]] & ROLLS:
                sums[k] = value_at(store, table, first + k, &place)
            else:
                sums[k] = worth_of(table, first + k, graph.options[chain.plan[k]])
        factor(graph, &chain)
        substitute(&chain, sums, False)
        for k in range(chain.size):
            table.values[chain.nodes[k]] = sums[k]
        has_changed = False
        for k in range(chain.size):
            if not graph.flags[chain.nodes[k]] & ROLLS:
                best = value_at(store, table, first + k, &place)
                if place != chain.plan[k] and beats(best, sums[k], table.stakes):
                    chain.plan[k], has_changed = place, True


cdef inline void value_row(const Store *store, size_t pile, Table *table) noexcept nogil:
    # Fills in `values` for the nodes of one pile.
    if table.prior:
        value_nodes(store, pile, table.prior)
    value_nodes(store, pile, table)


cdef inline void value_nodes(const Store *store, size_t pile, Table *table) noexcept nogil:
    cdef size_t i = store.starts[pile].position, end = store.starts[pile + 1].position
    cdef const int32_t *nodes = store.nodes
    cdef const double *stops = table.stops
    cdef const double *drawing = table.drawing
    cdef double *values = table.values
    cdef int32_t node, place
    while i < end:
        node = nodes[i]
        if stops[node] < INFINITY:
            values[node] = max(stops[node], drawing[i])
        elif store.graph.loop_size[node]:
            value_loop(store, table, i)
            i += store.graph.loop_size[node] - 1
        else:
            values[node] = value_at(store, table, i, &place)
        i += 1


cdef inline void find_stops(const Graph *graph, Table *table) noexcept nogil:
    # Most states choose between a draw and endings, so only the best of those matters.
    cdef size_t node
    cdef int32_t place
    cdef bint may_draw
    for node in range(graph.nodes):
        table.stops[node], may_draw = -INFINITY, False
        for place in range(graph.first_option[node], graph.first_option[node + 1]):
            if graph.options[place] == DRAWING:
                may_draw = True
            else:
                table.stops[node] = max(table.stops[node], table.values[graph.options[place]])
        if graph.flags[node] & LEADS_ON or not may_draw or table.prior:
            table.stops[node] = INFINITY


cdef inline void solve_backward(Store *store, Table *table) noexcept nogil:
    # Drawing is worth the average, over the cards left, of where each one leads.
    cdef const int32_t *nodes = store.nodes
    cdef const double *values = table.values
    cdef double *drawing = table.drawing
    cdef size_t depth, pile, place, i, before, start, edges
    cdef double cards
    cdef Link link
    find_stops(&store.graph, table)
    store.steps = 0
    for depth in range(store.layer_count - 1, 0, -1):
        before, start = store.first_pile[depth - 1], store.first_pile[depth]
        for pile in range(start, store.first_pile[depth + 1]):
            value_row(store, pile, table)
            edges = store.starts[pile + 1].position - store.starts[pile].position
            for place in range(store.starts[pile].link, store.starts[pile + 1].link):
                link = read_link(store, before, place)
                edges += link.end - link.start
                for i in range(link.start, link.end):
                    drawing[i] += link.copies * values[link.after[nodes[i]]]
            if is_cancelled(store, 2.0 * edges):
                return
        cards = cards_left(store, depth - 1)
        for i in range(store.starts[before].position, store.starts[start].position):
            drawing[i] /= cards
        store.steps = store.position_count - store.starts[before].position


cdef struct Play:
    Table *table
    double *arrived  # the chance of each node with one pile, and of each ending of late
    double *ended  # and of each ending before that
    double *drawing  # the chance of drawing in each position
    const uint8_t *halts  # of each node: whether play ends there


cdef inline int32_t plan_at(const Store *store, const Play *play, size_t i) noexcept nogil:
    return HALT if play.halts[store.nodes[i]] else choice_at(store, play.table, i)


cdef inline void pass_on(const Store *store, Play *play, size_t i, double chance) noexcept nogil:
    cdef const Graph *graph = &store.graph
    cdef int32_t node = store.nodes[i], place
    if graph.flags[node] & ROLLS:
        for place in range(graph.first_option[node], graph.first_option[node + 1]):
            play.arrived[graph.options[place]] += chance * graph.chances[place]
        return
    place = plan_at(store, play, i)
    if place == HALT:
        play.ended[node] += chance
    elif graph.options[place] == DRAWING:
        play.drawing[i] = chance
    else:
        play.arrived[graph.options[place]] += chance


cdef inline void play_loop(const Store *store, Play *play, size_t first) noexcept nogil:
    cdef Chain chain
    cdef double[<int>LARGEST_LOOP] visits
    cdef int k
    chain.nodes, chain.size = store.nodes + first, store.graph.loop_size[store.nodes[first]]
    for k in range(chain.size):
        chain.plan[k], visits[k] = plan_at(store, play, first + k), play.arrived[chain.nodes[k]]
    factor(&store.graph, &chain)
    substitute(&chain, visits, True)
    for k in range(chain.size):
        pass_on(store, play, first + k, visits[k])
    for k in range(chain.size):
        play.arrived[chain.nodes[k]] = 0


cdef inline void play_row(const Store *store, size_t pile, Play *play) noexcept nogil:
    cdef size_t i = store.starts[pile + 1].position
    cdef int32_t node
    value_row(store, pile, play.table)
    while i > store.starts[pile].position:
        node = store.nodes[i - 1]
        i -= max(store.graph.loop_size[node], 1)
        if store.graph.loop_size[node]:
            play_loop(store, play, i)
        elif play.arrived[node]:
            pass_on(store, play, i, play.arrived[node])
            play.arrived[node] = 0


cdef inline void bank_endings(const Store *store, Play *play) noexcept nogil:
    # Millions of tiny chances would lose digits if each were added to the whole sum.
    cdef size_t node
    for node in range(store.graph.nodes):
        play.ended[node] += play.arrived[node]
        play.arrived[node] = 0


cdef inline void play_forward(Store *store, Play *play) noexcept nogil:
    cdef size_t depth, pile, place, i, before, edges = 0
    cdef double share
    cdef Link link
    play_row(store, 0, play)
    for depth in range(1, store.layer_count):
        before = store.first_pile[depth - 1]
        for pile in range(store.first_pile[depth], store.first_pile[depth + 1]):
            for place in range(store.starts[pile].link, store.starts[pile + 1].link):
                link = read_link(store, before, place)
                share = link.copies / cards_left(store, depth - 1)
                edges += link.end - link.start
                for i in range(link.start, link.end):
                    play.arrived[link.after[store.nodes[i]]] += share * play.drawing[i]
            play_row(store, pile, play)
            if edges > store.graph.nodes + 10_000:
                bank_endings(store, play)
                store.steps = store.starts[pile].position
                if is_cancelled(store, 4.0 * edges):
                    return
                edges = 0
    bank_endings(store, play)
