# The passes of backward induction that an objective needs.
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t
from libc.string cimport memset

from ..native cimport NO_MEMORY, SOLVED, Status, Progress, pl_allocate
from ..objective cimport FOR_AVERAGE, FOR_TARGET, STAY_AT, objective_of
from ..position cimport Position
from ..ties cimport beats, is_doubtful, is_tie, most_at_stake
from .cells cimport Table, build_cells, new_table, release_table, score_rows
from .induction cimport solve_backward
from .payoffs cimport set_payoffs
from .plan cimport all_cells, plan_table


cdef inline Status solve_table(
    Table *table, const Position *start, double memory, Progress *progress
) noexcept nogil:
    # The table is built, and has its objective and exits.
    cdef bint for_target = table.objective.rule == FOR_TARGET
    cdef Status status = SOLVED
    if for_target and table.plan.keeps:
        status = find_tie_draws(table, start, memory, progress)
    if status == SOLVED:
        status = solve_once(table, start, memory, progress)
    cdef double stop = table.first_stop, draw = table.first_draw
    if status != SOLVED or not for_target or table.plan.keeps or not is_tie(stop, draw):
        return status
    status = score_rows(table, progress)  # the only choice that is wanted is a tie
    if status == SOLVED:
        status = find_tie_draws(table, start, memory, progress)
    table.first_stop, table.first_draw = stop, draw
    return status


cdef inline Status find_tie_draws(
    Table *table, const Position *start, double memory, Progress *progress
) noexcept nogil:
    # Solves for the average, and keeps only its choices. The payoffs hold scores before and after.
    cdef Py_ssize_t cells = table.lattice.open_rows * table.plan.columns.stride, plane, cell, at
    table.tie_draws = <uint8_t *>pl_allocate(<double>table.plan.kept * table.plane + 1, 1)
    if table.tie_draws == NULL:
        return NO_MEMORY
    table.objective.rule = FOR_AVERAGE
    cdef Status status = solve_once(table, start, memory, progress)
    table.objective.rule = FOR_TARGET
    table.first_tie_draws = beats(table.first_draw, table.first_stop, 0)
    for plane in range(table.plan.kept if status == SOLVED else 0):
        for cell in range(cells):
            at = plane * table.plane + cell
            table.tie_draws[at] = beats(table.draw_values[at], table.payoffs[cell], 0)
    return status


cdef inline Status build_like(
    Table *other, const Table *table, const Position *start, double memory, Progress *progress
) noexcept nogil:
    # Gives a new table, or NULL, the same cells and objective.
    if other == NULL:
        return NO_MEMORY
    other.objective = table.objective
    cdef Status status = plan_table(
        &other.plan, start, table.plan.keeps, table.objective.rule, memory
    )
    return build_cells(other, start, progress) if status == SOLVED else status


cdef inline Status solve_risks(
    Table *risks, const Table *table, const Position *start, double memory, Progress *progress
) noexcept nogil:
    # Its draw values are the chances of a bust before the next choice: all stop, and a bust pays 1.
    cdef Status status = build_like(risks, table, start, memory, progress)
    if status != SOLVED:
        return status
    risks.objective, risks.bust = objective_of(STAY_AT, -INFINITY), 1
    memset(risks.payoffs, 0, <size_t>all_cells(&risks.plan) * sizeof(double))
    return solve_backward(risks, memory, progress)


cdef inline Status solve_once(
    Table *table, const Position *start, double memory, Progress *progress
) noexcept nogil:
    cdef Status status = set_payoffs(table, progress)
    if status == SOLVED:
        status = solve_backward(table, memory, progress)
    if status == SOLVED and settle_ties(table, NULL) and 2 * table.plan.memory <= memory:
        status = settle_ties_by_gains(table, start, memory - table.plan.memory, progress)
    return status


cdef inline Status settle_ties_by_gains(
    Table *table, const Position *start, double memory, Progress *progress
) noexcept nogil:
    # No more can cancel than the same game would be worth without its losses.
    cdef Table *gains = new_table()
    cdef Py_ssize_t i
    cdef Status status = build_like(gains, table, start, memory, progress)
    if status == SOLVED:
        status = set_payoffs(gains, progress)
    if status == SOLVED:
        gains.bust = max(gains.bust, 0)
        for i in range(<Py_ssize_t>all_cells(&gains.plan)):
            gains.payoffs[i] = max(gains.payoffs[i], 0)
        status = solve_backward(gains, memory, progress)
    if status == SOLVED:
        settle_ties(table, gains)
    release_table(gains)
    return status


cdef inline bint settle_ties(Table *table, const Table *gains) noexcept nogil:
    # Where gains and losses cancel, rounding can make a tie look like a reason to draw.
    # Says whether any choice is in doubt, and given the `gains`, makes the true ties exact.
    cdef double stakes = table.objective.utility.stakes
    if table.objective.rule == FOR_AVERAGE:
        stakes = most_at_stake(table.plan.bounds.lowest, table.plan.bounds.highest)
    if not stakes:
        return False
    cdef bint found = is_doubtful(table.first_draw, table.first_stop, stakes)
    if found and gains != NULL and not beats(table.first_draw, table.first_stop, gains.first_draw):
        table.first_draw = table.first_stop
    cdef Py_ssize_t plane, cell, at
    for plane in range(table.plan.kept):
        for cell in range(table.lattice.open_rows * table.plan.columns.stride):
            at = plane * table.plane + cell
            if is_doubtful(table.draw_values[at], table.payoffs[cell], stakes):
                if gains == NULL:
                    return True
                if not beats(table.draw_values[at], table.payoffs[cell], gains.draw_values[at]):
                    table.draw_values[at] = table.payoffs[cell]
    return found
