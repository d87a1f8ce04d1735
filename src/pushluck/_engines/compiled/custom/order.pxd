# Puts the nodes in an order of induction, and finds the loops, by Tarjan's method.

from libc.stdint cimport INT32_MAX, int32_t

from .store cimport DRAWING, DRAWS, IN_PLAY, LEADS_ON, Graph


cdef struct Visit:
    int32_t number  # from 1, in the order of the search
    int32_t lowest  # the earliest visit that the node leads back to, until it is ranked
    int32_t place  # of the next option to follow
    int32_t below  # the node under it on the path, and then among those finished; 0 for none


cdef inline void rank_nodes(Graph *graph, int32_t first, Visit *visits) noexcept nogil:
    # `visits` is zeroed, and has one entry for each node from `first` on.
    cdef int32_t root, node, option, parent, count = 0, finished = 0, ranked = first
    cdef Visit *visit
    for root in range(first, <int32_t>graph.nodes):
        node = 0 if visits[root - first].number else root
        while node:
            visit = visits + (node - first)
            if not visit.number:
                count += 1
                visit[0] = Visit(count, count, graph.first_option[node], visit.below)
            if visit.place == graph.first_option[node + 1]:
                parent, visit.below, finished = visit.below, finished, node
                if visit.lowest == visit.number:
                    finished = rank_part(graph, first, visits, node, &ranked)
                node = parent
                continue
            option = graph.options[visit.place]
            if option >= first and not visits[option - first].number:
                visits[option - first].below, node = node, option
                continue
            visit.place += 1
            graph.flags[node] |= IN_PLAY
            if option == DRAWING:
                graph.flags[node] |= DRAWS
            elif graph.first_option[option] < graph.first_option[option + 1]:
                graph.flags[node] |= LEADS_ON
                graph.loop_size[node] |= option == node
                if option >= first:
                    visit.lowest = min(visit.lowest, visits[option - first].lowest)


cdef inline int32_t rank_part(
    Graph *graph, int32_t first, Visit *visits, int32_t head, int32_t *ranked
) noexcept nogil:
    # Ranks the finished nodes that lead back to `head`, and returns the top of the others.
    cdef int32_t size = 0, node = head, member = head, place
    while node and visits[node - first].number >= visits[head - first].number:
        size, node = size + 1, visits[node - first].below
    for place in range(ranked[0] + size - 1, ranked[0] - 1, -1):
        graph.order[place], graph.rank[member] = member, place
        if size > 1:
            graph.loop_size[member] = size
        visits[member - first].lowest, member = INT32_MAX, visits[member - first].below
    ranked[0] += size
    return node
