# A table's memory: its lattice of hands, their scores, and the odds of the next card.
from libc.stdint cimport uint8_t

from .lattice cimport Lattice, build_rows, lattice_bytes, lattice_in
from ..native cimport (
    CANCELLED, NO_MEMORY, SOLVED, Status, Progress, cancelled, pl_allocate, pl_release,
)
from ..objective cimport Objective
from .phases cimport END, Phase, cards_left, is_in_run
from .runs cimport Fork, find_forks, longest, run_from, run_states
from .plan cimport TablePlan, all_cells, first_run, plane_cells, release_plan
from .steps cimport WIDTH, Columns, Hand, Odds, table_steps
from ..position cimport PileCounts, Position, bonus_for


cdef enum:
    SMALL_PLANES = 1 << 20
    SCORE_COST = 3  # nanoseconds for a cell, most of them its page fault

cdef struct Table:
    TablePlan plan
    Lattice lattice
    Objective objective
    Py_ssize_t plane  # cells in one
    double *bonuses  # a row of them for each count of numbers that a row can hold
    double *payoffs  # a plane that also has the closed rows
    double *draw_values
    uint8_t *tie_draws  # beside `draw_values`, for a target: what playing for the average does
    double *small_planes  # for the solve, if they are worth keeping warm
    Fork *forks
    double bust
    double first_stop
    double first_draw
    bint first_tie_draws


cdef inline double *plane_of(
    const Table *table, int phase, double *planes, double *ends
) noexcept nogil:
    return ends if phase == END else planes + table.plan.phases.all[phase].slot * table.plane


cdef inline Status build_cells(
    Table *table, const Position *position, Progress *progress
) noexcept nogil:
    # Allocates what the plan says, and fills the payoffs with scores.
    cdef const TablePlan *plan = &table.plan
    cdef const Columns *columns = &plan.columns
    cdef int most = min(plan.pile.room, plan.pile.numbers), held, i
    cdef double working = 0 if plan.in_place else plan.phases.slots * plane_cells(plan)
    cdef double kept = plan.kept * plane_cells(plan), bonuses = (most + 1) * columns.stride
    if plan.rows >= 2.0 ** 31:  # an edge holds a row in 32 bits
        return NO_MEMORY
    # malloc hands one small block back warm, where several would be faulted in on each call.
    working *= working < SMALL_PLANES
    table.bonuses = <double *>pl_allocate(
        8 * (bonuses + all_cells(plan) + kept + working)
        + lattice_bytes(plan.row_kinds, plan.rows, plan.open_rows) + plan.forks * sizeof(Fork),
        1,
    )
    if table.bonuses == NULL:
        return NO_MEMORY
    table.plane = <Py_ssize_t>plane_cells(plan)
    table.payoffs = table.bonuses + <Py_ssize_t>bonuses
    table.draw_values = table.payoffs + <Py_ssize_t>all_cells(plan)
    table.small_planes = table.draw_values + <Py_ssize_t>kept if working else NULL
    table.forks = <Fork *>(table.draw_values + <Py_ssize_t>(kept + working))
    table.lattice = lattice_in(
        table.forks + <Py_ssize_t>plan.forks,
        plan.row_kinds, plan.pile.room, plan.rows, plan.open_rows,
    )
    for held in range(most + 1):
        for i in range(columns.width):
            table.bonuses[held * columns.stride + i] = bonus_for(
                position.rules, position.held + held + <int>columns.held[i]
            )
    cdef Hand start = Hand(0, 0, position.busts, position.points, position.added, position.factor)
    cdef Status status = build_rows(&table.lattice, plan.kinds + columns.kinds, start, progress)
    if status == SOLVED and plan.forks:
        status = build_forks(table, progress)
    return score_rows(table, progress) if status == SOLVED else status


cdef inline Status build_forks(Table *table, Progress *progress) noexcept nogil:
    cdef const PileCounts *pile = &table.plan.pile
    cdef Py_ssize_t depth = <Py_ssize_t>table.plan.depth, start
    cdef double others = pile.active - pile.flip_threes - pile.freezes
    cdef Fork *forks = table.forks
    cdef double *chances
    cdef int flip_threes, steps
    for flip_threes in range(first_run(&table.plan), pile.flip_threes + 1):
        run = run_from(flip_threes, table.plan.phases.start, pile)
        chances = <double *>pl_allocate(run_states(run), sizeof(double))
        if chances == NULL:
            return NO_MEMORY
        for start in range(depth):
            steps = <int>max(min(longest(run), depth - start, others - start + 1), 0)
            find_forks(forks + start, depth + 1, steps, run, others - start, chances)
            if cancelled(progress, steps * run_states(run)):
                pl_release(chances)
                return CANCELLED
        pl_release(chances)
        forks += longest(run) * depth
    return SOLVED


cdef inline const Fork *forks_of(const Table *table, const Phase *phase) noexcept nogil:
    # For a phase in a run, by the cards in the hand.
    cdef Py_ssize_t steps = phase.actions.step
    cdef int earlier
    for earlier in range(first_run(&table.plan), phase.actions.flip_threes):
        steps += longest(run_from(earlier, table.plan.phases.start, &table.plan.pile))
    steps = steps * <Py_ssize_t>table.plan.depth
    return table.forks + steps + phase.actions.second_chances + phase.actions.forgiven


cdef inline void find_odds(
    Odds *odds, const Table *table, const Phase *phase, Py_ssize_t row
) noexcept nogil:
    # They are the same for all rows with as many numbers and as many cards.
    cdef const Columns *columns = &table.plan.columns
    cdef double drawn = table.lattice.hands[row].drawn, left
    cdef double cards = cards_left(&phase.actions, &table.plan.pile) - drawn
    cdef const Fork *forks = forks_of(table, phase) if is_in_run(&phase.actions) else NULL
    cdef int outside = phase.actions.second_chances + phase.actions.forgiven
    cdef Fork[WIDTH] by_drawn  # with `goes_on` for a single card
    cdef double room = table.lattice.room - table.lattice.hands[row].held
    cdef Fork fork
    cdef int i
    for i in range(<int>columns.drawn[columns.width - 1] + 1):
        left, fork = cards - i, Fork(0, 0, 1)
        if forks != NULL and drawn + i < table.plan.depth - outside:
            fork = forks[<Py_ssize_t>drawn + i]
        if left > 0:
            by_drawn[i] = Fork(fork.ends, fork.frees, fork.goes_on / left)
        else:
            by_drawn[i] = Fork(fork.ends + fork.goes_on, fork.frees, 0)
    for i in range(columns.stride):
        fork = by_drawn[<int>columns.drawn[i]] if columns.held[i] < room else Fork(1, 0, 0)
        odds.card[i], odds.end[i], odds.release[i] = fork.goes_on, fork.ends, fork.frees


cdef inline void score_row(const Table *table, Py_ssize_t row, double *scores) noexcept nogil:
    cdef const Hand *hand = &table.lattice.hands[row]
    cdef const Columns *columns = &table.plan.columns
    table_steps.score(scores, hand, table.bonuses + <int>hand.held * columns.stride, columns)


cdef inline Status score_rows(Table *table, Progress *progress) noexcept nogil:
    cdef Py_ssize_t row, stride = table.plan.columns.stride
    for row in range(table.lattice.rows):
        score_row(table, row, table.payoffs + row * stride)
        if cancelled(progress, SCORE_COST * stride):
            return CANCELLED
    return SOLVED


cdef inline double room_left(const Table *table, Py_ssize_t row, int column) noexcept nogil:
    # Negative for a cell that is no hand.
    return table.lattice.room - table.lattice.hands[row].held - table.plan.columns.held[column]


cdef inline Py_ssize_t cell_after(
    const Table *table, Py_ssize_t cell, int card
) noexcept nogil:
    # The cell with one more of a card that this one can draw.
    cdef Py_ssize_t stride = table.plan.columns.stride, row = cell // stride
    cdef int place = table.plan.place[card]
    if place < 0:
        return cell + table.plan.columns.step[~place]
    return cell + (table.lattice.edges[row * table.lattice.kinds + place].row - row) * stride


cdef inline Table *new_table() noexcept nogil:
    return <Table *>pl_allocate(1, sizeof(Table))


cdef inline void release_table(Table *table) noexcept nogil:
    if table != NULL:
        release_plan(&table.plan)
        pl_release(table.bonuses)
        pl_release(table.tie_draws)
        pl_release(table)
