# How games end: a pass forward through a table's choices.
from libc.math cimport INFINITY
from libc.stdint cimport int64_t
from libc.string cimport memset

from .choices cimport draws_at, kept_at
from .induction cimport are_alike
from .lattice cimport Edge
from ..native cimport (
    CANCELLED, SOLVED, Status, Progress, allocated, cancelled, expect_work, pl_release,
    raise_failure,
)
from .phases cimport BUST, CHOOSING, DUPLICATE, NEW_CARD, NEW_SECOND_CHANCE, RELEASE, Phase
from .cells cimport Table, find_odds, plane_of, room_left, score_row
from .payoffs cimport RECENT, recent_slot
from .plan cimport row_cost
from .steps cimport WIDTH, Columns, Hand, Odds


cdef struct Play:
    double stop_at  # from this score up, a player who is free to stop does so
    double *planes  # the chance of being on each hand in each phase
    double *ends  # the chance of ending on each hand
    const double *risks  # the draw values of `solve_risks`, or NULL where no draw forces another
    double *busts  # the chance that each hand is the last to choose before a bust, or NULL
    double bust


cdef inline double spread_row(
    const Table *table, int index, Py_ssize_t row, const Odds *odds, const Play *play
) noexcept nogil:
    # Moves the chance of each cell of a row on to what follows it; returns the chance of a bust.
    cdef const Phase *phase = &table.plan.phases.all[index]
    cdef const Columns *columns = &table.plan.columns
    cdef const Hand *hand = &table.lattice.hands[row]
    cdef const Edge *edges = table.lattice.edges + row * table.lattice.kinds
    cdef Py_ssize_t stride = columns.stride, offset = row * stride, child
    cdef double *planes = play.planes
    cdef double *ends = play.ends
    cdef double *chances = plane_of(table, index, planes, NULL) + offset
    cdef double *after = plane_of(table, phase.after[NEW_CARD], planes, ends)
    cdef double *target
    cdef double[WIDTH] shares  # the chance of each single card coming next
    cdef double[WIDTH] scores
    cdef bint is_free = phase.actions.step == CHOOSING
    cdef bint may_stop = is_free and play.stop_at < INFINITY
    cdef double busts, chance, bust = 0
    cdef bint moving = False
    cdef int kind, move, i
    if may_stop:
        score_row(table, row, scores)
    for i in range(stride):
        chance, chances[i], shares[i] = chances[i], 0, 0
        if chance == 0:
            continue
        if not draws_at(table, index, offset + i) or may_stop and scores[i] >= play.stop_at:
            ends[offset + i] += chance
            continue
        if is_free and play.risks != NULL:
            play.busts[offset + i] += chance * play.risks[kept_at(table, index, offset + i)]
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
            if is_free and play.busts != NULL and play.risks == NULL:
                play.busts[offset + i] += busts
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


cdef inline Status play_forward(const Table *table, Play *play, Progress *progress) noexcept nogil:
    # A plane is emptied as it is read, so the phases share slots as they did going back.
    cdef double cost = row_cost(&table.plan, 1), busts
    cdef Py_ssize_t row
    cdef Odds odds
    cdef int index
    expect_work(progress, table.plan.nanoseconds)
    plane_of(table, 0, play.planes, NULL)[0] = 1
    for index in range(table.plan.phases.count):
        busts = 0
        for row in range(table.lattice.open_rows):
            if not row or not are_alike(table.lattice.hands + row - 1, table.lattice.hands + row):
                find_odds(&odds, table, &table.plan.phases.all[index], row)
            busts += spread_row(table, index, row, &odds, play)
            if cancelled(progress, cost):
                return CANCELLED
        play.bust += busts
    return SOLVED


cdef struct ScoreSum:
    double score
    double chance


cdef inline int move_sum(ScoreSum *recent, dict sums) except -1:
    if recent.chance:
        score = <object><int64_t>recent.score
        sums[score], recent.chance = sums.get(score, 0.0) + recent.chance, 0
    return 0


cdef inline tuple by_score(const Table *table, const double *chances, report):
    # The chances of the hands, summed for each score, and for the full hands.
    cdef Py_ssize_t stride = table.plan.columns.stride, row
    cdef double[WIDTH] scores
    cdef ScoreSum[RECENT] recent
    cdef ScoreSum *slot
    cdef double full = 0, chance
    cdef dict sums = {}
    cdef int i
    memset(recent, 0, sizeof(recent))
    for row in range(table.lattice.rows):
        if row % 256 == 255:
            report(1.0)
        score_row(table, row, scores)
        for i in range(stride):
            chance = chances[row * stride + i]
            if chance > 0:
                slot = &recent[recent_slot(scores[i])]
                if slot.score != scores[i]:
                    move_sum(slot, sums)
                slot[0] = ScoreSum(scores[i], slot.chance + chance)
                full += chance * (room_left(table, row, i) == 0)
    for i in range(RECENT):
        move_sum(&recent[i], sums)
    return sums, full


cdef inline tuple table_endings(
    const Table *table, double stop_at, bint with_busts, const double *risks, Progress *progress,
    report,
):
    # The fields of `Endings`.
    cdef Py_ssize_t working = table.plan.phases.slots * table.plane
    cdef Py_ssize_t hands = table.lattice.rows * table.plan.columns.stride + WIDTH
    cdef double *memory = <double *>allocated(working + (1 + with_busts) * hands, 8)
    cdef Play play = Play(stop_at, memory, memory + working, risks, NULL, 0)
    cdef Status status
    if with_busts:
        play.busts = play.ends + hands
    try:
        with nogil:
            status = play_forward(table, &play, progress)
        raise_failure(status)
        stops, full = by_score(table, play.ends, report)
        busts = by_score(table, play.busts, report)[0] if with_busts else {}
        return stops, play.bust, full, busts
    finally:
        pl_release(memory)
