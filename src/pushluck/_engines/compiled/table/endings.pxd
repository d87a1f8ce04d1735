# How games end: a pass forward through a table's choices.
from .induction cimport are_alike, draws_at
from .lattice cimport Edge
from ..native cimport CANCELLED, SOLVED, Status, Watch, cancelled, expect_work
from .phases cimport BUST, DUPLICATE, NEW_CARD, NEW_SECOND_CHANCE, RELEASE, Phase
from .cells cimport TableCells, find_odds, plane_of
from .plan cimport row_cost
from .steps cimport WIDTH, Columns, Hand, Odds


cdef inline double spread_row(
    const TableCells *table, int index, Py_ssize_t row, const Odds *odds, double *planes,
    double *ends,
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
    cdef double busts, chance, bust = 0
    cdef bint moving = False
    cdef int kind, move, i
    for i in range(stride):
        chance, chances[i], shares[i] = chances[i], 0, 0
        if chance == 0:
            continue
        if not draws_at(table, index, offset + i):
            ends[offset + i] += chance
            continue
        ends[offset + i] += chance * odds.end[i]
        if phase.copies[RELEASE]:
            target = plane_of(table, phase.after[RELEASE], planes, NULL)
            target[offset + i] += chance * odds.release[i]
        if not odds.card[i]:
            continue
        moving, shares[i] = True, chance * odds.card[i]
        for kind in range(columns.kinds):
            after[offset + i + columns.step[kind]] += shares[i] * columns.copies[kind][i]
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
    for move in range(NEW_SECOND_CHANCE, RELEASE):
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
    cdef Odds odds
    cdef int index
    expect_work(watch, table.plan.nanoseconds)
    plane_of(table, 0, planes, NULL)[0] = 1
    for index in range(table.plan.phases.count):
        busts = 0
        for row in range(table.lattice.open_rows):
            if not row or not are_alike(table.lattice.hands + row - 1, table.lattice.hands + row):
                find_odds(&odds, table, &table.plan.phases.all[index], row)
            busts += spread_row(table, index, row, &odds, planes, ends)
            if cancelled(watch, cost):
                return CANCELLED
        bust[0] += busts
    return SOLVED
