# Plays one turn for several pairs of totals at once, given what each of its scores is worth.

from libc.stdint cimport int32_t
from libc.string cimport memset

from ..native cimport Progress, cancelled


cdef extern from "c/race_steps.h" nogil:
    ctypedef struct Turn "pl_turn":
        int first_slot
        const int32_t *others
        const int32_t *first_edge
        const int32_t *targets
        const int32_t *sure
        const double *chances
        int need
    ctypedef struct Steps "pl_race_steps":
        void (*value)(const Turn *, double *, int, int, int) noexcept nogil
        void (*follow)(const Turn *, const double *, double *, int, int) noexcept nogil
    const Steps *choose_steps "pl_choose_race_steps"(int isa)


cdef enum:
    LANES = 16  # as in that header, since Cython needs an array's size

cdef struct Seat:  # a Turn of race_tables.py, with room to play it
    Turn turn
    int score_count, step_count, loop_count, root_count
    const int32_t *scores
    const int32_t *loops
    const int32_t *roots
    double *values  # of each slot, in each lane
    double *arrived  # the same for the chance of coming there
    const Steps *steps
    Progress *progress


cdef inline size_t root_of(const Seat *seat, int need) noexcept nogil:
    return <size_t>seat.roots[max(0, min(need, seat.root_count - 1))] * LANES


cdef inline double *step_in(const Seat *seat, double *numbers, int step) noexcept nogil:
    return numbers + <size_t>(seat.turn.first_slot + step) * LANES


cdef inline int run_start(const Seat *seat, int run) noexcept nogil:
    # Runs with no loop and loops take turns.
    if run > seat.loop_count:
        return seat.step_count
    return seat.loops[run - 1] if run else 0


cdef inline bint is_cancelled(const Seat *seat, int start, int end) noexcept nogil:
    cdef const int32_t *first_edge = seat.turn.first_edge
    return cancelled(seat.progress, 20 + 3.0 * (first_edge[end] - first_edge[start]))


cdef inline double lane_sum(const double *numbers, int slots, int lane) noexcept nogil:
    cdef double total = 0
    cdef size_t slot
    for slot in range(<size_t>slots):
        total += numbers[slot * LANES + lane]
    return total


cdef inline bint value_loop(Seat *seat, int start, int end, int count) noexcept nogil:
    # A loop starts from 0 and rises, so staying in it is no gain.
    cdef double[<int>LANES] before
    cdef double *values = step_in(seat, seat.values, start)
    cdef double after
    cdef bint has_risen = True
    cdef int lane
    memset(values, 0, <size_t>(end - start) * LANES * sizeof(double))
    memset(before, 0, sizeof(before))
    while has_risen:
        seat.steps.value(&seat.turn, seat.values, start, end, count)
        has_risen = False
        for lane in range(count):
            after = lane_sum(values, end - start, lane)
            has_risen |= after > before[lane]
            before[lane] = after
        if is_cancelled(seat, start, end):
            return False
    return True


cdef inline bint value_turn(Seat *seat, int count) noexcept nogil:
    # The worth of every step, from those of the scores. False if it is cancelled.
    cdef int run, start, end
    for run in range(seat.loop_count + 1):
        start, end = run_start(seat, run), run_start(seat, run + 1)
        if run % 2 == 0:
            seat.steps.value(&seat.turn, seat.values, start, end, count)
        elif not value_loop(seat, start, end, count):
            return False
    return not is_cancelled(seat, 0, seat.step_count)


cdef inline bint follow_turn(Seat *seat, int count) noexcept nogil:
    # Passes what has `arrived` on to the scores, by the choices of `value_turn`.
    cdef int run, start, end, lane
    cdef bint is_left
    for run in range(seat.loop_count, -1, -1):
        start, end, is_left = run_start(seat, run), run_start(seat, run + 1), True
        while is_left:
            seat.steps.follow(&seat.turn, seat.values, seat.arrived, start, end)
            is_left = False
            for lane in range(count if run % 2 else 0):
                is_left |= lane_sum(step_in(seat, seat.arrived, start), end - start, lane) > 1e-16
            if is_cancelled(seat, start, end):
                return False
    return True


cdef inline void advance_totals(
    const Seat *seat, const double *chances, int count, int goal, double *after
) noexcept nogil:
    cdef int total, step, edge
    cdef const Turn *turn = &seat.turn
    for total in range(count):
        if chances[total]:
            step = <int>(root_of(seat, goal - total) // LANES) - turn.first_slot
            for edge in range(turn.first_edge[step], turn.first_edge[step + 1]):
                after[max(total + seat.scores[turn.targets[edge] - 1], 0)] += (
                    chances[total] * turn.chances[edge]
                )
