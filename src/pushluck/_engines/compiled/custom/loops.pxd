# A small loop as a Markov chain that play is sure to leave, solved by Gaussian elimination.
# Larger loops, and those that a player could stay in for ever, are left to the twin.

from libc.stdint cimport int32_t
from libc.string cimport memset

from .store cimport DRAWING, ROLLS, Graph


cdef enum:
    LARGEST_LOOP = 32
    HALT = -1  # in a plan: play ends at this node

cdef struct Chain:
    int size
    const int32_t *nodes
    int32_t[<int>LARGEST_LOOP] plan  # for a state, the place in `graph.options` that it takes
    double[<int>LARGEST_LOOP] leaving
    double[<int>LARGEST_LOOP * <int>LARGEST_LOOP] steps  # from i to j, at i * size + j


cdef inline int member(const Graph *graph, const Chain *chain, int32_t option) noexcept nogil:
    # The option's place in the loop, or -1.
    if option == DRAWING:
        return -1
    cdef int32_t place = graph.rank[option] - graph.rank[chain.nodes[0]]
    return place if 0 <= place < chain.size else -1


cdef inline void add_step(
    const Graph *graph, Chain *chain, int source, int32_t option, double chance
) noexcept nogil:
    cdef int target = member(graph, chain, option)
    if target < 0:
        chain.leaving[source] += chance
    else:
        chain.steps[source * chain.size + target] += chance


cdef inline void factor(const Graph *graph, Chain *chain) noexcept nogil:
    # The chance of leaving a node is summed from its ways out, never taken from 1.
    cdef int i, j, k, size = chain.size
    cdef int32_t node, place
    cdef double share, exits
    memset(chain.steps, 0, size * size * sizeof(double))
    for i in range(size):
        node, chain.leaving[i] = chain.nodes[i], chain.plan[i] == HALT
        if graph.flags[node] & ROLLS:
            for place in range(graph.first_option[node], graph.first_option[node + 1]):
                add_step(graph, chain, i, graph.options[place], graph.chances[place])
        elif chain.plan[i] != HALT:
            add_step(graph, chain, i, graph.options[chain.plan[i]], 1)
    for k in range(size):
        exits = chain.leaving[k]
        for j in range(k + 1, size):
            chain.leaving[k] += chain.steps[k * size + j]
        for i in range(k + 1, size):
            share = chain.steps[i * size + k] / chain.leaving[k]
            if share:
                chain.leaving[i] += share * exits
                for j in range(k + 1, size):
                    chain.steps[i * size + j] += share * chain.steps[k * size + j]


cdef inline void substitute(const Chain *chain, double *sums, bint is_forward) noexcept nogil:
    # Turns each node's gain into its worth; or forward, its arrivals into its visits.
    cdef int i, k, size = chain.size
    cdef int row = 1 if is_forward else size, column = size if is_forward else 1
    for k in range(size):
        for i in range(k + 1, size):
            sums[i] += chain.steps[i * row + k * column] * sums[k] / chain.leaving[k]
    for k in range(size - 1, -1, -1):
        for i in range(k + 1, size):
            sums[k] += chain.steps[k * row + i * column] * sums[i]
        sums[k] /= chain.leaving[k]
