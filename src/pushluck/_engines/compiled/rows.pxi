# The forward sum over merged hands, in the rows that a dry run has planned.
# A cell holds the chance that the first cards drawn are one of its hands.

# Scaled up, so that the rarest hands of a long deck do not underflow.
cdef double CERTAIN = 2.0 ** 400

cdef struct Span:
    int64_t first  # the part of the row that has been reached so far
    int64_t end
    double *cells  # the cell at the planned row's `first`


cdef Span *allocate_rows(const Plan *plan, double spare_cells) noexcept nogil:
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
    const Plan *plan, const Span *spans, Py_ssize_t i, Row *row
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


cdef Status fill_rows(const Plan *plan, Span *spans, int skipped, Watch *watch) noexcept nogil:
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
        if cancelled(watch, SCAN_COST * plan.count):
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
            steps.add_scaled(
                span.cells + (child.first - plan.rows[target].first),
                source,
                draw_factor(plan.layout.deck, number, size_of(&child) - 1),
                child.end - child.first,
            )
            if span.first == span.end:
                span.first, span.end = child.first, child.end
            else:
                span.first, span.end = min(span.first, child.first), max(span.end, child.end)
            if cancelled(watch, ROW_COST + CELL_COST * (child.end - child.first)):
                return CANCELLED
    return SOLVED


cdef double joined_gains(
    const Plan *plan, const Row *tail, const Row *row, int next_number, const double *sums
) noexcept nogil:
    # The gains of a row, joined with each subset of the numbers from `next_number` on.
    # A gain is linear along the row, so two running sums give the live cells' total.
    cdef const Deck *deck = plan.layout.deck
    cdef int64_t margin, slope, last = live_cells(&plan.layout, row, &margin, &slope) - 1
    if last < 0:
        return 0
    cdef double total = (margin - slope * last) * sums[2 * last] + slope * sums[2 * last + 1]
    cdef int number, size = size_of(row)
    cdef Row child
    for number in range(next_number, deck.size):
        child = moved(row, &tail[number - plan.stored])
        total += (
            <double>deck.copies[number] * (size + 1)
            * joined_gains(plan, tail, &child, number + 1, sums)
        )
    return total / (deck.cards - size)


cdef Status sum_rows(const Plan *plan, Watch *watch, double *result) noexcept nogil:
    cdef Span *spans = allocate_rows(plan, 2 * plan.longest)
    if spans == NULL:
        return NO_MEMORY
    cdef double *sums = spans[plan.count].cells
    cdef Row[MAX_ROW_TAIL] tail
    cdef Py_ssize_t i, cell, length
    cdef double chance, moment, total = 0, lost = 0, part, before
    cdef double row_cost = lookup_cost(plan) / plan.count
    cdef Status status = fill_rows(plan, spans, -1, watch)
    for i in range(plan.stored, plan.layout.deck.size):
        tail[i - plan.stored] = step_of(&plan.layout, <int>i)
    for i in range(plan.count if status == SOLVED else 0):
        length = plan.rows[i].end - plan.rows[i].first
        chance = moment = 0
        for cell in range(length):
            moment += chance
            chance += spans[i].cells[cell]
            sums[2 * cell], sums[2 * cell + 1] = chance, moment
        part = joined_gains(plan, tail, &plan.rows[i], plan.stored, sums) - lost
        before = total
        total += part
        lost = (total - before) - part
        if cancelled(watch, row_cost + PAGE_COST * length):
            status = CANCELLED
            break
    pl_release(spans)
    result[0] = total / CERTAIN
    return status


cdef int64_t score_range(const Plan *plan) noexcept nogil:
    # A bound on the final scores, in score units above the start.
    cdef int64_t top = 0, largest = 0
    cdef Py_ssize_t i
    for i in range(plan.count):
        top = max(top, plan.rows[i].end if plan.layout.axis == ALONG_SCORE else plan.rows[i].score)
    for i in range(plan.layout.deck.size):
        largest = max(largest, plan.layout.deck.value[i])
    return top + largest // plan.layout.score_unit + 1


cdef Status collect_endings(
    const Plan *plan, Span *spans, int last, double *stops, double *bust, Watch *watch
) noexcept nogil:
    # Empties the rows. Adds the games that stop on drawing `last`, or with -1, the busts.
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
            bust[0] += sum_cells(cells, 0, length) * share * busts_of(&row)
        else:
            share *= deck.copies[last]
            row = moved(&row, &step)
            cell = live_cells(&plan.layout, &row, &margin, &slope)
            if along_score:
                steps.add_scaled(stops + row.first + cell, cells + cell, share, length - cell)
            elif cell < length:
                stops[row.score] += sum_cells(cells, cell, length) * share
        memset(cells, 0, length * sizeof(double))
        spans[i].end = spans[i].first
        if cancelled(watch, LOOKUP_COST + PAGE_COST * length):
            return CANCELLED
    return SOLVED


cdef inline double sum_cells(const double *cells, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t i
    for i in range(start, end):
        total += cells[i]
    return total


cdef Status find_endings(
    const Plan *plan, double *stops, double *bust, Watch *watch
) noexcept nogil:
    # Merged hands forget their numbers, so the games that end on a number are found
    # from the rows of the deck without it. Every term stays positive.
    cdef Span *spans = allocate_rows(plan, 0)
    cdef Status status = SOLVED if spans != NULL else NO_MEMORY
    cdef int last
    for last in range(-1, plan.layout.deck.size):
        if status == SOLVED:
            status = fill_rows(plan, spans, last, watch)
        if status == SOLVED:
            status = collect_endings(plan, spans, last, stops, bust, watch)
    pl_release(spans)
    return status
