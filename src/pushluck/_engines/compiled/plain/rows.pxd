# The forward sum over merged hands, in the rows that a dry run has planned.
# A cell holds the chance that the first cards drawn are one of its hands.
from libc.stdint cimport int64_t
from libc.string cimport memset

from .deck cimport MEAN, Deck, LongSum, Measure, Sums, add_term, alike_from
from .layout cimport (
    ALONG_SCORE, MOST_LOOKED_UP, Row, RowPlan, busts_of, is_full, keep_live, live_cells,
    lookup_cost, moved, precedes, size_of, step_of,
)
from ..native cimport (
    CANCELLED, NO_MEMORY, SOLVED, Status, Progress, cancelled, pl_allocate, pl_release,
)
from .steps cimport CELL_COST, LOOKUP_COST, PAGE_COST, ROW_COST, SCAN_COST, forward_steps


cdef extern from *:
    # 2^400: chances are scaled up, so that the rarest hands of a long deck do not underflow.
    const double CERTAIN "2.5822498780869086e120"

cdef struct Span:
    int64_t first  # the part of the row that has been reached so far
    int64_t end
    double *cells  # the cell at the planned row's `first`


cdef inline Span *allocate_rows(const RowPlan *plan, double spare_cells) noexcept nogil:
    # One block: a span for each row, the cells, then the spare ones in a last span.
    cdef Span *spans = <Span *>pl_allocate(
        (plan.count + 1.0) * sizeof(Span) + 8 * (plan.cells + spare_cells), 1
    )
    cdef Py_ssize_t i
    if spans != NULL:
        spans[0].cells = <double *>(spans + plan.count + 1)
        for i in range(plan.count):
            spans[i + 1].cells = spans[i].cells + (plan.rows[i].end - plan.rows[i].first)
    return spans


cdef inline double *reached(
    const RowPlan *plan, const Span *spans, Py_ssize_t i, Row *row
) noexcept nogil:
    # Sets `row` to the reached part of row i and returns its cells, or NULL if it has none.
    if spans[i].first == spans[i].end:
        return NULL
    row[0] = plan.rows[i]
    row.first, row.end = spans[i].first, spans[i].end
    return spans[i].cells + (row.first - plan.rows[i].first)


cdef inline double draw_factor(const Deck *deck, int number, int size) noexcept nogil:
    # The new number can be any of its copies, in any of size + 1 places.
    return <double>deck.copies[number] * (size + 1) / (deck.cards - size)


cdef inline Status fill_rows(
    const RowPlan *plan, Span *spans, int skipped, Progress *progress
) noexcept nogil:
    # Larger hands go first, so a row is a parent before it takes in the same number.
    cdef Row step, child
    cdef Span *span
    cdef Py_ssize_t parent, target
    cdef double *source
    cdef int number
    spans[0].first, spans[0].end = 0, 1
    spans[0].cells[0] = CERTAIN
    for number in range(plan.stored):
        if number == skipped:
            continue
        step = step_of(&plan.layout, number)
        target = plan.count - 1
        if cancelled(progress, SCAN_COST * plan.count):
            return CANCELLED
        for parent in range(plan.count - 1, -1, -1):
            source = reached(plan, spans, parent, &child)
            if source == NULL:
                continue
            child = moved(&child, &step)
            if not keep_live(&plan.layout, &child):
                continue
            while precedes(&child, &plan.rows[target]):
                target -= 1
            span = &spans[target]
            forward_steps.add_scaled(
                span.cells + (child.first - plan.rows[target].first),
                source,
                draw_factor(plan.layout.deck, number, size_of(&child) - 1),
                child.end - child.first,
            )
            if span.first == span.end:
                span.first, span.end = child.first, child.end
            else:
                span.first, span.end = min(span.first, child.first), max(span.end, child.end)
            if cancelled(progress, ROW_COST + CELL_COST * (child.end - child.first)):
                return CANCELLED
    return SOLVED


cdef struct Lookup:
    const RowPlan *plan
    Measure measure
    double *sums  # for each cell of a row: the chance up to it, and the sum of those before
    Row[MOST_LOOKED_UP] steps  # of the numbers not stored


cdef inline double joined_sum(const Lookup *lookup, const Row *row, int next_number) noexcept nogil:
    # The sum over a row, joined with each subset of the numbers from `next_number` on.
    # A gain is linear along the row, so two running sums give the live cells' total.
    cdef const Deck *deck = lookup.plan.layout.deck
    cdef int64_t margin, slope, last = live_cells(&lookup.plan.layout, row, &margin, &slope) - 1
    if last < 0:
        return 0
    cdef const double *sums = lookup.sums + 2 * last
    cdef double total = (
        (margin - slope * last) * sums[0] + slope * sums[1]
        if lookup.measure == MEAN else busts_of(row) * sums[0]
    )
    cdef int number, size = size_of(row)
    cdef Row child
    for number in range(next_number, deck.size):
        child = moved(row, &lookup.steps[number - lookup.plan.stored])
        total += <double>deck.copies[number] * (size + 1) * joined_sum(lookup, &child, number + 1)
    return total / (deck.cards - size)


cdef inline Status sum_rows(
    const RowPlan *plan, Measure measure, Progress *progress, double *result
) noexcept nogil:
    cdef Span *spans = allocate_rows(plan, 2 * plan.longest)
    if spans == NULL:
        return NO_MEMORY
    cdef Lookup lookup
    lookup.plan, lookup.measure, lookup.sums = plan, measure, spans[plan.count].cells
    cdef Py_ssize_t i, cell, length
    cdef double chance, moment
    cdef LongSum total = LongSum(0, 0)
    cdef double row_cost = lookup_cost(plan) / plan.count
    cdef Status status = fill_rows(plan, spans, -1, progress)
    for i in range(plan.stored, plan.layout.deck.size):
        lookup.steps[i - plan.stored] = step_of(&plan.layout, <int>i)
    for i in range(plan.count if status == SOLVED else 0):
        length = plan.rows[i].end - plan.rows[i].first
        chance = moment = 0
        for cell in range(length):
            moment += chance
            chance += spans[i].cells[cell]
            lookup.sums[2 * cell], lookup.sums[2 * cell + 1] = chance, moment
        add_term(&total, joined_sum(&lookup, &plan.rows[i], plan.stored))
        if cancelled(progress, row_cost + PAGE_COST * length):
            status = CANCELLED
            break
    pl_release(spans)
    result[0] = total.total / CERTAIN
    return status


cdef inline int64_t score_range(const RowPlan *plan) noexcept nogil:
    # A bound on the final scores, in score units above the start.
    cdef int64_t top = 0, largest = 0
    cdef Py_ssize_t i
    for i in range(plan.count):
        top = max(top, plan.rows[i].end if plan.layout.axis == ALONG_SCORE else plan.rows[i].score)
    for i in range(plan.layout.deck.size):
        largest = max(largest, plan.layout.deck.value[i])
    return top + largest // plan.layout.score_unit + 1


cdef inline double sum_cells(const double *cells, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t i
    for i in range(start, end):
        total += cells[i]
    return total


cdef inline Status collect_endings(
    const RowPlan *plan, Span *spans, int last, int alike, Sums *ends, Progress *progress
) noexcept nogil:
    # Empties the rows. Adds the games that stop on drawing `last` or another of the `alike`
    # numbers that equal it, or with -1, the busts.
    cdef const Deck *deck = plan.layout.deck
    cdef bint along_score = plan.layout.axis == ALONG_SCORE
    cdef Row row, step = step_of(&plan.layout, max(last, 0))
    cdef Py_ssize_t i, cell, length
    cdef int64_t margin, slope
    cdef double share
    cdef double *cells
    for i in range(plan.count):
        cells = reached(plan, spans, i, &row)
        if cells == NULL:
            continue
        length = row.end - row.first
        share = 1 / CERTAIN / (deck.cards - size_of(&row))
        if last < 0:
            share *= busts_of(&row)
            ends.bust += sum_cells(cells, 0, length) * share
            if ends.busts != NULL and along_score:
                forward_steps.add_scaled(ends.busts + row.first, cells, share, length)
            elif ends.busts != NULL:
                ends.busts[row.score] += sum_cells(cells, 0, length) * share
        else:
            share *= deck.copies[last] * alike
            row = moved(&row, &step)
            cell = live_cells(&plan.layout, &row, &margin, &slope)
            if is_full(deck, &row):
                ends.full_hand += sum_cells(cells, 0, length) * share
            if along_score:
                forward_steps.add_scaled(
                    ends.stops + row.first + cell, cells + cell, share, length - cell
                )
            elif cell < length:
                ends.stops[row.score] += sum_cells(cells, cell, length) * share
        memset(cells, 0, length * sizeof(double))
        spans[i].end = spans[i].first
        if cancelled(progress, LOOKUP_COST + PAGE_COST * length):
            return CANCELLED
    return SOLVED


cdef inline Status row_endings(const RowPlan *plan, Sums *ends, Progress *progress) noexcept nogil:
    # Merged hands forget their numbers, so the games that end on a number are found
    # from the rows of the deck without it. Every term stays positive.
    cdef Span *spans = allocate_rows(plan, 0)
    cdef Status status = SOLVED if spans != NULL else NO_MEMORY
    cdef int last = -1, alike
    while status == SOLVED and last < plan.layout.deck.size:
        alike = 1 if last < 0 else alike_from(plan.layout.deck, last)
        status = fill_rows(plan, spans, last, progress)
        if status == SOLVED:
            status = collect_endings(plan, spans, last, alike, ends, progress)
        last += alike
    pl_release(spans)
    return status
