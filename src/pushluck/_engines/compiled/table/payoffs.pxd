# What stopping on each hand pays, and what running out of cards does.
from libc.math cimport NAN
from libc.stdint cimport int64_t, uint64_t

from ..native cimport (
    CANCELLED, NO_MEMORY, SOLVED, Status, Progress, allocated, cancelled, pl_allocate, pl_release,
)
from ..objective cimport FOR_UTILITY, Worths, is_a_chance, place_of
from ..position cimport PileCounts
from ..ties cimport most_at_stake
from .cells cimport SCORE_COST, Table, room_left
from .phases cimport MUST_DRAW, Phase, cards_left, is_in_run
from .runs cimport longest, run_from


cdef enum:
    RECENT = 512  # there are far fewer scores than cells, so a small cache saves most searches


cdef inline int recent_slot(double score) noexcept nogil:
    return <uint64_t><int64_t>score % RECENT


cdef inline Status pay_for_target(Table *table, Progress *progress) noexcept nogil:
    cdef double target = table.objective.threshold
    cdef Py_ssize_t row, i, stride = table.plan.columns.stride
    table.bust = target <= 0
    for row in range(table.lattice.rows):
        for i in range(row * stride, (row + 1) * stride):
            table.payoffs[i] = table.payoffs[i] >= target
        if cancelled(progress, stride):
            return CANCELLED
    return SOLVED


cdef inline Status pay_by_utility(Table *table, Progress *progress) noexcept nogil:
    cdef const Worths *utility = &table.objective.utility
    cdef Py_ssize_t row, stride = table.plan.columns.stride
    cdef double *cells
    cdef int i, slot
    cdef double *recent = <double *>pl_allocate(2 * RECENT, sizeof(double))
    if recent == NULL:
        return NO_MEMORY
    for slot in range(RECENT):
        recent[2 * slot] = NAN
    table.bust = utility.payoffs[place_of(utility, 0)]
    for row in range(table.lattice.rows):
        cells = table.payoffs + row * stride
        for i in range(stride):
            if room_left(table, row, i) < 0:
                cells[i] = 0
                continue
            slot = 2 * recent_slot(cells[i])
            if recent[slot] != cells[i]:
                recent[slot] = cells[i]
                recent[slot + 1] = utility.payoffs[place_of(utility, cells[i])]
            cells[i] = recent[slot + 1]
        if cancelled(progress, SCORE_COST * stride):
            pl_release(recent)
            return CANCELLED
    pl_release(recent)
    return SOLVED


cdef inline Status set_payoffs(Table *table, Progress *progress) noexcept nogil:
    # They hold the scores until now.
    table.bust = 0
    if is_a_chance(&table.objective):
        return pay_for_target(table, progress)
    return pay_by_utility(table, progress) if table.objective.rule == FOR_UTILITY else SOLVED


cdef inline set possible_scores(const Table *table, report):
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


cdef inline int ask_utility(Worths *worths, utility, list scores, report) except -1:
    # The caller releases `worths.scores`.
    payoffs, offset = utility.measure(scores, report)
    cdef Py_ssize_t count = len(scores), i
    cdef double stakes = most_at_stake(min(payoffs), max(payoffs))
    cdef double *memory = <double *>allocated(3 * count, sizeof(double))
    worths[0] = Worths(count, memory, memory + count, memory + 2 * count, 0, 0, stakes)
    worths.offset, worths.best = offset, utility.best
    for i, score in enumerate(scores):
        worths.scores[i], worths.worths[i], worths.payoffs[i] = score, utility(score), payoffs[i]
    return 0


cdef inline int ask_exits(Table *table, after_pile) except -1:
    # In each phase where the last card can be drawn, what playing on from there is worth.
    cdef const PileCounts *pile = &table.plan.pile
    cdef int64_t whole_hand = pile.numbers + pile.modifiers
    cdef Phase *phase
    cdef int index, forced
    for index in range(table.plan.phases.count if pile.room > pile.numbers else 0):
        phase = &table.plan.phases.all[index]
        if cards_left(&phase.actions, pile) != whole_hand or phase.actions.step == MUST_DRAW:
            continue
        forced, has_freeze = 0, False
        if is_in_run(&phase.actions):  # which then takes every flip-three and freeze
            run = run_from(phase.actions.flip_threes, table.plan.phases.start, pile)
            forced = longest(run) - phase.actions.step - run.freezes
            has_freeze = run.has_freeze or run.freezes > 0
            if forced <= 0:
                continue
        worth = after_pile(phase.actions.is_protected, forced, has_freeze)
        phase.has_exit, phase.exit = True, worth - table.objective.utility.offset
    return 0
