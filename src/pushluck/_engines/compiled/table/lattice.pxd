# Every hand that can be held, as rows and columns, and the card that leads from one to another.
# A few kinds of card vary along a row, as digits of the column; the rest pick the row.
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from ..native cimport CANCELLED, SOLVED, Status, Progress, cancelled
from .steps cimport LANE_KINDS, WIDTH, Columns, Hand


cdef enum:
    LINK_COST = 3  # nanoseconds to find one edge, timed on Flip 7's 2,500 rows

cdef struct Kind:
    int copies
    bint is_number
    double points
    double added
    double factor

cdef struct Edge:
    int32_t row
    int32_t copies  # 0 if this card cannot be added

cdef struct Origin:
    int32_t row
    int32_t kind

cdef struct Lattice:
    int kinds  # that pick the row
    int room  # numbers that can still be taken
    Py_ssize_t open_rows  # these come first, by cards drawn; the others hold max_cards
    Py_ssize_t rows
    Hand *hands
    Edge *edges  # open_rows x kinds
    Origin *origins  # of the open rows


cdef inline int radix(const Kind *kind) noexcept nogil:
    return 2 if kind.is_number else kind.copies + 1


cdef inline Hand with_card(Hand hand, const Kind *kind) noexcept nogil:
    return Hand(
        hand.held + kind.is_number,
        hand.drawn + 1,
        hand.busts + (kind.copies - 1) * kind.is_number,
        hand.points + kind.points,
        hand.added + kind.added,
        hand.factor * kind.factor,
    )


cdef inline double count_subsets(int items, int most) noexcept nogil:
    cdef double total = 0, ways = 1
    cdef int size
    for size in range(min(items, most) + 1):
        total += ways
        ways = ways * (items - size) / (size + 1)
    return total


cdef inline double lattice_bytes(int kinds, double rows, double open_rows) noexcept nogil:
    return rows * sizeof(Hand) + open_rows * (kinds * sizeof(Edge) + sizeof(Origin))


cdef inline Lattice lattice_in(
    void *memory, int kinds, int room, double rows, double open_rows
) noexcept nogil:
    cdef Hand *hands = <Hand *>memory
    cdef Origin *origins = <Origin *>(hands + <Py_ssize_t>rows)
    cdef Edge *edges = <Edge *>(origins + <Py_ssize_t>open_rows)
    return Lattice(kinds, room, <Py_ssize_t>open_rows, <Py_ssize_t>rows, hands, edges, origins)


cdef inline int64_t pick_of(int64_t lane) noexcept nogil:
    return 2 * lane | (2 * lane + 1) << 32


cdef inline void build_columns(
    Columns *columns, const Kind *kinds, int count, int lanes
) noexcept nogil:
    # `columns` starts zeroed, and the kinds' radixes multiply to WIDTH at most.
    cdef Hand[WIDTH] hands
    cdef int[WIDTH] chain, left
    cdef int width = 1, kind, i, after, copies, within
    hands[0] = Hand(0, 0, 0, 0, 0, 1)
    for kind in range(count):
        columns.step[kind] = width
        for i in range(width, width * radix(&kinds[kind])):
            hands[i] = with_card(hands[i - width], &kinds[kind])
        width *= radix(&kinds[kind])
    columns.kinds, columns.width, columns.stride = count, width, (width + 7) // 8 * 8
    for i in range(columns.stride):
        for within in range(<int>LANE_KINDS):
            columns.picks[within][i] = pick_of(0)
    for i in range(width, columns.stride):
        columns.held[i] = INFINITY  # padding is never open, and is no hand
    for kind in range(count):
        left[kind] = 0
    for i in range(width - 1, -1, -1):
        columns.held[i], columns.drawn[i] = hands[i].held, hands[i].drawn
        columns.busts[i], columns.points[i] = hands[i].busts, hands[i].points
        columns.added[i], columns.factor[i] = hands[i].added, hands[i].factor
        chain[i] = within = 0
        for kind in range(count):
            after = i + columns.step[kind]
            copies = kinds[kind].copies if kinds[kind].is_number else left[kind]
            columns.copies[kind][i] = copies * (left[kind] > 0)
            if left[kind] and after & -lanes == i & -lanes:
                columns.inner[within][i] = copies
                columns.picks[within][i] = pick_of(after & (lanes - 1))
                within += 1
                chain[i] = max(chain[i], 1 + chain[after], within)
            elif left[kind]:
                columns.outer[kind][i] = copies
                columns.leaving[i & -lanes] |= 1 << kind
        columns.rounds = max(columns.rounds, chain[i])
        for kind in range(count):  # the draws left count up as the column counts down
            left[kind] += 1
            if left[kind] < radix(&kinds[kind]):
                break
            left[kind] = 0


cdef inline Status build_rows(
    Lattice *lattice, const Kind *kinds, Hand start, Progress *progress
) noexcept nogil:
    # A hand is made by adding its cards in the order of their kinds, modifiers first.
    # Adding an earlier kind is the same as adding it to the parent, then the last card.
    cdef int count = lattice.kinds, kind, last
    cdef Py_ssize_t first = 0, end = 1, opened = 1, closed = lattice.open_rows, row, child
    cdef Edge *edges
    cdef Edge *inherited
    cdef Origin *origins = lattice.origins
    origins[0] = Origin(0, 0)
    lattice.hands[0] = start
    while first < end:
        for row in range(first, end):
            edges, last = lattice.edges + row * count, origins[row].kind
            inherited = lattice.edges + origins[row].row * <Py_ssize_t>count
            for kind in range(last, count):
                edges[kind].copies = kinds[kind].copies
                if row and kind == last:
                    edges[kind].copies = 0 if kinds[kind].is_number else inherited[kind].copies - 1
                if edges[kind].copies == 0:
                    continue
                if lattice.hands[row].held + kinds[kind].is_number < lattice.room:
                    child, opened = opened, opened + 1
                    origins[child] = Origin(<int32_t>row, kind)
                else:
                    child, closed = closed, closed + 1
                edges[kind].row = <int32_t>child
                lattice.hands[child] = with_card(lattice.hands[row], &kinds[kind])
            if cancelled(progress, LINK_COST * count):
                return CANCELLED
        for row in range(first, end):
            edges, last = lattice.edges + row * count, origins[row].kind
            inherited = lattice.edges + origins[row].row * <Py_ssize_t>count
            for kind in range(last):
                edges[kind].copies = inherited[kind].copies
                if edges[kind].copies:
                    child = inherited[kind].row
                    edges[kind].row = lattice.edges[child * count + last].row
            if cancelled(progress, LINK_COST * count):
                return CANCELLED
        first, end = end, opened
    return SOLVED
