# Backward induction for every rule, as Python sees it; `python/table.py` is its twin.

cimport cython
from cpython.ref cimport PyObject
from libc.math cimport NAN
from libc.stdint cimport int64_t

from .advice cimport Choice, advice_for, can_draw, choose_by_layers, fields_of
from .plain.choose cimport Limits
from .table.induction cimport draw_value_at, draws_at, solve_table
from .native cimport (
    NO_MEMORY, SOLVED, TOO_LARGE, Status, Watch, pl_allocate, pl_release, raise_failure,
    start_watch,
)
from .table.phases cimport (
    MAX_PHASES, MUST_DRAW, Actions, Phase, actions_for, cards_left, find_phase, is_in_run,
)
from .reading cimport Holding, read_position, read_turn
from .table.runs cimport longest, run_from
from .table.cells cimport (
    RECENT, Policy, PreparedGame, TableCells, Worths, build_cells, cell_after, new_table,
    recent_slot, release_table, room_left, score_row,
)
from .table.endings cimport play_forward
from .table.plan cimport NOWHERE, plan_table
from .table.steps cimport WIDTH
from .position cimport (
    ADDER, FLIP_THREE, MULTIPLIER, NUMBER, SECOND_CHANCE, Card, Effects, PileCounts, Rules, Position,
    bound_scores, count_pile, is_inert, scores_fit,
)


cdef void *allocated(double count, size_t item_size) except NULL:
    cdef void *memory = pl_allocate(count, item_size)
    if memory == NULL:
        raise_failure(NO_MEMORY)
    return memory


cdef class HeldTurn:
    """Owns the C form of a turn, and of a utility over the scores that can follow it."""

    cdef object described
    cdef Position turn
    cdef Rules rules
    cdef Worths worths

    cdef int read(self, turn) except -1:
        self.described = turn
        self.turn.cards = <Card *>allocated(len(turn.cards), sizeof(Card))
        return read_turn(&self.turn, &self.rules, <Card *>self.turn.cards, turn)

    def __dealloc__(self):
        pl_release(<void *>self.turn.cards)
        pl_release(self.worths.scores)

    cdef int build(self, TableCells *table, bint keep, utility, budget) except -1:
        # Plans the table, checks that against the budget, builds it and asks the utility.
        cdef Watch watch
        cdef Status status
        cdef double memory = budget.memory
        with nogil:
            status = plan_table(&table.plan, &self.turn, keep, utility is not None, memory)
        if not scores_fit(table.plan.bounds):
            self.described.refuse_scores()
        if table.plan.phases.count > MAX_PHASES:
            self.described.refuse_phases()
        raise_failure(status)
        budget.check(table.plan.memory, table.plan.nanoseconds / 1e9)
        report = budget.report
        start_watch(&watch, <PyObject *>report)
        with nogil:
            status = build_cells(table, &self.turn, &watch)
        raise_failure(status)
        if utility is not None:
            self.tabulate(utility, sorted(possible_scores(table, report)), report)
        return 0

    cdef int tabulate(self, utility, list scores, report) except -1:
        worths, offset = utility.measure(scores, report)
        cdef Py_ssize_t count = len(scores), i
        cdef double *memory = <double *>allocated(2 * count, sizeof(double))
        self.worths = Worths(count, memory, memory + count, offset, min(worths), max(worths))
        for i, worth in enumerate(worths):
            memory[i], memory[count + i] = scores[i], worth
        return 0


cdef set possible_scores(const TableCells *table, report):
    cdef double[RECENT] recent
    cdef Py_ssize_t row, stride = table.plan.columns.stride
    cdef double score
    cdef int i
    cdef set scores = {0}  # a bust
    for i in range(RECENT):
        recent[i] = NAN
    for row in range(table.lattice.rows):
        for i in range(stride):
            score = table.payoffs[row * stride + i]
            if room_left(table, row, i) >= 0 and recent[recent_slot(score)] != score:
                recent[recent_slot(score)] = score
                scores.add(<int64_t>score)
        if row % 1024 == 1023:
            report(0.0)
    return scores


@cython.final
cdef class Prepared(HeldTurn):
    """A whole game for `advise`, which reads it at `address` and never changes it."""

    cdef PreparedGame game
    cdef readonly tuple cards

    def __cinit__(self, tuple cards, turn, utility, budget):
        cdef TableCells *table
        self.read(turn)
        if utility is not None:  # the table is built only to learn the scores that can happen
            table = new_table()
            if table == NULL:
                raise_failure(NO_MEMORY)
            try:
                self.build(table, False, utility, budget)
            finally:
                release_table(table)
        self.cards, self.game = cards, PreparedGame(self.turn, Policy(self.worths, False, 0))

    @property
    def address(self):
        return <size_t>&self.game


@cython.final
cdef class Table(HeldTurn):
    """The solved game. With `keep` it has every choice; without, only the first."""

    cdef TableCells *table
    cdef Choice first

    def __cinit__(self, turn, utility, stay_at, bint keep, after_pile, budget):
        cdef Watch watch
        cdef Status status
        cdef double memory = budget.memory
        self.read(turn)
        if not keep and utility is stay_at is after_pile is None and self.solve_layers(budget):
            return
        self.table = new_table()
        if self.table == NULL:
            raise_failure(NO_MEMORY)
        self.build(self.table, keep, utility, budget)
        self.table.policy.worths = self.worths
        self.table.policy.stays, self.table.policy.stay_at = stay_at is not None, stay_at or 0
        if after_pile is not None:
            self.ask_exits(after_pile)
        report = budget.report
        start_watch(&watch, <PyObject *>report)
        with nogil:
            status = solve_table(self.table, &self.turn, memory, &watch)
        raise_failure(status)
        self.first = Choice(draws_at(self.table, 0, 0), self.table.first_draw)

    def __dealloc__(self):
        release_table(self.table)

    cdef bint solve_layers(self, budget) except -1:
        cdef Watch watch
        cdef Status status = TOO_LARGE
        cdef Limits limits = Limits(budget.memory, budget.seconds * 1e9)
        cdef PileCounts pile = count_pile(&self.turn)
        bounds = bound_scores(&self.turn, &pile)
        report = budget.report
        start_watch(&watch, <PyObject *>report)
        if scores_fit(bounds):
            with nogil:
                status = choose_by_layers(&self.turn, &pile, bounds, limits, &watch, &self.first)
        raise_failure(status)
        return status == SOLVED

    cdef int ask_exits(self, after_pile) except -1:
        cdef const PileCounts *pile = &self.table.plan.pile
        cdef int64_t whole_hand = pile.numbers + pile.copies[<int>ADDER]
        cdef Phase *phase
        cdef int index, forced
        whole_hand += pile.copies[<int>MULTIPLIER]
        for index in range(self.table.plan.phases.count if pile.room > pile.numbers else 0):
            phase = &self.table.plan.phases.all[index]
            if cards_left(&phase.actions, pile) != whole_hand or phase.actions.step == MUST_DRAW:
                continue
            forced, has_freeze = 0, False
            if is_in_run(&phase.actions):  # which then takes every flip-three and freeze
                run = run_from(phase.actions.flip_threes, self.turn.effects, pile)
                forced = longest(run) - phase.actions.step - run.freezes
                has_freeze = run.has_freeze or run.freezes > 0
                if forced <= 0:
                    continue
            worth = after_pile(phase.actions.is_protected, forced, has_freeze)
            phase.has_exit, phase.exit = True, worth - self.worths.offset
        return 0

    @property
    def is_layered(self):
        return self.table == NULL

    def first_choice(self):
        """Whether to draw at the start, and the worth of drawing an active card."""
        return self.first.draws, self.first.draw_value + self.worths.offset

    def choice(self, Py_ssize_t cell, int phase):
        """The same for a hand from `cell_after`, in a phase from `phase_of`."""
        self.check_open(cell)
        if not 0 <= phase < self.table.plan.phases.count or not self.has_choice(phase, cell):
            raise IndexError("the table has no such phase")
        value = draw_value_at(self.table, phase, cell) + self.worths.offset
        return draws_at(self.table, phase, cell), value

    def cell_after(self, Py_ssize_t cell, int card):
        """Where a hand leads with one more of a card, counted as in the turn. The start is 0."""
        self.check_open(cell)
        if not 0 <= card < self.turn.count or self.table.plan.place[card] == NOWHERE:
            raise IndexError("the table has no such card")
        return cell_after(self.table, cell, card)

    def phase_of(self, int second_chances, int forgiven, int flip_threes, effects):
        """The phase after drawing these, or None if the table has no choice there."""
        cdef Effects now = Effects(effects[0], effects[1], effects[2])
        cdef Actions actions = actions_for(second_chances, forgiven, flip_threes, now)
        self.check_open(0)
        cdef int phase = find_phase(&self.table.plan.phases, &actions)
        return phase if phase >= 0 and self.has_choice(phase, 0) else None

    cdef bint has_choice(self, int phase, Py_ssize_t cell) noexcept:
        return self.table.plan.phases.all[phase].kept >= 0 or phase == cell == 0

    cdef int check_open(self, Py_ssize_t cell) except -1:
        if self.table == NULL or not (
            0 <= cell < self.table.lattice.open_rows * self.table.plan.columns.stride
        ):
            raise IndexError("the table has no such hand")
        return 0

    def quick_advice(self, dict places not None, hand, seen):
        """The fields of the advice for a valid position that the table has, or else None.

        The table must start from the whole deck, and `places` gives each card's index.
        """
        cdef Holding holding
        cdef Position turn = self.turn
        cdef Choice choice = Choice(False, 0)
        if self.table == NULL or not read_position(&holding, &turn, places, hand, seen):
            return None
        cdef PileCounts pile = count_pile(&turn)
        if can_draw(&turn, &pile) and self.look_up(&turn, holding.hand, holding.seen, &choice):
            return fields_of(advice_for(&turn, &pile, &self.table.policy, choice))
        return None

    cdef bint look_up(
        self, const Position *turn, const int64_t *held, const int64_t *gone, Choice *choice
    ) noexcept:
        cdef Actions actions = actions_for(0, 0, 0, Effects(turn.effects.is_protected, 0, False))
        cdef Py_ssize_t cell = 0
        cdef int64_t _
        cdef int i, role
        for i in range(turn.count):
            role = turn.cards[i].role
            if role == SECOND_CHANCE:
                actions.second_chances += held[i] + gone[i]
            elif role == FLIP_THREE and turn.rules.alone:
                actions.flip_threes += held[i] + gone[i]
            elif role == NUMBER and held[i]:
                actions.forgiven += gone[i]
            elif gone[i] and not is_inert(turn.rules, &turn.cards[i]):
                return False  # another player's card
            for _ in range(held[i] if role <= MULTIPLIER else 0):
                cell = cell_after(self.table, cell, i)
        cdef int phase = find_phase(&self.table.plan.phases, &actions)
        if phase < 0 or not self.has_choice(phase, cell) or not cell and self.turn.effects.forced:
            return False
        choice.draws = draws_at(self.table, phase, cell)
        choice.draw_value = draw_value_at(self.table, phase, cell)
        return True

    def endings(self, budget):
        """The chance of each final score without a bust, of a bust, and of a full hand."""
        cdef const TableCells *table = self.table
        cdef double bust = 0
        cdef Watch watch
        cdef Status status
        if table == NULL or not table.plan.keeps:
            raise ValueError("the table did not keep its choices")
        report = budget.report
        start_watch(&watch, <PyObject *>report)
        cdef double working = <double>table.plan.phases.slots * table.plane
        cdef double *planes = <double *>allocated(
            working + table.lattice.rows * table.plan.columns.stride + WIDTH, sizeof(double)
        )
        try:
            with nogil:
                status = play_forward(table, planes, planes + <Py_ssize_t>working, &bust, &watch)
            raise_failure(status)
            stops, full = by_score(table, planes + <Py_ssize_t>working, report)
            return stops, bust, full
        finally:
            pl_release(planes)


cdef tuple by_score(const TableCells *table, const double *ends, report):
    cdef Py_ssize_t stride = table.plan.columns.stride, row
    cdef double[WIDTH] scores
    cdef double full = 0, chance
    cdef dict stops = {}
    cdef int i
    for row in range(table.lattice.rows):
        if row % 256 == 255:
            report(1.0)
        score_row(table, row, scores)
        for i in range(stride):
            chance = ends[row * stride + i]
            if chance > 0:
                score = <object><int64_t>scores[i]
                stops[score] = stops.get(score, 0.0) + chance
                full += chance * (room_left(table, row, i) == 0)
    return stops, full
