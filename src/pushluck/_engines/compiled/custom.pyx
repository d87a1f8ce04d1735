"""Backward induction over the positions of a user's game; `python/custom.py` is its twin."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport UINT32_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from .custom_explore cimport advance, close_layer, close_pile, has_questions, is_unknown, open_pile
from .custom_induction cimport Play, play_forward, solve_backward, value_row
from .custom_store cimport (
    ARRAYS, CHANCES, DRAW_VALUES, KINDS, MARKS, MET, PILE_FLAGS, PILES, STATES, STOPS, VALUES,
    WANTED, Kind, Pile, Store, first_pile, key_of, release, zeroed,
)
from .native cimport PL_VERSION, SOLVED, TOO_LARGE, raise_failure, start_watch

from array import array

from ..state_graph import EXPLORING

VERSION = PL_VERSION.decode()


cdef const void *address(items) except? NULL:
    return <const void *><size_t>items.buffer_info()[0]


@cython.final
cdef class Positions:
    """See the twin. The graph may only change while `explore` waits, and by growing."""

    cdef Store store
    cdef object graph, roots, meter
    cdef double least_done, done_per_step  # the progress of the running pass
    cdef size_t valued  # 1 more than the pile whose row is in VALUES

    def __cinit__(self, graph, roots, meter):
        cdef Store *store = &self.store
        self.graph, self.roots, self.meter = graph, roots, meter
        store.spare = meter.spare()
        store.cards, store.kind_count = sum(graph.copies), len(graph.copies)
        store.kind_bits = (len(graph.copies) - 1).bit_length()
        store.kinds = <Kind *>self.room(KINDS, 0, store.kind_count, sizeof(Kind))
        self.lay_out_keys(graph.copies)

    def __dealloc__(self):
        cdef int name
        for name in range(ARRAYS):
            release(&self.store, name)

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
            report = self.watch()
            with nogil:
                waits = advance(store)
            self.check()
            del report
            if not waits:
                break
        for name in (PILE_FLAGS, MARKS, WANTED, MET):
            release(store, name)

    def solve(self):
        cdef Store *store = &self.store
        cdef double *values = <double *>self.room(VALUES, 0, store.nodes, 8)
        self.room(STOPS, 0, store.nodes, 8)
        self.room(DRAW_VALUES, 0, store.positions, 8)
        self.read_worths(values)
        self.least_done = EXPLORING
        self.done_per_step = (1 - EXPLORING) / (store.positions + 1)
        report = self.watch()
        with nogil:
            solve_backward(store, values)
        self.check()
        del report
        self.report()

    def look_up(self, pile, int32_t state):
        cdef Store *store = &self.store
        cdef const Pile *piles = <Pile *>store.arrays[<int>PILES].items
        cdef const int32_t *states = <int32_t *>store.arrays[<int>STATES].items
        cdef double *values = <double *>store.arrays[<int>VALUES].items
        cdef uint64_t *key = key_of(store, store.piles)
        depth = store.cards - sum(pile)
        if not 0 <= depth < store.layers:
            return None
        cdef size_t low = first_pile(store, depth), end = first_pile(store, depth + 1), high = end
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
            for i in range(piles[found].first_state, piles[found + 1].first_state):
                if states[i] == state:
                    if self.valued != found + 1:
                        value_row(store, found, values)
                        self.valued = found + 1
                    return values[state], (<double *>store.arrays[<int>DRAW_VALUES].items)[i]
        return None

    def endings(self, double stakes):
        cdef Store *store = &self.store
        cdef Play play = Play(NULL, NULL, NULL, NULL, stakes)
        cdef size_t node
        store.spare, store.status = self.meter.spare(), SOLVED
        try:
            play.values = <double *>self.room(CHANCES, 0, 3 * store.nodes + store.positions, 8)
            play.arrived = play.values + store.nodes
            play.ended = play.arrived + store.nodes
            play.drawing = play.ended + store.nodes
            self.read_worths(play.values)
            play.arrived[<size_t>self.roots[0]] = 1
            self.least_done, self.done_per_step = 0, 1.0 / store.positions
            report = self.watch()
            with nogil:
                play_forward(store, &play)
            self.check()
            del report
            return {node: play.ended[node] for node in range(store.nodes) if play.ended[node]}
        finally:
            release(store, CHANCES)

    def report(self, estimate=None):
        done = self.least_done + self.done_per_step * self.store.steps
        self.meter.record(self.store.positions, self.store.memory, done)

    cdef object watch(self):
        # The watch borrows what this returns.
        report = self.report
        start_watch(&self.store.watch, <PyObject *>report)
        return report

    cdef int check(self) except -1:
        if self.store.status == TOO_LARGE:
            self.meter.refuse(self.store.positions)
        return raise_failure(self.store.status)

    cdef void *room(self, int name, size_t kept, size_t count, size_t item_size) except NULL:
        cdef void *items = zeroed(&self.store, name, kept, count, item_size)
        self.check()
        return items

    cdef int read_graph(self) except -1:
        cdef Store *store = &self.store
        cdef size_t node, nodes = len(self.graph.flags)
        cdef int index
        store.spare = self.meter.spare()
        store.flags = <const uint8_t *>address(self.graph.flags)
        store.options = <const int32_t *>address(self.graph.options)
        store.first_option = <const int32_t *>address(self.graph.first_option)
        for index, after in enumerate(self.graph.after):
            store.kinds[index].after = <const int32_t *>address(after)
        cdef uint32_t *marks = <uint32_t *>self.room(MARKS, store.nodes, nodes, 4)
        self.room(WANTED, store.nodes, nodes, 8 * store.words)
        self.room(MET, store.nodes, nodes, 4)
        for node in range(store.nodes, nodes):
            if not store.flags[node]:
                marks[node] = UINT32_MAX  # an ending is never a position
        store.nodes = nodes
        return 0

    cdef int read_worths(self, double *values) except -1:
        cdef size_t node
        for node, worth in enumerate(self.graph.worths):
            values[node] = worth
        return 0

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
        cdef uint32_t *marks = <uint32_t *>store.arrays[<int>MARKS].items
        cdef size_t count = 0, node
        self.room(PILES, 0, 1, sizeof(Pile))
        if not open_pile(store):
            return self.check()
        self.write_key(key_of(store, 0), self.graph.copies)
        for node in self.roots:
            if not marks[node]:
                marks[node] = 1
                (<int32_t *>store.arrays[<int>STATES].items)[count] = <int32_t>node
                count += 1
        close_pile(store, count, store.words)
        close_layer(store)
        return self.check()

    cdef list questions(self):
        cdef const Store *store = &self.store
        cdef const int32_t *met = <int32_t *>store.arrays[<int>MET].items
        cdef size_t i, count = store.met
        cdef int kind
        return [
            array("i", sorted([met[i] for i in range(count) if is_unknown(store, met[i], kind)]))
            for kind in range(store.kind_count)
        ]
