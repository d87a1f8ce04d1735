# Fills in the tables of a race of two. The pairs of totals with one sum do not depend on each
# other, so each takes a lane; see the twin.

from libc.math cimport fabs
from libc.stdint cimport INT32_MAX
from libc.string cimport memset

from .player cimport LANES, Seat, follow_turn, root_of, step_in, value_turn
from .root cimport Root, is_settled_by


cdef struct Table:  # as in race_tables.py
    int goal, tie_count
    bint finishes_round, counts_rounds
    double *cells[2]
    size_t[2] widths
    const double *ties
    const double *replies

cdef struct Race:
    Seat *seats[2]
    Table wins
    double *slopes  # by the total of seat 0, from the last diagonal
    double tolerance, nudge

cdef struct Pairs:
    int count
    int[2][<int>LANES] totals  # of each seat


cdef inline double after(const Table *table, int seat, int own, int other) noexcept nogil:
    cdef double found
    if seat == 0 and other >= table.goal:
        found = table.replies[own]
    elif (seat == 0 and table.finishes_round) or max(own, other) < table.goal:
        found = table.cells[1 - seat][other * table.widths[1 - seat] + own]
    elif own == other:
        found = table.ties[min(own - table.goal, table.tie_count - 1)]
    else:
        return own > other and not table.counts_rounds
    return found if table.counts_rounds else 1 - found


cdef inline double *cell(const Table *table, int seat, const Pairs *pairs, int lane) noexcept nogil:
    cdef size_t row = pairs.totals[seat][lane] * table.widths[seat]
    return table.cells[seat] + row + pairs.totals[1 - seat][lane]


cdef inline void load(Race *race, int seat, const Pairs *pairs, int highest) noexcept nogil:
    # Gives each score up to the highest its worth, in each lane.
    cdef const Seat *player = race.seats[seat]
    cdef Table wins = race.wins
    cdef double *payoffs
    cdef int lane, i, own, other, count = 0
    while count < player.score_count and player.scores[count] <= highest:
        count += 1
    for lane in range(pairs.count):
        own, other = pairs.totals[seat][lane], pairs.totals[1 - seat][lane]
        payoffs = player.values + <int>LANES + lane
        for i in range(count):
            payoffs[<size_t>i * LANES] = after(&wins, seat, max(own + player.scores[i], 0), other)


cdef inline void prepare(Race *race, int seat, const Pairs *pairs, double win) noexcept nogil:
    # Steps that are sure to win in every lane are given that worth, and are left out.
    cdef Seat *player = race.seats[seat]
    cdef int lane, step, need = 0
    load(race, seat, pairs, player.scores[player.score_count - 1])
    for lane in range(pairs.count):
        need = max(need, race.wins.goal - pairs.totals[seat][lane])
    player.turn.need = INT32_MAX if race.wins.finishes_round else need
    for step in range(player.step_count):
        if player.turn.sure[step] >= player.turn.need:
            for lane in range(LANES):
                step_in(player, player.values, step)[lane] = win


cdef inline bint find_chances(
    Race *race, int seat, const Pairs *pairs, double *chances
) noexcept nogil:
    cdef Seat *player = race.seats[seat]
    cdef int lane
    if not value_turn(player, pairs.count):
        return False
    for lane in range(pairs.count):
        chances[lane] = player.values[
            root_of(player, race.wins.goal - pairs.totals[seat][lane]) + lane
        ]
    return True


cdef inline bint find_rounds(
    Race *race, const Table *table, int seat, const Pairs *pairs, double *rounds, double *stays
) noexcept nogil:
    # The rounds yet to begin, and the chance that the turn leaves the total as it is.
    cdef Seat *player = race.seats[seat]
    cdef int lane, i, own, most, top = player.scores[player.score_count - 1]
    cdef double chance, gain
    prepare(race, seat, pairs, 2 + race.nudge - 1e-15)  # just under the winning score that it takes
    memset(player.arrived, 0, <size_t>player.turn.first_slot * LANES * sizeof(double))
    for lane in range(pairs.count):
        own = pairs.totals[seat][lane]
        most = max(top if table.finishes_round else min(top, table.goal - own), 1)
        for i in range(player.score_count):
            gain = max(0, min(player.scores[i], most)) / <double>most
            player.values[<size_t>(i + 1) * LANES + lane] += (
                1 + race.nudge * gain * (1.003 - 0.003 * gain)
            )
        player.arrived[root_of(player, table.goal - own) + lane] = 1
    if not (value_turn(player, pairs.count) and follow_turn(player, pairs.count)):
        return False
    for lane in range(pairs.count):
        own, rounds[lane], stays[lane] = pairs.totals[seat][lane], seat == 0, 0
        for i in range(player.score_count):
            chance = player.arrived[<size_t>(i + 1) * LANES + lane]
            if chance:
                most = max(own + player.scores[i], 0)
                rounds[lane] += chance * after(table, seat, most, pairs.totals[1 - seat][lane])
                stays[lane] += chance * (most == own)
    return True


cdef inline bint settle_rounds(Race *race, const Table *table, const Pairs *pairs) noexcept nogil:
    # The choices are made, so the two cells of a pair are linear in each other.
    cdef double[2][<int>LANES] rounds, stays
    cdef double first
    cdef int lane, seat
    for seat in range(2):
        for lane in range(pairs.count):
            cell(table, 1 - seat, pairs, lane)[0] = 0
        if not find_rounds(race, table, seat, pairs, rounds[seat], stays[seat]):
            return False
    for lane in range(pairs.count):
        first = rounds[0][lane] + stays[0][lane] * rounds[1][lane]
        first /= max(1 - stays[0][lane] * stays[1][lane], 1e-18)
        cell(table, 0, pairs, lane)[0] = first
        cell(table, 1, pairs, lane)[0] = rounds[1][lane] + stays[1][lane] * first
    return True


cdef inline bint settle_chances(Race *race, const Pairs *pairs, bint is_first) noexcept nogil:
    cdef const Table *wins = &race.wins
    cdef Root[<int>LANES] roots
    cdef double[<int>LANES] found
    cdef double *here
    cdef double guess
    cdef int lane, seat, a, goal = wins.goal, unsettled = (1 << pairs.count) - 1
    for lane in range(pairs.count):
        a, here = pairs.totals[0][lane], cell(wins, 0, pairs, lane)
        guess = here[0]
        if is_first and max(a, pairs.totals[1][lane]) + 1 < goal:
            guess = here[goal] + here[1] - here[goal + 1]
        guess = max(0, min(guess, 1))
        roots[lane] = Root(guess, race.slopes[a], 0, 1, guess, 0, 0)
    for seat in range(2):
        prepare(race, seat, pairs, 1)
    while unsettled:
        for lane in range(pairs.count):
            cell(wins, 0, pairs, lane)[0] = roots[lane].x
        for seat in range(1, -1, -1):
            load(race, seat, pairs, 0)
            if not find_chances(race, seat, pairs, found):
                return False
            for lane in range(pairs.count):
                cell(wins, seat, pairs, lane)[0] = found[lane]
        for lane in range(pairs.count):
            if unsettled >> lane & 1 and is_settled_by(&roots[lane], found[lane], race.tolerance):
                unsettled ^= 1 << lane
    for lane in range(pairs.count):
        a = pairs.totals[0][lane]
        race.slopes[a] = race.slopes[max(a - 1, 0)] = roots[lane].slope
    return True


cdef inline double settle_diagonal(
    Race *race, const Table *table, int diagonal, bint is_first
) noexcept nogil:
    # The greatest change, or -1 if it is cancelled.
    cdef int a = max(0, diagonal - table.goal + 1), end = min(diagonal + 1, table.goal), lane
    cdef double[<int>LANES] before
    cdef double change = 0, now
    cdef Pairs pairs
    if table.cells[0] == table.cells[1]:
        a = (diagonal + 1) // 2
    while a < end:
        pairs.count = min(end - a, <int>LANES)
        for lane in range(pairs.count):
            pairs.totals[0][lane], pairs.totals[1][lane] = a + lane, diagonal - a - lane
            before[lane] = cell(table, 0, &pairs, lane)[0]
        if table.counts_rounds:
            if not settle_rounds(race, table, &pairs):
                return -1
        elif not settle_chances(race, &pairs, is_first):
            return -1
        for lane in range(pairs.count):
            now = cell(table, 0, &pairs, lane)[0]
            change = max(change, fabs(now - before[lane]) / max(now, 1))
        a += pairs.count
    return change
