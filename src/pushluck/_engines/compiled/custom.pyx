"""Backward induction over the positions of a user's game; `python/custom/` is its twin."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport UINT32_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from .custom.explore cimport advance, close_layer, close_pile, has_questions, is_unknown, open_pile
from .custom.induction cimport Play, choice_at, play_forward, solve_backward, value_row
from .custom.loops cimport LARGEST_LOOP as _LARGEST_LOOP
from .custom.numbering cimport merge_weights, number_outcomes, open_run, parts_of
from .custom.order cimport Visit, rank_nodes
from .custom.store cimport Graph, Kind, Starts, Store, Table, key_of, release, zeroed
from .native cimport PL_VERSION, SOLVED, TOO_LARGE, raise_failure, start_progress

from array import array
from time import monotonic

from ..state_graph import EXPLORING

VERSION = PL_VERSION.decode()
LARGEST_LOOP = _LARGEST_LOOP


cdef void *address(items) except? NULL:
    return <void *><size_t>items.buffer_info()[0]


cdef Graph view(graph) except *:
    return Graph(
        len(graph.flags), <uint8_t *>address(graph.flags), <int32_t *>address(graph.first_option),
        <int32_t *>address(graph.options), <double *>address(graph.chances),
        <int32_t *>address(graph.order), <int32_t *>address(graph.rank),
        <int32_t *>address(graph.loop_size),
    )


def number(nodes, outcomes, origin, depth=0):
    return number_outcomes(nodes, parts_of(nodes), outcomes, origin, depth)


def open_states(nodes, offered, due):
    open_run(nodes, offered, due, monotonic)


def merge_faces(targets, weights):
    return merge_weights(targets, weights)


def sort_nodes(state_graph, int32_t first):
    cdef Graph graph = view(state_graph)
    cdef size_t place = first, size
    visits, loops = array("B", [0]) * ((graph.nodes - first) * sizeof(Visit)), []
    rank_nodes(&graph, first, <Visit *>address(visits))
    while place < graph.nodes:
        size = graph.loop_size[graph.order[place]]
        if size:
            loops.append(state_graph.order[place:place + size].tolist())
        place += size or 1
    return loops


@cython.final
cdef class Positions:
    """See the twin. The graph may only change while `explore` waits, and by growing."""

    cdef Store store
    cdef Table[2] tables
    cdef Table *table  # the last in use
    cdef object graph, roots, usage
    cdef double least_done, done_per_step  # the progress of the running pass
    cdef size_t valued  # 1 more than the pile whose row is in the tables' values

    def __cinit__(self, graph, roots, usage):
        cdef Store *store = &self.store
        self.graph, self.roots, self.usage = graph, roots, usage
        store.spare = usage.spare()
        store.cards, store.kind_count = sum(graph.copies), len(graph.copies)
        store.kind_bits = (len(graph.copies) - 1).bit_length()
        store.kinds = <Kind *>zeroed(store, NULL, 0, store.kind_count, sizeof(Kind))
        self.check()
        self.lay_out_keys(graph.copies)

    def __dealloc__(self):
        cdef Store *store = &self.store
        self.end_exploring()
        release(store, store.kinds)
        release(store, store.first_pile)
        release(store, store.starts)
        release(store, store.keys)
        release(store, store.nodes)
        release(store, store.links)
        release(store, self.tables[0].values)
        release(store, self.tables[1].values)

    def explore(self):
        cdef Store *store = &self.store
        cdef bint waits
        self.read_graph()
        self.place_roots()
        self.least_done, self.done_per_step = 0, EXPLORING / (store.cards + 1)
        waits = has_questions(store)
        while True:
            if waits:
                self.report()
                yield self.questions()
                self.read_graph()
            report = self.progress()
            with nogil:
                waits = advance(store)
            self.check()
            del report
            if not waits:
                break
        self.end_exploring()

    def solve(self, objectives):
        cdef Store *store = &self.store
        cdef size_t nodes = store.graph.nodes, node
        cdef Table *table
        cdef int index
        self.valued, store.status = 0, SOLVED
        self.least_done = EXPLORING
        self.done_per_step = (1 - EXPLORING) / (store.position_count + 1)
        for index, (worths, stakes) in enumerate(objectives):
            self.table = table = &self.tables[index]
            table.values = <double *>zeroed(
                store, table.values, 0, 2 * nodes + store.position_count, sizeof(double)
            )
            self.check()
            table.stops, table.drawing = table.values + nodes, table.values + 2 * nodes
            table.stakes, table.prior = stakes, table - 1 if index else NULL
            for node, worth in worths.items():
                table.values[node] = worth
            report = self.progress()
            with nogil:
                solve_backward(store, table)
            self.check()
            del report
        self.report()

    def look_up(self, pile, int32_t node):
        cdef Store *store = &self.store
        cdef uint64_t *key = key_of(store, store.pile_count)
        depth = store.cards - sum(pile)
        if not 0 <= depth < store.layer_count:
            return None
        cdef size_t low = store.first_pile[depth], end = store.first_pile[depth + 1], high = end
        cdef size_t found, i
        self.write_key(key, pile)
        while low < high:
            found = low + (high - low) // 2
            low, high = (found + 1, high) if key_of(store, found)[0] > key[0] else (low, found)
        for found in range(low, end):
            if key_of(store, found)[0] != key[0]:
                break
            if memcmp(key_of(store, found), key, 8 * store.words):
                continue
            for i in range(store.starts[found].position, store.starts[found + 1].position):
                if store.nodes[i] == node:
                    if self.valued != found + 1:
                        value_row(store, found, self.table)
                        self.valued = found + 1
                    place = choice_at(store, self.table, i) - store.graph.first_option[node]
                    return self.tables[0].values[node], self.tables[0].drawing[i], place
        return None

    def endings(self, halts=()):
        cdef Store *store = &self.store
        cdef size_t nodes = store.graph.nodes, node
        cdef Play play
        marks = bytearray(nodes)
        for node in halts:
            marks[node] = True
        self.valued, store.spare, store.status = 0, self.usage.spare(), SOLVED
        play.table, play.halts = self.table, marks
        play.arrived = <double *>zeroed(store, NULL, 0, 2 * nodes + store.position_count, 8)
        try:
            self.check()
            play.ended, play.drawing = play.arrived + nodes, play.arrived + 2 * nodes
            play.arrived[<size_t>self.roots[0]] = 1
            self.least_done, self.done_per_step = 0, 1.0 / store.position_count
            report = self.progress()
            with nogil:
                play_forward(store, &play)
            self.check()
            del report
            return {node: play.ended[node] for node in range(nodes) if play.ended[node]}
        finally:
            release(store, play.arrived)

    def report(self, estimate=None):
        done = self.least_done + self.done_per_step * self.store.steps
        self.usage.record(self.store.position_count, self.store.memory, done)

    cdef object progress(self):
        # `Progress` borrows what this returns.
        report = self.report
        start_progress(&self.store.progress, <PyObject *>report)
        return report

    cdef int check(self) except -1:
        if self.store.status == TOO_LARGE:
            self.usage.refuse(self.store.position_count)
        return raise_failure(self.store.status)

    cdef int read_graph(self) except -1:
        cdef Store *store = &self.store
        cdef size_t known = store.graph.nodes, nodes = len(self.graph.flags), node
        cdef int index
        store.spare, store.graph = self.usage.spare(), view(self.graph)
        for index, after in enumerate(self.graph.after):
            store.kinds[index].after = <const int32_t *>address(after)
        store.marks = <uint32_t *>zeroed(store, store.marks, known, nodes, 4)
        store.wanted = <uint64_t *>zeroed(store, store.wanted, known, nodes, 8 * store.words)
        store.met = <int32_t *>zeroed(store, store.met, known, nodes, 4)
        self.check()
        for node in range(known, nodes):
            if not store.graph.flags[node]:
                store.marks[node] = UINT32_MAX  # an ending is never a position
        return 0

    cdef void end_exploring(self) noexcept:
        cdef Store *store = &self.store
        release(store, store.pile_flags)
        release(store, store.marks)
        release(store, store.wanted)
        release(store, store.met)
        store.pile_flags, store.marks, store.wanted, store.met = NULL, NULL, NULL, NULL

    cdef int lay_out_keys(self, copies) except -1:
        cdef Store *store = &self.store
        cdef Kind *kind = store.kinds
        # The bottom's field has a second bit, set for good, so that no head of a run is 0.
        widths = [count.bit_length() for count in copies[:store.kind_count - 1]] + [2]
        cdef bint is_long = sum(widths) > 64
        cdef uint64_t mixed = 0
        cdef int word = is_long, shift = 0, bits
        for bits in widths:
            if shift + bits > 64:
                word, shift = word + 1, 0
            mixed = (mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15ULL + 0x632BE59BD9B4E019ULL
            kind.word, kind.shift, kind.mask = word, shift, ((<uint64_t>1 << bits) - 1) << shift
            # Steps for long keys are small enough that their sum cannot wrap.
            kind.step = mixed // (store.cards + 4) + 1 if is_long else <uint64_t>1 << shift
            kind += 1
            shift += bits
        (kind - 1).mask = <uint64_t>1 << (kind - 1).shift
        store.words = word + 1
        return 0

    cdef int write_key(self, uint64_t *key, pile) except -1:
        cdef const Kind *kind
        cdef uint64_t copies
        cdef int index
        memset(key, 0, 8 * self.store.words)
        for index in range(self.store.kind_count):
            kind = &self.store.kinds[index]
            copies = 3 if index == self.store.kind_count - 1 else pile[index]
            key[0] += copies * kind.step
            if kind.word:
                key[kind.word] += copies << kind.shift
        return 0

    cdef int place_roots(self) except -1:
        cdef Store *store = &self.store
        cdef size_t count = 0, node
        if not open_pile(store):
            return self.check()
        store.starts[0] = Starts(0, 0)
        self.write_key(store.keys, self.graph.copies)
        for node in self.roots:
            if not store.marks[node]:
                store.marks[node], store.nodes[count] = 1, <int32_t>node
                count += 1
        close_pile(store, count, store.words)
        close_layer(store)
        return self.check()

    cdef list questions(self):
        cdef const Store *store = &self.store
        cdef const int32_t *met = store.met
        cdef size_t i, count = store.met_count
        cdef int kind
        return [
            array("i", sorted([met[i] for i in range(count) if is_unknown(store, met[i], kind)]))
            for kind in range(store.kind_count)
        ]
