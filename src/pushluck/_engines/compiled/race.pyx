"""The engine for races; `python/race/` is its twin, and says what each call does."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport INT32_MAX, int32_t

from .native cimport (
    NO_MEMORY, PL_VERSION, Progress, pl_allocate, pl_release, raise_failure, start_progress,
)
from .race.duel cimport Pairs, Race, Table, find_chances, find_rounds, prepare, settle_diagonal
from .race.player cimport LANES, Seat, Turn, advance_totals, choose_steps, root_of, value_turn

from array import array

from ..backend import backend
from ..race_tables import NUDGE
from . import ISA_NAMES

VERSION = PL_VERSION.decode()


cdef void *address(items) except? NULL:
    return <void *><size_t>items.buffer_info()[0]


cdef int read_turn(Seat *seat, turn) except -1:
    seat.turn = Turn(
        len(turn.scores) + 1, <int32_t *>address(turn.others), <int32_t *>address(turn.first_edge),
        <int32_t *>address(turn.targets), <int32_t *>address(turn.sure),
        <double *>address(turn.chances), INT32_MAX,
    )
    seat.scores, seat.score_count = <int32_t *>address(turn.scores), len(turn.scores)
    seat.loops, seat.loop_count = <int32_t *>address(turn.loops), len(turn.loops)
    seat.roots, seat.root_count = <int32_t *>address(turn.roots), len(turn.roots)
    seat.step_count = len(turn.others)
    return 0


cdef int read_table(Table *view, table) except -1:
    cdef int seat
    view.goal, view.tie_count = table.goal, len(table.ties)
    view.finishes_round, view.counts_rounds = table.finishes_round, table.counts_rounds
    view.ties, view.replies = <double *>address(table.ties), <double *>address(table.replies)
    for seat in range(2):
        view.cells[seat] = <double *>address(table.cells[seat])
        view.widths[seat] = table.widths[seat]
    return 0


def advance(turn, chances, int goal):
    cdef Seat seat
    read_turn(&seat, turn)
    after = array("d", [0]) * (len(chances) + turn.top)
    advance_totals(&seat, <double *>address(chances), len(chances), goal, <double *>address(after))
    return after


@cython.final
cdef class Player:
    cdef Seat seat
    cdef Progress progress
    cdef object turn, report

    def __cinit__(self, turn, check):
        cdef Seat *seat = &self.seat
        self.turn, self.report = turn, lambda _: check()
        read_turn(seat, turn)
        cdef size_t numbers = <size_t>(seat.turn.first_slot + seat.step_count) * LANES
        seat.values = <double *>pl_allocate(2.0 * numbers, sizeof(double))
        if seat.values == NULL:
            raise_failure(NO_MEMORY)
        seat.arrived, seat.progress = seat.values + numbers, &self.progress
        seat.steps = choose_steps(ISA_NAMES.index(backend()))
        start_progress(&self.progress, <PyObject *>self.report)

    def __dealloc__(self):
        pl_release(self.seat.values)

    def value(self, payoffs, int need=0):
        cdef size_t slot
        cdef bint is_done
        for slot, payoff in enumerate(payoffs, 1):
            self.seat.values[slot * LANES] = payoff
        with nogil:
            is_done = value_turn(&self.seat, 1)
        check_done(is_done)
        return self.seat.values[root_of(&self.seat, need)]


@cython.final
cdef class Duel:
    """Like a Player, it is for the thread that made it."""

    cdef Race race
    cdef object players, wins, slopes

    def __cinit__(self, turns, wins, tolerance, check):
        cdef int seat
        self.players, self.wins = [Player(turn, check) for turn in turns], wins
        self.slopes = array("d", [1]) * wins.goal
        for seat in range(2):
            self.race.seats[seat] = &(<Player>self.players[seat]).seat
        self.race.slopes = <double *>address(self.slopes)
        self.race.tolerance, self.race.nudge = tolerance, NUDGE

    def play(self, table, int seat, int own, others):
        cdef Table view
        cdef Pairs pairs
        cdef double[<int>LANES] found, stays
        cdef bint is_done
        cdef int lane
        read_table(&self.race.wins, self.wins)
        read_table(&view, table)
        numbers = []
        while len(numbers) < len(others):
            pairs.count = min(len(others) - len(numbers), <int>LANES)
            for lane in range(pairs.count):
                pairs.totals[seat][lane] = own
                pairs.totals[1 - seat][lane] = others[len(numbers) + lane]
            with nogil:
                if view.counts_rounds:
                    is_done = find_rounds(&self.race, &view, seat, &pairs, found, stays)
                else:
                    prepare(&self.race, seat, &pairs, 1)
                    is_done = find_chances(&self.race, seat, &pairs, found)
            check_done(is_done)
            for lane in range(pairs.count):
                numbers.append(found[lane])
        return numbers

    def settle(self, table, int diagonal, bint is_first):
        cdef Table view
        cdef double change
        read_table(&self.race.wins, self.wins)
        read_table(&view, table)
        with nogil:
            change = settle_diagonal(&self.race, &view, diagonal, is_first)
        check_done(change >= 0)
        return change


cdef int check_done(bint is_done) except -1:
    return 0 if is_done else -1  # a cancelled call has its exception set already
