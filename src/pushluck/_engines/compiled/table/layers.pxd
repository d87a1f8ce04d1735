# Backward induction for numbers alone, when only the first choice is wanted.
#
# Only hands below the cap get a cell, and only two sizes of hand are kept at a time. A hand is
# a subset of each half of the numbers, so the hands of one size are a few dense blocks.
from libc.stdlib cimport free, malloc

from .lattice cimport Edge, Kind, Lattice, build_rows, count_subsets, lattice_bytes, lattice_in
from ..native cimport CANCELLED, NO_MEMORY, SOLVED, Status, Progress, cancelled, expect_work
from .steps cimport Hand
from ..position cimport NUMBER, PileCounts, Position, bonus_for


cdef enum:
    MAX_LAYERS = 40  # hands of more numbers have too many subsets for any memory
    MOST_UNCAPPED = 11  # with more numbers and no cap, the table's vectors are quicker

cdef struct LayerPlan:
    int top  # the most numbers that a hand can take and still draw
    double widest  # hands of one size
    double memory
    double nanoseconds

cdef struct Half:
    int count
    Lattice lattice  # a hand's `added` holds the worth that it has taken from the pile
    Py_ssize_t first[MAX_LAYERS + 2]  # the first row of each size

cdef struct Layer:
    int size
    double *cells
    Py_ssize_t first[MAX_LAYERS + 2]  # of each block, by the size of its rows' subsets
    double share  # the chance of one card; 0 with no card left
    double safe  # cards left, before taking off a hand's busts
    double worth  # of the pile, before taking off a hand's own
    double factor
    double extra  # added to a score, with this size's bonus
    double next_extra


cdef inline bint suits_layers(const Position *position, const PileCounts *pile) noexcept nogil:
    if pile.numbers > MOST_UNCAPPED and 2 * pile.room > pile.numbers + 2:
        return False
    return (
        pile.active == pile.numbers + pile.duplicates
        and not position.effects.is_protected and not position.effects.forced
    )


cdef inline double half_bytes(int count, int top) noexcept nogil:
    return count * sizeof(Kind) + lattice_bytes(
        count, count_subsets(count, max(top, 1)), count_subsets(count, max(top, 1) - 1)
    )


cdef inline LayerPlan plan_layers(const PileCounts *pile) noexcept nogil:
    cdef LayerPlan plan = LayerPlan(pile.room - 1, 1, 0, 0)
    cdef double hands = 1
    cdef int size
    for size in range(plan.top):
        plan.nanoseconds += hands * (pile.numbers - size)  # about one for each edge, uncached
        hands = min(hands * (pile.numbers - size) / (size + 1), 1e200)
        plan.widest = max(plan.widest, hands)
    plan.nanoseconds += 2 * hands
    plan.memory = 16 * plan.widest + 2 * half_bytes((pile.numbers + 1) // 2, plan.top)
    return plan


cdef inline Status build_half(
    Half *half, const Position *position, int skipped, int top, Hand start, void *memory,
    Progress *progress,
) noexcept nogil:
    # Afterwards a row's edges come first in its list, and count from the first row of their size.
    cdef Kind *kinds = <Kind *>memory
    cdef int count = half.count, room = max(top, 1), taken = -skipped, i, size
    cdef Py_ssize_t row, ways = 1
    cdef Edge *edges
    for i in range(position.count):
        if position.cards[i].role == NUMBER and position.cards[i].copies:
            if 0 <= taken < count:
                kinds[taken] = Kind(position.cards[i].copies, True, position.cards[i].amount, 0, 1)
                kinds[taken].added = kinds[taken].points * kinds[taken].copies
            taken += 1
    half.lattice = lattice_in(
        kinds + count, count, room, count_subsets(count, room), count_subsets(count, room - 1)
    )
    if build_rows(&half.lattice, kinds, start, progress) != SOLVED:
        return CANCELLED
    half.first[0] = 0
    for size in range(top + 1):
        half.first[size + 1] = half.first[size] + ways
        ways = <Py_ssize_t>(<double>ways * (count - size) / (size + 1))
        for row in range(half.first[size], half.first[size + 1] if size < top else 0):
            edges, taken = half.lattice.edges + row * count, 0
            for i in range(count):
                if edges[i].copies:
                    edges[taken] = Edge(<int>(edges[i].row - half.first[size + 1]), edges[i].copies)
                    taken += 1
    return SOLVED


cdef inline void sum_last_draws(
    double *sums, Hand hand, const Hand *others, Py_ssize_t width, Layer *layer
) noexcept nogil:
    # Any safe card ends the game, so their sum has a closed form.
    cdef double safe = layer.safe - hand.busts, worth = layer.worth - hand.added
    cdef double factor = layer.factor, score = hand.points * factor + layer.next_extra
    cdef Py_ssize_t i
    for i in range(width):
        sums[i] = (
            (safe - others[i].busts) * (score + others[i].points * factor)
            + (worth - others[i].added) * factor
        )


cdef inline void sum_along_rows(
    double *sums, Py_ssize_t width, const double *later, Py_ssize_t later_width,
    Py_ssize_t rows, const Edge *edges, int count, int stride,
) noexcept nogil:
    # The cards of the columns' half, for up to four rows, which share each edge's loads.
    cdef Py_ssize_t b = min(rows - 1, 1), c = min(rows - 1, 2), d = rows - 1, i
    cdef const double *cell
    cdef double first, second, third, fourth, copies
    cdef int k
    for i in range(width):
        first = second = third = fourth = 0
        for k in range(count):
            cell, copies = later + edges[k].row, edges[k].copies
            first += copies * cell[0]
            second += copies * cell[b * later_width]
            third += copies * cell[c * later_width]
            fourth += copies * cell[d * later_width]
        sums[i], sums[b * width + i] = first, second
        sums[c * width + i], sums[d * width + i] = third, fourth
        edges += stride


cdef inline void add_rows(
    double *sums, Py_ssize_t width, const double *later, const Edge *edges, int count
) noexcept nogil:
    cdef const double *one
    cdef const double *other
    cdef double copies, other_copies
    cdef Py_ssize_t i
    cdef int k
    for k in range(0, count, 2):
        one, copies = later + edges[k].row * width, edges[k].copies
        other, other_copies = one, 0
        if k + 1 < count:
            other, other_copies = later + edges[k + 1].row * width, edges[k + 1].copies
        for i in range(width):
            sums[i] += copies * one[i] + other_copies * other[i]


cdef inline bint solve_block(
    Layer *layer, const Layer *later, const Half *rows, const Half *columns, int size,
    Progress *progress,
) noexcept nogil:
    # The hands with `size` numbers from the rows' half. False if cancelled.
    cdef int rest = layer.size - size
    cdef Py_ssize_t height = rows.first[size + 1] - rows.first[size], row, i, later_width
    cdef Py_ssize_t width = columns.first[rest + 1] - columns.first[rest]
    cdef const Hand *hands = rows.lattice.hands + rows.first[size]
    cdef const Hand *others = columns.lattice.hands + columns.first[rest]
    cdef const Edge *edges = columns.lattice.edges + columns.first[rest] * columns.count
    cdef double *cells = layer.cells + layer.first[size]
    cdef double factor = layer.factor, share = layer.share, score
    layer.first[size + 1] = layer.first[size] + height * width
    for row in range(height if width else 0):
        if later == NULL:
            sum_last_draws(cells, hands[row], others, width, layer)
        else:
            if row % 4 == 0:
                later_width = columns.first[rest + 2] - columns.first[rest + 1]
                sum_along_rows(
                    cells, width, later.cells + later.first[size] + row * later_width, later_width,
                    min(height - row, 4), edges, columns.count - rest, columns.count,
                )
            add_rows(
                cells, width, later.cells + later.first[size + 1],
                rows.lattice.edges + (rows.first[size] + row) * rows.count, rows.count - size,
            )
        score = hands[row].points * factor + layer.extra
        if not layer.size:  # the first choice is the caller's
            cells[0] *= share
        elif not share:
            cells[0] = score + others[0].points * factor
        else:
            for i in range(width):
                cells[i] = max(cells[i] * share, score + others[i].points * factor)
        cells += width
        if cancelled(progress, width * (2 if later == NULL else 2 * rows.count - layer.size)):
            return False
    return True


cdef inline Status solve_layers(
    const Position *position, const PileCounts *pile, LayerPlan plan, Progress *progress,
    double *draw_value,
) noexcept nogil:
    cdef Half rows, columns
    cdef Layer[2] layers
    cdef Layer *layer
    cdef Layer *later = NULL
    cdef double worth = 0
    cdef int size, block, i
    cdef bint fits = plan.top <= MAX_LAYERS and plan.memory < <size_t>-1 // 2
    cdef double *memory = <double *>malloc(<size_t>plan.memory) if fits else NULL
    if memory == NULL:
        return NO_MEMORY
    rows.count, columns.count = pile.numbers // 2, (pile.numbers + 1) // 2
    cdef char *halves = <char *>(memory + 2 * <Py_ssize_t>plan.widest)
    cdef Hand start = Hand(0, 0, position.busts, position.points, 0, 1)
    cdef Status status = build_half(&rows, position, 0, plan.top, start, halves, progress)
    if status == SOLVED:
        halves += <size_t>half_bytes(rows.count, plan.top)
        start = Hand(0, 0, 0, 0, 0, 1)
        status = build_half(&columns, position, rows.count, plan.top, start, halves, progress)
    for i in range(position.count):
        worth += <double>position.cards[i].amount * position.cards[i].copies
    expect_work(progress, plan.nanoseconds)
    for size in range(plan.top, -1, -1):
        layer = &layers[size % 2]
        layer.size, layer.first[0] = size, 0
        layer.cells = memory + size % 2 * <Py_ssize_t>plan.widest
        layer.safe, layer.worth, layer.factor = pile.active - size, worth, position.factor
        layer.share = 1 / layer.safe if layer.safe else 0
        layer.extra = position.added + bonus_for(position.rules, position.held + size)
        layer.next_extra = position.added + bonus_for(position.rules, position.held + size + 1)
        for block in range(size + 1):
            if status == SOLVED and not solve_block(layer, later, &rows, &columns, block, progress):
                status = CANCELLED
        later = layer
    if status == SOLVED:
        draw_value[0] = memory[0]
    free(memory)
    return status
