# How merged hands are laid out in rows, and the dry run that sizes the rows.
#
# Hands with equal size, busts, score and worth merge. Worth is kept as `excess`: how far
# it strays from what it would be if every number had the commonest count. A row is
# dense along score or along excess, or is a single cell where both are scattered.
from libc.math cimport ldexp
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport llabs

from .deck cimport Deck, gcd, score_unit, takes_room
from ..native cimport (
    CANCELLED, NO_MEMORY, SOLVED, TOO_LARGE, Status, Progress, cancelled, pl_allocate, pl_release,
)
from .steps cimport CELL_COST, LOOKUP_COST, PAGE_COST, ROW_COST, SCAN_COST


cdef enum Axis:
    ALONG_EXCESS
    ALONG_SCORE
    SPARSE

cdef enum:
    MAX_ROW = 1 << 25  # keeps the work between two polls short
    MOST_LOOKED_UP = 20

cdef struct Row:
    int64_t head  # size << 48 | taken << 32 | busts; numbers count as taken under a cap
    int64_t score  # in score units; 0 in rows along it
    int64_t excess  # the same
    int64_t first  # the cells run from `first` to before `end` along the axis
    int64_t end

cdef struct RowLayout:
    const Deck *deck
    Axis axis
    int64_t common_count
    int64_t score_unit
    int64_t count_unit

cdef struct RowPlan:
    RowLayout layout
    Row *rows  # sorted; NULL unless the dry run finished
    Py_ssize_t count
    int stored  # how many numbers the rows hold; the others are looked up
    double cells
    int64_t longest
    double memory
    double cost

cdef struct Allowance:
    double memory
    double cost  # of a plan that is worth having
    double planning  # what the dry run itself may cost


cdef inline RowLayout make_layout(const Deck *deck) noexcept nogil:
    # The axis is the one that usually wins: score if most numbers have one count.
    cdef RowLayout layout = RowLayout(deck, ALONG_EXCESS, 0, score_unit(deck), 0)
    cdef int i, j, alike, most = 0
    for i in range(deck.size):
        layout.count_unit = gcd(llabs(deck.copies[i] - deck.copies[0]), layout.count_unit)
        alike = 0
        for j in range(i, deck.size):
            alike += deck.copies[j] == deck.copies[i]
        if alike > most:
            most, layout.common_count = alike, deck.copies[i]
    layout.count_unit = max(layout.count_unit, 1)
    if deck.live.stay_at or 2 * most > deck.size:
        layout.axis = ALONG_SCORE
    return layout


cdef inline Row step_of(const RowLayout *layout, int number) noexcept nogil:
    # What taking a number adds to a row.
    cdef int64_t copies = layout.deck.copies[number]
    cdef int64_t score = layout.deck.value[number] // layout.score_unit
    cdef int64_t excess = (copies - layout.common_count) // layout.count_unit * score
    cdef int64_t head = <int64_t>(1 << 16 | takes_room(layout.deck, number)) << 32 | copies - 1
    if layout.deck.live.stay_at:  # which needs no worth
        excess = 0
    if layout.axis == ALONG_EXCESS:
        return Row(head, score, 0, excess, excess)
    if layout.axis == ALONG_SCORE:
        return Row(head, 0, excess, score, score)
    return Row(head, score, excess, 0, 0)


cdef inline Row moved(const Row *row, const Row *step) noexcept nogil:
    return Row(
        row.head + step.head,
        row.score + step.score,
        row.excess + step.excess,
        row.first + step.first,
        row.end + step.end,
    )


cdef inline int size_of(const Row *row) noexcept nogil:
    return <int>(row.head >> 48)


cdef inline bint is_full(const Deck *deck, const Row *row) noexcept nogil:
    return (row.head >> 32 & 0xffff) >= deck.room


cdef inline int64_t busts_of(const Row *row) noexcept nogil:
    return <uint32_t>row.head


cdef inline bint precedes(const Row *a, const Row *b) noexcept nogil:
    if a.head != b.head:
        return a.head < b.head
    return a.score < b.score if a.score != b.score else a.excess < b.excess


cdef inline int64_t live_cells(
    const RowLayout *layout, const Row *row, int64_t *margin, int64_t *slope
) noexcept nogil:
    # How many of the row's cells are live. They come first: the margin (the gain, in play
    # for the average) is `margin` at the first cell and falls by `slope` at each.
    cdef int64_t busts = busts_of(row), length = row.end - row.first
    cdef int64_t per_score = layout.score_unit
    cdef int64_t per_excess = layout.score_unit * layout.count_unit
    cdef const Deck *deck = layout.deck
    cdef int64_t start = deck.live.stay_at - deck.score
    if not deck.live.stay_at:
        start = deck.worth - deck.score * busts
        per_score *= layout.common_count + busts
    elif busts <= deck.live.most_busts:  # single cards alone, whose gain falls with the score
        start = max(start, deck.worth)
    slope[0] = per_score if layout.axis == ALONG_SCORE else per_excess
    margin[0] = start - per_score * row.score - per_excess * row.excess - slope[0] * row.first
    if margin[0] <= 0 or is_full(deck, row):
        return 0
    if margin[0] > slope[0] * (length - 1):
        return length
    # Exact below 2^53, and faster than an integer division on older CPUs.
    return <int64_t>((margin[0] - 1) / <double>slope[0]) + 1


cdef inline bint keep_live(const RowLayout *layout, Row *row) noexcept nogil:
    cdef int64_t margin, slope
    row.end = row.first + live_cells(layout, row, &margin, &slope)
    return row.end > row.first


cdef inline void widen(Row *row, const Row *other) noexcept nogil:
    row.first = min(row.first, other.first)
    row.end = max(row.end, other.end)


cdef inline void append_row(RowPlan *plan, const Row *row) noexcept nogil:
    plan.rows[plan.count] = row[0]
    plan.count += 1
    plan.cells += row.end - row.first
    plan.longest = max(plan.longest, row.end - row.first)


cdef inline Status plan_number(
    const RowPlan *plan, RowPlan *grown, Progress *progress
) noexcept nogil:
    # Merges the rows with their live children. A step keeps their order.
    cdef Row step = step_of(&plan.layout, plan.stored), child
    cdef Py_ssize_t parent, old = 0
    grown.count = grown.longest = 0
    grown.cells = 0
    grown.stored = plan.stored + 1
    grown.cost = plan.cost
    for parent in range(plan.count):
        if parent % 4096 == 4095 and cancelled(progress, 4096 * ROW_COST):
            return CANCELLED
        child = moved(&plan.rows[parent], &step)
        if not keep_live(&plan.layout, &child):
            continue
        grown.cost += ROW_COST + CELL_COST * (child.end - child.first)
        while old < plan.count and precedes(&plan.rows[old], &child):
            append_row(grown, &plan.rows[old])
            old += 1
        if old < plan.count and not precedes(&child, &plan.rows[old]):
            widen(&child, &plan.rows[old])
            old += 1
        append_row(grown, &child)
    for old in range(old, plan.count):
        append_row(grown, &plan.rows[old])
    grown.memory = 8 * (grown.cells + 2 * grown.longest) + grown.count * 3.0 * sizeof(Row)
    return SOLVED


cdef inline double lookup_cost(const RowPlan *plan) noexcept nogil:
    return ldexp(LOOKUP_COST * plan.count, plan.layout.deck.size - plan.stored)


cdef inline Status dry_run(
    RowPlan *plan, RowLayout layout, bint looks_up, Allowance allowance, Progress *progress
) noexcept nogil:
    # Finds every row's bounds, and from them the memory and time, without any cells.
    # It runs on past the memory allowed, so that a refusal can say what is needed.
    cdef RowPlan grown
    cdef Py_ssize_t capacity = 1, grown_capacity = 0
    # For each of the two lists. Unused capacity counts too: WebAssembly has no untouched pages.
    cdef double most_rows = max(allowance.memory, 4e6) / 2 / sizeof(Row)
    cdef double planned = 0, ahead
    cdef int remaining
    cdef bint may_stop
    cdef Status status = SOLVED
    plan[0] = RowPlan(layout, NULL, 1, 0, 1, 1, 0, 0)
    grown = plan[0]
    plan.rows = <Row *>pl_allocate(1, sizeof(Row))
    if plan.rows == NULL:
        return NO_MEMORY
    plan.rows[0] = Row(layout.deck.busts, 0, 0, 0, 1)

    while plan.stored < layout.deck.size:
        remaining = layout.deck.size - plan.stored
        may_stop = looks_up and remaining <= MOST_LOOKED_UP
        if may_stop and lookup_cost(plan) < 3 * plan.cells:
            break
        ahead = ROW_COST * plan.count * max(remaining - 10 * looks_up, 1)
        if planned + ahead > allowance.planning or 2.0 * plan.count > most_rows:
            status = TOO_LARGE
            break
        if grown_capacity < 2 * plan.count:
            pl_release(grown.rows)
            grown_capacity = <Py_ssize_t>min(3.0 * plan.count, most_rows)
            grown.rows = <Row *>pl_allocate(grown_capacity, sizeof(Row))
        status = plan_number(plan, &grown, progress) if grown.rows != NULL else NO_MEMORY
        if status != SOLVED:
            break
        planned += ROW_COST * plan.count
        if (
            may_stop
            and plan.memory <= allowance.memory < grown.memory
            and lookup_cost(plan) < allowance.cost / 2
        ):
            break
        plan[0], grown = grown, plan[0]
        capacity, grown_capacity = grown_capacity, capacity
        if plan.longest > MAX_ROW:
            status = TOO_LARGE
            break

    pl_release(grown.rows)
    plan.cost += lookup_cost(plan) + PAGE_COST * plan.cells + SCAN_COST * plan.count * plan.stored
    if status != SOLVED:
        pl_release(plan.rows)
        plan.rows = NULL
    return status
