"""The draw game's engines, in one binary so that C can choose between them.

This file has what callers see. `python/draw.py` is the twin, and its parts document it.
"""

cimport cython
from cpython.ref cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from .entry cimport cursor
from .entry.advice cimport Advice, advice_for, advise_on, fields_of, first_advice
from .entry.batch cimport find_rows
from .entry.capi cimport advise_prepared, draws_on_counts, score_counts
from .entry.fast_path cimport score_or_none
from .entry.method cimport (
    EVERY_BY_TABLE, EVERY_CHOICE, FIRST_BY_TABLE, FIRST_CHOICE, Solved, Wanted, finish_solving,
    read_plain, start_solving,
)
from .entry.simulation cimport play_many
from .native cimport (
    DEFAULT_MEMORY_LIMIT, MAX_KINDS, PL_AVX512, PL_VERSION, SOLVED, TOO_LARGE, Status,
    Progress, pl_can_run, pl_release, raise_failure, start_progress,
)
from .objective cimport FOR_CHANCE, FOR_UTILITY, Choice, objective_of
from .plain.choose cimport Limits, Needs, rough_memory
from .plain.deck cimport Deck, Measure
from .plain.endings cimport endings_of
from .plain.steps cimport use_forward_steps
from .plain.totals cimport forward_sum
from .position cimport (
    Card, PileCounts, Position, Rules, can_draw, count_pile, first_position, score_now, scores_fit,
)
from .reading cimport (
    NOT_READ, QUICK_LENGTH, Holding, read_deck, read_encoded, read_position, read_rules,
)
from .table.cells cimport Table, new_table, release_table
from .table.choices cimport look_up
from .table.endings cimport table_endings
from .table.payoffs cimport ask_exits, ask_utility, possible_scores
from .table.phases cimport MAX_PHASES
from .table.solve cimport solve_risks
from .table.steps cimport use_table_steps

from ..._common.limits import TooLargeError, refuse_phases, refuse_scores

VERSION = PL_VERSION.decode()
RUNNABLE = [isa for isa in range(PL_AVX512 + 1) if pl_can_run(isa)]

cdef bint is_chosen = False


def use(isa):
    """Run on that instruction set. With None, `expected_score` defers to another backend."""
    global is_chosen
    if isa is not None:
        if not pl_can_run(isa):
            raise ValueError(f"this CPU cannot run instruction set {isa}")
        use_forward_steps(isa)
        use_table_steps(isa)
    is_chosen = isa is not None


use(max(RUNNABLE))


@cython.final
cdef class Call:
    """A budget as C takes it."""

    cdef Limits limits
    cdef Progress progress
    cdef Needs needs
    cdef object budget, report

    def __cinit__(self, budget):
        self.budget, self.report = budget, budget.report
        self.limits = Limits(budget.memory, budget.seconds * 1e9)
        start_progress(&self.progress, <PyObject *>self.report)

    cdef int check(self, Status status, const Solved *solved) except -1:
        cdef Deck deck
        if status != TOO_LARGE:
            return raise_failure(status)
        if solved.is_plain:
            read_plain(&deck, solved)
            self.needs.memory = self.needs.memory or rough_memory(&deck)
        elif not scores_fit(solved.table.plan.bounds):
            refuse_scores()
        elif solved.table.plan.phases.count > MAX_PHASES:
            refuse_phases()
        return self.budget.refuse(self.needs.memory, self.needs.nanoseconds / 1e9)


cdef class Game:
    """Owns the C form of a position and an objective, and what solving them allocates."""

    cdef Solved solved
    cdef Rules rules
    cdef Card[MAX_KINDS] left

    def __dealloc__(self):
        release_table(self.solved.table)
        pl_release(self.solved.objective.utility.scores)

    cdef int start(self, objective, Wanted wanted, Call call) except -1:
        cdef Solved *solved = &self.solved
        cdef Status status
        solved.objective = objective_of(objective.rule, objective.threshold)
        with nogil:
            status = start_solving(solved, wanted, call.limits, &call.progress, &call.needs)
        call.check(status, solved)
        if solved.objective.rule == FOR_UTILITY:
            scores = [<int64_t>score_now(&solved.position)]
            if solved.table != NULL:
                scores = sorted(possible_scores(solved.table, call.report))
            ask_utility(&solved.objective.utility, objective.utility, scores, call.report)
        return 0

    cdef int solve(self, objective, Wanted wanted, after_pile, budget) except -1:
        cdef Call call = Call(budget)
        cdef Status status
        self.start(objective, wanted, call)
        if self.solved.table == NULL:
            return 0
        if after_pile is not None:
            self.solved.table.objective = self.solved.objective
            ask_exits(self.solved.table, after_pile)
            if objective.utility is not None:  # which now knows of scores past the pile
                self.solved.objective.utility.best = objective.utility.best
        with nogil:
            status = finish_solving(&self.solved, call.limits, &call.progress)
        return raise_failure(status)

    cdef bint read(self, deck, tuple rules, hand, seen) except -1:
        # From what the user passed, if that is usual and valid.
        cdef Holding holding
        cdef int count = read_deck(self.left, deck, rules[3])
        if count == NOT_READ:
            return False
        read_rules(&self.rules, rules)
        self.solved.position = first_position(&self.rules, self.left, count)
        places = None
        if isinstance(deck, dict):
            places = {name: place for place, name in enumerate(dict.keys(deck))}
        return read_position(&holding, &self.solved.position, self.left, places, hand, seen)


@cython.final
cdef class Solution(Game):
    cdef object position, objective
    cdef Solution with_table

    def __cinit__(
        self, position, objective, budget, *, bint keep=False, bint by_table=False, after_pile=None
    ):
        cdef Wanted wanted = EVERY_CHOICE if keep else FIRST_CHOICE
        if by_table or after_pile is not None:
            wanted = EVERY_BY_TABLE if keep else FIRST_BY_TABLE
        self.position, self.objective = position, objective
        read_encoded(&self.solved.position, &self.rules, self.left, position)
        self.solve(objective, wanted, after_pile, budget)

    @property
    def advice(self):
        return fields_of(first_advice(&self.solved))

    def advice_at(self, position, hand):
        cdef Game later = Game()
        cdef int64_t[MAX_KINDS] counts
        cdef int place
        read_encoded(&later.solved.position, &later.rules, later.left, position)
        for place in range(self.solved.position.count):
            counts[place] = hand[place]
        return self.kept_advice(&later.solved.position, counts)

    def quick_advice(self, dict places not None, hand, seen, budget):
        cdef Holding holding
        cdef Card[QUICK_LENGTH] left
        cdef Solved later = self.solved
        cdef Advice advice
        cdef Status status
        if not read_position(&holding, &later.position, left, places, hand, seen):
            return None
        fields = self.kept_advice(&later.position, holding.hand)
        if fields is not None:
            return fields
        cdef Call call = Call(budget)
        with nogil:
            status = advise_on(&later, FIRST_CHOICE, call.limits, &call.progress, &advice)
        raise_failure(status)
        return fields_of(advice) if status == SOLVED else None

    cdef tuple kept_advice(self, const Position *later, const int64_t *hand):
        cdef const Solved *solved = &self.solved
        cdef PileCounts pile = count_pile(later)
        cdef Choice choice
        if solved.table == NULL or not can_draw(later, &pile):
            return None
        if not look_up(solved.table, &solved.position, later, hand, &choice):
            return None
        return fields_of(advice_for(later, &pile, &solved.objective, choice))

    cdef bint read_rule(self, Deck *deck) noexcept:
        # Whether the game is plain, and played by a rule that the forward sum knows.
        if self.solved.objective.rule == FOR_CHANCE or not self.solved.is_plain:
            return False
        return read_plain(deck, &self.solved)

    cdef Solution tabled(self, budget):
        if self.solved.is_plain and self.with_table is None:
            self.with_table = Solution(
                self.position, self.objective, budget, keep=True, by_table=True
            )
        return self.with_table or self

    def forward_sum(self, Measure measure, budget):
        cdef Call call = Call(budget)
        cdef Deck deck
        cdef Status status
        cdef double total
        if not self.read_rule(&deck):
            return None
        with nogil:
            status = forward_sum(&deck, measure, call.limits, &call.progress, &call.needs, &total)
        raise_failure(status)
        return total if status == SOLVED else None

    def endings(self, budget, *, bint with_busts=False):
        cdef Call call = Call(budget)
        cdef Deck deck
        cdef double bust, full
        if not self.read_rule(&deck):
            return self.table_endings(budget, with_busts=with_busts)
        stops, busts = {}, {}
        status = endings_of(
            &deck, call.limits, &call.progress, &call.needs, stops, busts if with_busts else None,
            &bust, &full,
        )
        if status == TOO_LARGE:
            try:
                return self.table_endings(budget, with_busts=with_busts)
            except TooLargeError:
                pass  # the forward sum's needs are the ones to name
        call.check(status, &self.solved)
        return stops, bust, full, busts

    def table_endings(self, budget, *, double stop_at=INFINITY, bint with_busts=False):
        cdef Solution kept = self.tabled(budget)  # another thread may replace `with_table`
        cdef const Solved *solved = &kept.solved
        cdef const Table *table = solved.table
        cdef Call call = Call(budget)
        cdef Status status
        if table == NULL or not table.plan.keeps:
            raise ValueError("no choices were kept")
        if with_busts:  # which takes one more plane, or a whole table after forced draws
            budget.check((2 if table.plan.forks else 1.5) * table.plan.memory, 0)
        if not (with_busts and table.plan.forks):
            return table_endings(table, stop_at, with_busts, NULL, &call.progress, call.report)
        cdef double memory = call.limits.memory - table.plan.memory
        cdef Table *risks = new_table()
        try:
            with nogil:
                status = solve_risks(risks, table, &solved.position, memory, &call.progress)
            raise_failure(status)
            return table_endings(
                table, stop_at, True, risks.draw_values, &call.progress, call.report
            )
        finally:
            release_table(risks)

    def cursor(self, budget):
        return Cursor(self if cursor.has_every_choice(&self.solved) else self.tabled(budget))


@cython.final
cdef class Cursor:
    cdef cursor.Cursor cursor
    cdef Solution solution

    def __cinit__(self, Solution solution not None):
        self.solution = solution
        cursor.open_cursor(&self.cursor, &solution.solved)

    def restart(self):
        cursor.restart(&self.cursor)

    def draws(self):
        return cursor.cursor_draws(&self.cursor)

    def take(self, int place):
        cursor.cursor_take(&self.cursor, place)

    def score(self):
        return <int64_t>cursor.cursor_score(&self.cursor)

    def play_many(self, list copies not None, simulation):
        if simulation.fits_compiled(copies):
            return play_many(&self.cursor, copies, simulation)
        from ..python.entry import simulation as twin
        return twin.play_many(self, copies, simulation)


def quick_advice(deck, tuple rules not None, hand, seen, objective, budget, /):
    cdef Game game = Game()
    if not game.read(deck, rules, hand, seen):
        return None
    game.solve(objective, FIRST_CHOICE, None, budget)
    return fields_of(first_advice(&game.solved))


def with_fast_path(general, tuple no_rules not None, default_limit):
    # A Python function's frame and defaults would take longer than a small deck does.

    def expected_score(deck, *, rules=None, exact=False, memory_limit=default_limit, progress=None):
        cdef double memory = DEFAULT_MEMORY_LIMIT
        if memory_limit is not default_limit:
            memory = min(max(memory_limit, 0), 2**62) if type(memory_limit) is int else 0
        if is_chosen and exact is False and progress is None and memory:
            encoded = no_rules if rules is None else getattr(rules, "_for_engines", None)
            if type(encoded) is tuple:
                score = score_or_none(deck, <tuple>encoded, memory)
                if score is not None:
                    return score
        return general(deck, rules=rules, exact=exact, memory_limit=memory_limit, progress=progress)

    return expected_score


def quick_rows(decks, pattern, tuple rules not None, objective, target, memory, report, /):
    return find_rows(decks, pattern, rules, objective, target, memory, report)


@cython.final
cdef class Prepared(Game):
    """A whole game for `advise`, which reads it at `address` and never changes it."""

    cdef readonly tuple cards

    def __cinit__(self, tuple cards, position, objective, budget):
        self.cards = cards
        read_encoded(&self.solved.position, &self.rules, self.left, position)
        self.solved.objective = objective_of(objective.rule, objective.threshold)
        if self.solved.objective.rule == FOR_UTILITY:
            self.start(objective, FIRST_BY_TABLE, Call(budget))  # to learn the possible scores
            release_table(self.solved.table)
            self.solved.table = NULL

    @property
    def address(self):
        return <size_t>&self.solved


cdef int expected_score(const int64_t *counts, Py_ssize_t n, double *result) noexcept nogil:
    return score_counts(counts, n, result)


cdef int should_draw(
    const int64_t *counts, const uint8_t *held, Py_ssize_t n, int *result
) noexcept nogil:
    return draws_on_counts(counts, held, n, result)


cdef int advise(
    const void *game, const int64_t *hand, const int64_t *seen, int *draw, double *values
) noexcept nogil:
    return advise_prepared(<const Solved *>game, hand, seen, draw, values)
