# The two passes over the table. Each phase has one plane: a cell for every open hand.

cdef enum:
    END = -1  # the game is over and the hand is scored
    BUST = -2
    MAX_SOURCES = 1024 + 3

cdef struct Phase:
    bint forced
    double drawn
    double forgiven
    int after_card
    int after_duplicate
    int actions
    int[3] action_copies
    int[3] after_action
    int slot  # of its plane among the working ones
    int kept  # of its plane among the draw values, or -1

cdef struct Game:
    Lattice lattice
    Columns columns
    Batch rules  # the fields that are the same for every batch
    double cards
    double tie
    double tie_floor
    double edge_cost
    int phase_count
    Phase *phases
    Py_ssize_t plane  # cells in a plane, with room to read past the last row
    double *bonuses  # a row of them for each number of cards that a row can hold
    double *payoffs  # a plane that also has the closed rows
    double *draw_values
    double first_draw_value


cdef inline double *plane_of(
    const Game *game, int phase, double *planes, double *ends
) noexcept nogil:
    return ends if phase == END else planes + game.phases[phase].slot * game.plane


cdef inline double row_cost(const Game *game, int lanes) noexcept nogil:
    cdef double kinds = game.lattice.kinds
    return (
        10 + game.edge_cost * kinds + game.columns.stride * (0.6 + (2.5 + 0.15 * kinds) / lanes)
    )


cdef inline void score_row(const Game *game, Py_ssize_t row, double *scores) noexcept nogil:
    cdef const Hand *hand = &game.lattice.hands[row]
    table_steps.score(scores, hand, game.bonuses + <int>hand.held * game.columns.stride, &game.columns)


cdef inline void mix_row(
    const Game *game, const Phase *phase, Py_ssize_t row, double *planes, double *sums
) noexcept nogil:
    cdef Source[MAX_SOURCES + 1] sources
    cdef const Edge *edges = game.lattice.edges + row * game.lattice.kinds
    cdef const double *after = plane_of(game, phase.after_card, planes, game.payoffs)
    cdef const double *ends = game.payoffs
    cdef Py_ssize_t stride = game.columns.stride, open_rows = game.lattice.open_rows, child
    cdef int count = 0, i
    for i in range(game.lattice.kinds):
        child = edges[i].row
        sources[count].row = (after if child < open_rows else ends) + child * stride
        sources[count].copies = edges[i].copies
        count += edges[i].copies > 0
    for i in range(phase.actions):
        after = plane_of(game, phase.after_action[i], planes, game.payoffs)
        sources[count] = Source(after + row * stride, phase.action_copies[i])
        count += 1
    table_steps.mix(sums, sources, count, <int>stride)


cdef Status solve_backward(Game *game, double *planes, Watch *watch) noexcept nogil:
    # value = the better of stopping and the mean over the next card, from the last hands back.
    cdef double[BATCH * WIDTH] sums
    cdef double[WIDTH] first_row
    cdef Batch batch = game.rules
    cdef const Hand *hands = game.lattice.hands
    cdef const Phase *phase
    cdef Py_ssize_t stride = game.columns.stride, done, start, end, row, offset
    cdef double cost = row_cost(game, table_steps.lanes)
    cdef int index
    batch.sums = sums
    for index in range(game.phase_count - 1, -1, -1):
        phase = &game.phases[index]
        batch.policy = FORCED if phase.forced else game.rules.policy
        batch.cards, batch.spent = game.cards - phase.drawn, phase.forgiven
        done = 0
        while done < game.lattice.open_rows:
            # Forced rows are independent, and ascending order suits the prefetcher.
            start = done if phase.forced else game.lattice.open_rows - done - 1
            end = start + 1
            while end - start < min(BATCH, game.lattice.open_rows - done):
                row = end if phase.forced else start - 1
                if hands[row].drawn != hands[start].drawn or hands[row].held != hands[start].held:
                    break
                start, end = min(start, row), max(end, row + 1)
            for row in range(start, end):
                mix_row(game, phase, row, planes, &sums[(row - start) * stride])
            offset = start * stride
            batch.rows, batch.hands = <int>(end - start), hands + start
            batch.payoffs = game.payoffs + offset
            batch.values = plane_of(game, index, planes, NULL) + offset
            batch.next = plane_of(game, phase.after_card, planes, game.payoffs) + offset
            batch.forgiven = batch.draw_values = NULL
            if phase.after_duplicate != BUST:
                batch.forgiven = plane_of(game, phase.after_duplicate, planes, game.payoffs)
                batch.forgiven += offset
            if phase.kept >= 0:
                batch.draw_values = game.draw_values + phase.kept * game.plane + offset
            elif start == 0:
                batch.draw_values = first_row
            table_steps.settle(&batch, &game.columns)
            if cancelled(watch, cost * (end - start)):
                return CANCELLED
            done += end - start
    game.first_draw_value = batch.draw_values[0]
    return SOLVED


cdef inline bint draws(const Game *game, const Phase *phase, Py_ssize_t cell) noexcept nogil:
    # Ties stop. `TableSolver.draws` makes the same choice, rounding included.
    cdef double stop = game.payoffs[cell]
    if phase.forced:
        return True
    if game.rules.policy == STAY_AT:
        return stop < game.rules.stay_at
    return (
        game.draw_values[phase.kept * game.plane + cell]
        > stop + (fabs(stop) * game.tie + game.tie_floor)
    )


cdef double spread_row(
    const Game *game, int index, Py_ssize_t row, double *planes, double *ends
) noexcept nogil:
    # Moves the chance of each cell of a row on to what follows it; returns the chance of a bust.
    cdef const Phase *phase = &game.phases[index]
    cdef const Columns *columns = &game.columns
    cdef const Hand *hand = &game.lattice.hands[row]
    cdef const Edge *edges = game.lattice.edges + row * game.lattice.kinds
    cdef Py_ssize_t stride = columns.stride, offset = row * stride, i, child
    cdef double *chances = plane_of(game, index, planes, NULL) + offset
    cdef double *after = plane_of(game, phase.after_card, planes, ends)
    cdef double *target
    cdef double[WIDTH] shares  # the chance of each single card coming next
    cdef double left, busts, chance, bust = 0
    cdef bint moving = False
    cdef int kind
    for i in range(stride):
        chance, chances[i], shares[i] = chances[i], 0, 0
        if chance == 0:
            continue
        left = game.cards - phase.drawn - hand.drawn - columns.drawn[i]
        if (
            left <= 0
            or hand.held + columns.held[i] >= game.lattice.room
            or not draws(game, phase, offset + i)
        ):
            ends[offset + i] += chance
            continue
        moving, shares[i] = True, chance / left
        for kind in range(columns.kinds):
            after[offset + i + columns.step[kind]] += shares[i] * columns.copies[kind][i]
        busts = shares[i] * (hand.busts + columns.busts[i] - phase.forgiven)
        if phase.after_duplicate == BUST:
            bust += busts
        else:
            plane_of(game, phase.after_duplicate, planes, ends)[offset + i] += busts
    if not moving:
        return 0
    for kind in range(game.lattice.kinds):
        if edges[kind].copies:
            child = edges[kind].row
            target = (after if child < game.lattice.open_rows else ends) + child * stride
            for i in range(stride):
                target[i] += shares[i] * edges[kind].copies
    for kind in range(phase.actions):
        target = plane_of(game, phase.after_action[kind], planes, ends) + offset
        for i in range(stride):
            target[i] += shares[i] * phase.action_copies[kind]
    return bust


cdef Status play_forward(
    const Game *game, double *planes, double *ends, double *bust, Watch *watch
) noexcept nogil:
    # A plane is emptied as it is read, so the phases share slots as they did going back.
    cdef double cost = row_cost(game, 1), busts
    cdef Py_ssize_t row
    cdef int index
    expect_work(watch, cost * game.phase_count * game.lattice.open_rows)
    plane_of(game, 0, planes, NULL)[0] = 1
    for index in range(game.phase_count):
        busts = 0
        for row in range(game.lattice.open_rows):
            busts += spread_row(game, index, row, planes, ends)
            if cancelled(watch, cost):
                return CANCELLED
        bust[0] += busts
    return SOLVED
