# Every hand that can be held, as rows and columns, and the card that leads from one to another.
# A few kinds of card vary along a row, as digits of the column; the rest pick the row.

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


cdef double count_subsets(int items, int most) noexcept nogil:
    cdef double total = 0, ways = 1
    cdef int size
    for size in range(min(items, most) + 1):
        total += ways
        ways = ways * (items - size) / (size + 1)
    return total


cdef void build_columns(Columns *columns, const Kind *kinds, int count, int lanes) noexcept nogil:
    cdef Hand[WIDTH] hands
    cdef int[WIDTH] chain
    cdef int width = 1, kind, i, digit, after
    memset(columns, 0, sizeof(Columns))
    hands[0] = Hand(0, 0, 0, 0, 0, 1)
    for kind in range(count):
        columns.step[kind] = width
        columns.near_kinds += width < lanes
        for i in range(width, width * radix(&kinds[kind])):
            hands[i] = with_card(hands[i - width], &kinds[kind])
        width *= radix(&kinds[kind])
    columns.kinds, columns.stride = count, (width + 7) // 8 * 8
    for i in range(width, columns.stride):
        columns.held[i] = INFINITY  # padding is never open, and is no hand
    for i in range(width - 1, -1, -1):
        columns.held[i], columns.drawn[i] = hands[i].held, hands[i].drawn
        columns.busts[i], columns.points[i] = hands[i].busts, hands[i].points
        columns.added[i], columns.factor[i] = hands[i].added, hands[i].factor
        chain[i] = 0
        for kind in range(count):
            digit = i // columns.step[kind] % radix(&kinds[kind])
            if digit + 1 == radix(&kinds[kind]):
                continue
            columns.copies[kind][i] = kinds[kind].copies - digit
            columns.offered[i // 8] |= 1 << kind
            after = i + columns.step[kind]
            if kind < columns.near_kinds:
                chain[i] = max(chain[i], 1 + (chain[after] if after // lanes == i // lanes else 0))
        columns.rounds = max(columns.rounds, chain[i])


cdef Status build_rows(
    Lattice *lattice, const Kind *kinds, Hand start, Watch *watch
) noexcept nogil:
    # A hand is made by adding its cards in the order of their kinds, modifiers first.
    # Adding an earlier kind is the same as adding it to the parent, then the last card.
    cdef int count = lattice.kinds, kind, last
    cdef Py_ssize_t first = 0, end = 1, opened = 1, closed = lattice.open_rows, row, child
    cdef Edge *edges
    cdef Edge *inherited
    cdef Origin *origins = <Origin *>pl_allocate(lattice.open_rows, sizeof(Origin))
    if origins == NULL:
        return NO_MEMORY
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
            if cancelled(watch, EDGE_COST * count):
                pl_release(origins)
                return CANCELLED
        for row in range(first, end):
            edges, last = lattice.edges + row * count, origins[row].kind
            inherited = lattice.edges + origins[row].row * <Py_ssize_t>count
            for kind in range(last):
                edges[kind].copies = inherited[kind].copies
                if edges[kind].copies:
                    child = inherited[kind].row
                    edges[kind].row = lattice.edges[child * count + last].row
            if cancelled(watch, EDGE_COST * count):
                pl_release(origins)
                return CANCELLED
        first, end = end, opened
    pl_release(origins)
    return SOLVED
