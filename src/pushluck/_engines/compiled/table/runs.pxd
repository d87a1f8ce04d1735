# How a run of forced draws can end.
#
# There is no choice during a run, so its flip-threes and freezes only decide how many other cards
# are drawn, and whether the game goes on after them. That does not depend on which cards those
# are. So a run needs one phase for each of those cards, and the chances here.
from libc.string cimport memset

from ..position cimport Effects, PileCounts


cdef enum:
    FORCED_DRAWS = 3

cdef struct Run:
    int owed  # at its start
    bint has_freeze
    int flip_threes  # in the pile
    int freezes

cdef struct Fork:  # what comes before the next other card, given that the run got this far
    double ends  # the game, by a freeze
    double frees  # the player, to choose again
    double goes_on  # to that card, or to the end of the pile


cdef inline Run run_from(int flip_threes, Effects start, const PileCounts *pile) noexcept nogil:
    # The run that the last of that many flip-threes began, or with none, that at the start.
    if flip_threes:
        start = Effects(False, FORCED_DRAWS, False)
    return Run(
        start.forced, start.has_freeze,
        <int>pile.flip_threes - flip_threes, <int>pile.freezes,
    )


cdef inline int longest(Run run) noexcept nogil:
    # In other cards. Each flip-three is itself one of the forced draws.
    return run.owed + (FORCED_DRAWS - 1) * run.flip_threes


cdef inline double run_states(Run run) noexcept nogil:
    return (run.flip_threes + 1.0) * (min(run.freezes, longest(run)) + 1)


cdef inline void find_forks(
    Fork *forks, Py_ssize_t stride, int steps, Run run, double others, double *chances
) noexcept nogil:
    # For a run that starts with `others` other cards left. `chances` has room for its states:
    # the flip-threes and freezes that have come.
    cdef int width = min(run.freezes, longest(run)) + 1, step, flips, freezes, owed
    cdef double left, share, reached = 1
    cdef double *chance
    cdef Fork fork
    memset(chances, 0, <size_t>run_states(run) * sizeof(double))
    chances[0] = 1
    for step in range(steps):
        fork = Fork(0, 0, 0)
        for flips in range(run.flip_threes + 1):
            for freezes in range(width):
                chance = chances + flips * width + freezes
                if not chance[0]:
                    continue
                share, chance[0] = chance[0], 0
                owed = run.owed + (FORCED_DRAWS - 1) * flips - freezes - step
                left = others - step + (run.flip_threes - flips) + (run.freezes - freezes)
                if not owed and (freezes or run.has_freeze):
                    fork.ends += share
                elif not owed:
                    fork.frees += share
                elif not left:
                    fork.goes_on += share
                else:
                    share /= left
                    if flips < run.flip_threes:
                        chance[width] += share * (run.flip_threes - flips)
                    if freezes < run.freezes:
                        chance[1] += share * (run.freezes - freezes)
                    chance[0] = share * (others - step)
                    fork.goes_on += chance[0]
        if reached:
            forks[step * stride] = Fork(
                fork.ends / reached, fork.frees / reached, fork.goes_on / reached
            )
        reached = fork.goes_on
