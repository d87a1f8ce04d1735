# How games end: a pass forward through a table's choices.
from .induction cimport draws_at
from .lattice cimport Edge
from .native cimport CANCELLED, SOLVED, Status, Watch, cancelled, expect_work
from .phases cimport BUST, DUPLICATE, FIRST_ACTION, MOVES, NEW_CARD, Phase, cards_out
from .table_cells cimport TableCells, plane_of, room_left
from .table_plan cimport row_cost
from .table_steps cimport WIDTH, Columns, Hand


cdef inline double spread_row(
    const TableCells *table, int index, Py_ssize_t row, double *planes, double *ends
) noexcept nogil:
    # Moves the chance of each cell of a row on to what follows it; returns the chance of a bust.
    cdef const Phase *phase = &table.plan.phases.all[index]
    cdef const Columns *columns = &table.plan.columns
    cdef const Hand *hand = &table.lattice.hands[row]
    cdef const Edge *edges = table.lattice.edges + row * table.lattice.kinds
    cdef Py_ssize_t stride = columns.stride, offset = row * stride, child
    cdef double *chances = plane_of(table, index, planes, NULL) + offset
    cdef double *after = plane_of(table, phase.after[NEW_CARD], planes, ends)
    cdef double *target
    cdef double[WIDTH] shares  # the chance of each single card coming next
    cdef double cards = table.plan.pile.active - cards_out(&phase.actions) - hand.drawn
    cdef double left, busts, chance, bust = 0
    cdef bint moving = False
    cdef int kind, move, i
    for i in range(stride):
        chance, chances[i], shares[i] = chances[i], 0, 0
        if chance == 0:
            continue
        left = cards - columns.drawn[i]
        if left <= 0 or room_left(table, row, i) <= 0 or not draws_at(table, index, offset + i):
            ends[offset + i] += chance
            continue
        moving, shares[i] = True, chance / left
        for kind in range(columns.kinds):
            after[offset + i + columns.step[kind]] += (
                shares[i] * (columns.inner[kind][i] + columns.outer[kind][i])
            )
        busts = shares[i] * (hand.busts + columns.busts[i] - phase.actions.forgiven)
        if phase.after[DUPLICATE] == BUST:
            bust += busts
        else:
            plane_of(table, phase.after[DUPLICATE], planes, ends)[offset + i] += busts
    if not moving:
        return 0
    for kind in range(table.lattice.kinds):
        if edges[kind].copies:
            child = edges[kind].row
            target = (after if child < table.lattice.open_rows else ends) + child * stride
            for i in range(stride):
                target[i] += shares[i] * edges[kind].copies
    for move in range(FIRST_ACTION, MOVES):
        if phase.copies[move]:
            target = plane_of(table, phase.after[move], planes, ends) + offset
            for i in range(stride):
                target[i] += shares[i] * phase.copies[move]
    return bust


cdef inline Status play_forward(
    const TableCells *table, double *planes, double *ends, double *bust, Watch *watch
) noexcept nogil:
    # A plane is emptied as it is read, so the phases share slots as they did going back.
    cdef double cost = row_cost(&table.plan, 1), busts
    cdef Py_ssize_t row
    cdef int index
    expect_work(watch, table.plan.nanoseconds)
    plane_of(table, 0, planes, NULL)[0] = 1
    for index in range(table.plan.phases.count):
        busts = 0
        for row in range(table.lattice.open_rows):
            busts += spread_row(table, index, row, planes, ends)
            if cancelled(watch, cost):
                return CANCELLED
        bust[0] += busts
    return SOLVED
