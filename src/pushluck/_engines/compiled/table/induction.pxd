# Backward induction: a hand is worth the better of stopping and the mean over the next card.
from libc.string cimport memcpy

from .lattice cimport Edge
from ..native cimport (
    CANCELLED, MAX_KINDS, NO_MEMORY, SOLVED, Status, Progress, cancelled, expect_work, pl_allocate,
    pl_release,
)
from ..objective cimport STAY_AT
from .cells cimport Table, find_odds, forks_of, plane_of, score_rows
from .phases cimport (
    BUST, CHOOSING, DUPLICATE, NEW_CARD, NEW_FLIP_THREE, NEW_SECOND_CHANCE, RELEASE, Phase,
    is_in_run,
)
from .plan cimport row_cost
from .steps cimport (
    BATCH, BY_SCORE, FORCED, OPTIMAL, WIDTH, Columns, Hand, Odds, Source, Stretch, table_steps,
)


cdef struct Scratch:  # off the stack, since a progress callback may start another solve
    double sums[BATCH * WIDTH]
    double first_row[WIDTH]
    double last_payoffs[WIDTH]
    Odds odds
    Source sources[MAX_KINDS + 4]
    double *planes
    # In a row that any number fills, the sum over those numbers is the same in every phase.
    double *closings


cdef inline int add_sources(
    const Table *table, Py_ssize_t row, int first, int end, const double *after,
    Source *sources,
) noexcept nogil:
    # The rows that the kinds from `first` to before `end` lead to; returns how many.
    cdef const Edge *edges = table.lattice.edges + row * table.lattice.kinds
    cdef Py_ssize_t stride = table.plan.columns.stride
    cdef int count = 0, i
    for i in range(first, end):
        sources[count] = Source(after + edges[i].row * stride, edges[i].copies)
        count += edges[i].copies > 0
    return count


cdef inline const double *mix_rows(
    const Table *table, const Phase *phase, Py_ssize_t start, Py_ssize_t end, Scratch *scratch
) noexcept nogil:
    # Sums over the cards that lead to another row, and over flip-threes and freezes.
    cdef int next_phase = phase.after[NEW_CARD]
    cdef double *after = plane_of(table, next_phase, scratch.planes, table.payoffs)
    cdef int stride = table.plan.columns.stride, kinds = table.lattice.kinds
    cdef int modifiers = table.plan.row_modifiers, whole_planes = 0, count, move
    cdef bint is_last = table.lattice.hands[start].held + 1 == table.lattice.room
    cdef Source *sources = scratch.sources
    cdef Py_ssize_t row
    for move in range(NEW_FLIP_THREE, RELEASE):
        sources[whole_planes] = Source(
            plane_of(table, phase.after[move], scratch.planes, table.payoffs) + start * stride,
            phase.copies[move],
        )
        whole_planes += phase.copies[move] > 0
    if is_last and scratch.closings != NULL:
        sources[whole_planes] = Source(scratch.closings + start * stride, 1)
        if not whole_planes and not modifiers:
            return sources[0].row
        whole_planes, kinds = whole_planes + 1, modifiers
    if not kinds:
        table_steps.mix(scratch.sums, sources, whole_planes, <int>(end - start) * stride)
        return scratch.sums
    for row in range(start, end):
        count = whole_planes + add_sources(table, row, 0, modifiers, after, sources + whole_planes)
        count += add_sources(
            table, row, modifiers, kinds, table.payoffs if is_last else after, sources + count
        )
        table_steps.mix(&scratch.sums[(row - start) * stride], sources, count, stride)
        for move in range(whole_planes):
            sources[move].row += stride
    return scratch.sums


cdef inline Status sum_closings(
    const Table *table, Scratch *scratch, Progress *progress
) noexcept nogil:
    cdef int stride = table.plan.columns.stride, count
    cdef Py_ssize_t row
    for row in range(table.lattice.open_rows):
        if table.lattice.hands[row].held + 1 == table.lattice.room:
            count = add_sources(
                table, row, table.plan.row_modifiers, table.lattice.kinds, table.payoffs,
                scratch.sources,
            )
            table_steps.mix(scratch.closings + row * stride, scratch.sources, count, stride)
            if cancelled(progress, row_cost(&table.plan, table_steps.lanes)):
                return CANCELLED
    return SOLVED


cdef inline bint are_alike(const Hand *a, const Hand *b) noexcept nogil:
    return a.drawn == b.drawn and a.held == b.held


cdef inline void settle_with_exit(
    Stretch *stretch, const Table *table, const Phase *phase, Scratch *scratch
) noexcept nogil:
    # The last cell of the last row has drawn everything, and is worth the phase's exit.
    cdef const Columns *columns = &table.plan.columns
    cdef int last = columns.width - 1
    if not is_in_run(&phase.actions):
        memcpy(scratch.last_payoffs, stretch.payoffs, columns.stride * sizeof(double))
        scratch.last_payoffs[last], stretch.payoffs = phase.exit, scratch.last_payoffs
    table_steps.settle(stretch, columns)
    if is_in_run(&phase.actions):
        fork = forks_of(table, phase)[<Py_ssize_t>(stretch.hands.drawn + columns.drawn[last])]
        stretch.values[last] = fork.goes_on * phase.exit + fork.ends * stretch.payoffs[last]
        if stretch.released != NULL:
            stretch.values[last] += fork.frees * stretch.released[last]


cdef inline Status solve_phase(
    Table *table, int index, Scratch *scratch, Progress *progress
) noexcept nogil:
    cdef const Phase *phase = &table.plan.phases.all[index]
    cdef const Hand *hands = table.lattice.hands
    cdef bint is_forced = phase.actions.step != CHOOSING
    cdef Py_ssize_t stride = table.plan.columns.stride, done = 0, start, end, row, offset
    # No move leads back to a forced start, so only its first hand can occur.
    cdef Py_ssize_t rows = 1 if is_forced and index == 0 else table.lattice.open_rows
    cdef double cost = row_cost(&table.plan, table_steps.lanes)
    cdef double *planes = scratch.planes
    cdef Stretch stretch
    cdef int policy = BY_SCORE if table.objective.rule == STAY_AT else OPTIMAL
    stretch.policy = FORCED if is_forced else policy
    stretch.stay_at, stretch.bust = table.objective.threshold, table.bust
    stretch.second_chances = phase.copies[NEW_SECOND_CHANCE]
    stretch.spent, stretch.odds, stretch.hands = phase.actions.forgiven, &scratch.odds, NULL
    while done < rows:
        # Forced rows are independent, and ascending order suits the prefetcher.
        start = done if is_forced else rows - done - 1
        end = start + 1
        while end - start < min(BATCH, rows - done):
            row = end if is_forced else start - 1
            if not are_alike(hands + row, hands + start):
                break
            start, end = min(start, row), max(end, row + 1)
        stretch.sums = mix_rows(table, phase, start, end, scratch)
        if not done or not are_alike(stretch.hands, hands + start):
            find_odds(&scratch.odds, table, phase, start)
        offset = start * stride
        stretch.rows, stretch.hands = <int>(end - start), hands + start
        stretch.payoffs = table.payoffs + offset
        stretch.values = plane_of(table, index, planes, NULL) + offset
        stretch.next = plane_of(table, phase.after[NEW_CARD], planes, table.payoffs) + offset
        stretch.protected = plane_of(table, phase.after[NEW_SECOND_CHANCE], planes, table.payoffs)
        stretch.protected += offset
        stretch.forgiven = stretch.released = stretch.draw_values = NULL
        if phase.copies[RELEASE]:
            stretch.released = plane_of(table, phase.after[RELEASE], planes, NULL) + offset
        if phase.after[DUPLICATE] != BUST:
            stretch.forgiven = plane_of(table, phase.after[DUPLICATE], planes, table.payoffs)
            stretch.forgiven += offset
        if phase.kept >= 0:
            stretch.draw_values = table.draw_values + phase.kept * table.plane + offset
        elif start == 0 and index == 0:
            stretch.draw_values = scratch.first_row
        if phase.has_exit and end == table.lattice.rows:
            settle_with_exit(&stretch, table, phase, scratch)
        else:
            table_steps.settle(&stretch, &table.plan.columns)
        if cancelled(progress, cost * (end - start)):
            return CANCELLED
        done += end - start
    if index == 0:
        table.first_draw = stretch.values[0] if is_forced else stretch.draw_values[0]
    return SOLVED


cdef inline Status solve_backward(Table *table, double memory, Progress *progress) noexcept nogil:
    # The payoffs must be ready. `memory` beyond the plan's buys speed.
    cdef int count = table.plan.phases.count, index
    cdef double own_planes = 0, closings = 0
    cdef Status status = SOLVED
    if not table.plan.in_place and table.small_planes == NULL:
        own_planes = <double>table.plan.phases.slots * table.plane
    if count > 2 and table.plan.rows > table.plan.open_rows:
        closings = table.plane if table.plan.memory + 8.0 * table.plane <= memory else 0
    cdef double *block = <double *>pl_allocate(8 * (own_planes + closings) + sizeof(Scratch), 1)
    if block == NULL:
        return NO_MEMORY
    cdef Scratch *scratch = <Scratch *>(block + <Py_ssize_t>(own_planes + closings))
    scratch.planes = block if own_planes else table.small_planes
    if table.plan.in_place:
        scratch.planes = table.payoffs
    table.first_stop = table.payoffs[0]
    expect_work(
        progress, row_cost(&table.plan, table_steps.lanes) * table.lattice.open_rows * count
    )
    if closings:
        scratch.closings = block + <Py_ssize_t>own_planes
        status = sum_closings(table, scratch, progress)
    for index in range(count - 1, -1, -1):
        if status == SOLVED:
            status = solve_phase(table, index, scratch, progress)
    pl_release(block)
    if status == SOLVED and table.plan.in_place and table.plan.kept:
        return score_rows(table, progress)
    return status
