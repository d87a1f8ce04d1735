# Backward induction for every rule; `python/table.py` is its twin.

cimport cython
from cpython.ref cimport PyObject
from libc.math cimport INFINITY, NAN, fabs
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from .native cimport (
    CANCELLED, NO_MEMORY, PL_SCALAR, PL_VERSION, SOLVED, Status, Watch,
    cancelled, expect_work, pl_allocate, pl_can_run, pl_release, raise_failure, start_watch,
)


cdef enum:  # as in c/table_steps.h
    WIDTH = 64
    BATCH = 16


cdef extern from "c/table_steps.h" nogil:
    enum:
        OPTIMAL "PL_OPTIMAL"
        STAY_AT "PL_STAY_AT"
        FORCED "PL_FORCED"
    ctypedef struct Source "pl_source":
        const double *row
        double copies
    ctypedef struct Hand "pl_hand":
        double held, drawn, busts, points, added, factor
    ctypedef struct Columns "pl_columns":
        int stride, kinds, near_kinds, rounds
        int *step
        int *offered
        double **copies
        double *held
        double *drawn
        double *busts
        double *points
        double *added
        double *factor
    ctypedef struct Batch "pl_batch":
        int rows, policy
        const Hand *hands
        const double *sums
        const double *next
        const double *forgiven
        const double *payoffs
        double *values
        double *draw_values
        double cards, spent, max_held, bust, stay_at
    ctypedef struct TableSteps "pl_table_steps":
        int lanes
        void (*score)(double *, const Hand *, const double *, const Columns *) noexcept nogil
        void (*mix)(double *, const Source *, int, int) noexcept nogil
        void (*settle)(const Batch *, const Columns *) noexcept nogil
    const TableSteps *pl_choose_table_steps(int isa)


# Room to read past the last row. Not whole rows, so that planes do not alias in the cache.
cdef int PADDING = WIDTH + 24
cdef double EDGE_COST = 3  # estimated nanoseconds
cdef double SCORE_BYTES = 200  # a dict entry for one score

include "lattice.pxi"
include "induction.pxi"

cdef const TableSteps *table_steps


@cython.final
cdef class Table:
    """The solved game. With `keep` it has every choice; without, only the first."""

    cdef Game game
    cdef Kind *kinds
    cdef int *place  # of each kind: its index among the row kinds, or ~ that among the columns'
    cdef int kind_count, slots
    cdef double *small_planes
    cdef readonly double tie_floor

    def __cinit__(self, spec, utility, stay_at, bint keep, budget):
        cdef Game *game = &self.game
        cdef Watch watch
        cdef Status status
        cdef double *planes
        cdef Hand start = Hand(0, 0, spec.busts, spec.points, spec.added, spec.factor)
        self.kind_count = len(spec.kinds)
        self.slots = spec.slots
        game.cards, game.lattice.room = spec.cards, spec.room
        game.rules.max_held, game.tie = spec.room, spec.tie
        game.rules.policy = OPTIMAL if stay_at is None else STAY_AT
        game.rules.stay_at = stay_at or 0
        cdef int kept = self.read_phases(spec.phases, keep)
        rows, open_rows = self.read_kinds(spec.kinds)
        # With one phase, a value can overwrite its payoff, which halves what the cache must hold.
        cdef bint in_place = game.phase_count == 1 and (utility is None or not keep)
        scores = spec.score_count if keep or utility else 0
        self.allocate(rows, open_rows, kept, 0 if in_place else self.slots, scores, budget)
        self.read_bonuses(spec.bonuses)

        report = budget.report
        start_watch(&watch, <PyObject *>report)
        with nogil:
            status = build_rows(&game.lattice, self.kinds + game.columns.kinds, start, &watch)
            if status == SOLVED:
                status = self.score_rows(&watch)
        raise_failure(status)
        if utility is not None:
            self.apply_utility(utility, report)
        self.tie_floor = game.tie_floor = spec.tie_floor(utility)
        planes = game.payoffs if in_place else self.small_planes
        if planes == NULL:
            planes = <double *>allocated(<double>self.slots * game.plane, sizeof(double))
        expect_work(&watch, row_cost(game, table_steps.lanes) * game.lattice.open_rows * game.phase_count)
        with nogil:
            status = solve_backward(game, planes, &watch)
            if in_place:
                if keep and status == SOLVED:
                    status = self.score_rows(&watch)
            elif planes != self.small_planes:
                pl_release(planes)
        raise_failure(status)

    def __dealloc__(self):
        pl_release(self.kinds)
        pl_release(self.place)
        pl_release(self.game.phases)
        pl_release(self.game.bonuses)
        pl_release(self.game.lattice.hands)
        pl_release(self.game.lattice.edges)
        pl_release(self.game.payoffs)

    cdef int read_phases(self, phases, bint keep) except -1:
        # Returns how many planes of draw values are kept.
        cdef int kept = 0, index, i
        cdef Phase *phase
        self.game.phase_count = len(phases)
        self.game.phases = <Phase *>allocated(len(phases), sizeof(Phase))
        for index, described in enumerate(phases):
            phase = &self.game.phases[index]
            (
                phase.forced, phase.drawn, phase.forgiven, phase.after_card,
                phase.after_duplicate, actions, phase.slot,
            ) = described
            phase.actions = len(actions)
            for i in range(phase.actions):
                phase.action_copies[i], phase.after_action[i] = actions[i]
            phase.kept = kept if keep and not phase.forced else -1
            kept += phase.kept >= 0
        return kept

    cdef tuple read_kinds(self, kinds):
        # Splits the kinds between columns and rows, and counts all rows and open ones.
        # Modifiers fill the columns first: numbers there waste cells when the hand is capped.
        cdef int count = self.kind_count, room = self.game.lattice.room
        cdef int i, modifiers = 0, narrow = 0, width = 1, numbers, taken, best = 0, row_kind
        cdef double modifier_rows = 1, size, least = INFINITY
        cdef Kind *given = <Kind *>allocated(2 * count, sizeof(Kind)) + count
        self.kinds = given - count
        self.place = <int *>allocated(count, sizeof(int))
        for i in range(count):
            (
                given[i].copies, given[i].is_number, given[i].points, given[i].added,
                given[i].factor,
            ) = kinds[i]
            if given[i].is_number:
                continue
            modifiers += 1
            if narrow == i and width * radix(&given[i]) <= WIDTH:
                narrow, width = narrow + 1, width * radix(&given[i])
            else:
                modifier_rows *= radix(&given[i])
        numbers = count - modifiers
        for taken in range(min(numbers, 6) + 1):
            size = count_subsets(numbers - taken, room) * (max(width << taken, 8) + 24)
            if width << taken <= WIDTH and size < least:
                least, best = size, taken
        row_kind = narrow + best
        for i in range(count):
            if i < narrow or modifiers <= i < modifiers + best:
                self.place[i] = ~(i if i < narrow else narrow + i - modifiers)
                self.kinds[~self.place[i]] = given[i]
            else:
                self.place[i] = row_kind - narrow - best
                self.kinds[row_kind] = given[i]
                row_kind += 1
        self.game.lattice.kinds = count - narrow - best
        build_columns(&self.game.columns, self.kinds, narrow + best, table_steps.lanes)
        return (  # capped, so that the sizes worked out from them stay finite
            min(modifier_rows * count_subsets(numbers - best, room), 1e200),
            min(modifier_rows * count_subsets(numbers - best, room - 1), 1e200),
        )

    cdef int allocate(
        self, double rows, double open_rows, int kept, int working, scores, budget
    ) except -1:
        cdef Game *game = &self.game
        cdef double stride = game.columns.stride, kinds = game.lattice.kinds
        cdef double plane = open_rows * stride + PADDING, full_plane = rows * stride + PADDING
        game.edge_cost = 1.5 if full_plane < 2 ** 21 else 9  # past the cache, an edge is a miss
        cdef double memory = (
            8 * (full_plane * (2 if kept else 1) + plane * (self.slots + kept if kept else working))
            + rows * sizeof(Hand) + open_rows * (kinds * sizeof(Edge) + sizeof(Origin))
            + SCORE_BYTES * min(<double>scores, full_plane)
        )
        # Judged at scalar speed, so that every compiled backend accepts the same games.
        budget.check(memory, row_cost(game, 1) * open_rows * game.phase_count / 1e9)
        if rows >= 2.0 ** 31:
            raise_failure(NO_MEMORY)
        game.lattice.hands = <Hand *>allocated(rows, sizeof(Hand))
        game.lattice.edges = <Edge *>allocated(open_rows * kinds, sizeof(Edge))
        # malloc hands one small block back warm, where two would be faulted in on each call.
        cdef double shared = working * plane if working * plane < 2 ** 20 else 0
        game.payoffs = <double *>allocated(full_plane + kept * plane + shared, sizeof(double))
        if shared:
            self.small_planes = game.payoffs + <Py_ssize_t>(full_plane + kept * plane)
        game.draw_values = game.payoffs + <Py_ssize_t>full_plane
        game.lattice.rows, game.lattice.open_rows = <Py_ssize_t>rows, <Py_ssize_t>open_rows
        game.plane = <Py_ssize_t>plane
        return 0

    cdef int read_bonuses(self, bonuses) except -1:
        cdef const Columns *columns = &self.game.columns
        cdef int count = len(bonuses), held, i
        cdef double[1025] bonus
        cdef double total
        self.game.bonuses = <double *>allocated(count * columns.stride, sizeof(double))
        for held in range(count):
            bonus[held] = bonuses[held]
        for held in range(count):
            for i in range(columns.stride):
                total = held + columns.held[i]
                if total < count:
                    self.game.bonuses[held * columns.stride + i] = bonus[<int>total]
        return 0

    cdef Status score_rows(self, Watch *watch) noexcept nogil:
        cdef Py_ssize_t row, stride = self.game.columns.stride
        for row in range(self.game.lattice.rows):
            score_row(&self.game, row, self.game.payoffs + row * stride)
            if cancelled(watch, 3 * stride):
                return CANCELLED
        return SOLVED

    cdef int apply_utility(self, utility, report) except -1:
        # Far fewer scores than cells, so a small cache saves nearly every call.
        cdef double[1024] cached_score, cached_worth
        cdef const Game *game = &self.game
        cdef Py_ssize_t row, i, slot
        cdef double *payoffs
        for slot in range(1024):
            cached_score[slot] = NAN
        self.game.rules.bust = utility(0)
        for row in range(game.lattice.rows):
            if row % 4096 == 4095:
                report(0.0)
            payoffs = game.payoffs + row * game.columns.stride
            for i in range(game.columns.stride):
                if game.lattice.hands[row].held + game.columns.held[i] > game.lattice.room:
                    payoffs[i] = 0
                    continue
                slot = <uint64_t><int64_t>payoffs[i] % 1024
                if cached_score[slot] != payoffs[i]:
                    cached_worth[slot] = utility(<int64_t>payoffs[i])
                    cached_score[slot] = payoffs[i]
                    report(0.0)
                payoffs[i] = cached_worth[slot]
        return 0

    def draw_value(self, taken, int phase):
        """The worth of drawing once `taken`, a list of kinds, has joined the starting hand."""
        cdef const Game *game = &self.game
        cdef Py_ssize_t row = 0, column = 0, kind
        if phase == 0 and not taken:
            return game.first_draw_value
        if not 0 <= phase < game.phase_count or game.phases[phase].kept < 0:
            raise IndexError("the table has no such phase")
        for kind in taken:
            if not 0 <= kind < self.kind_count:
                raise IndexError("the table has no such card")
            if self.place[kind] < 0:
                column += game.columns.step[~self.place[kind]]
            else:
                row = game.lattice.edges[row * game.lattice.kinds + self.place[kind]].row
            if row >= game.lattice.open_rows or column >= game.columns.stride:
                raise IndexError("the table has no such hand")
        return game.draw_values[
            game.phases[phase].kept * game.plane + row * game.columns.stride + column
        ]

    def endings(self, budget):
        """The chance of each final score without a bust, of a bust, and of a full hand."""
        cdef const Game *game = &self.game
        cdef Py_ssize_t stride = game.columns.stride, row, i
        cdef double[WIDTH] scores
        cdef double bust = 0, full = 0, chance
        cdef Watch watch
        cdef Status status
        if game.phases[0].kept < 0:
            raise ValueError("the table did not keep its choices")
        report = budget.report
        start_watch(&watch, <PyObject *>report)
        cdef double *planes = <double *>allocated(
            <double>self.slots * game.plane + game.lattice.rows * stride + WIDTH, sizeof(double)
        )
        cdef double *ends = planes + self.slots * game.plane
        try:
            with nogil:
                status = play_forward(game, planes, ends, &bust, &watch)
            raise_failure(status)
            chances = {}
            for row in range(game.lattice.rows):
                if row % 256 == 255:
                    report(1.0)
                score_row(game, row, scores)
                for i in range(stride):
                    chance = ends[row * stride + i]
                    if chance > 0:
                        score = <object><int64_t>scores[i]
                        chances[score] = chances.get(score, 0.0) + chance
                        if game.lattice.hands[row].held + game.columns.held[i] == game.lattice.room:
                            full += chance
            return chances, bust, full
        finally:
            pl_release(planes)


cdef void *allocated(double count, size_t item_size) except NULL:
    cdef void *memory = pl_allocate(count, item_size)
    if memory == NULL:
        raise_failure(NO_MEMORY)
    return memory
