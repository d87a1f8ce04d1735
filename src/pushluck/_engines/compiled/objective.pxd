# What the player is after; `_engines/objective.py` has the same in Python.


cdef enum Rule:
    FOR_AVERAGE
    STAY_AT  # draw while the score is below the threshold
    FOR_TARGET  # the best chance of the threshold or more; ties are played for the average
    FOR_CHANCE  # the same chance, but ties stop
    FOR_UTILITY

cdef struct Worths:  # a utility, for every score that can happen
    Py_ssize_t count
    double *scores  # ascending
    double *worths
    double *payoffs  # the worths less `offset`, which they share
    double offset
    double best  # of the worths
    double stakes  # the most that gains and losses among the payoffs can cancel

cdef struct Objective:
    Rule rule
    double threshold
    Worths utility

cdef struct Choice:  # for the next card that does something
    bint draws
    double draw_value


cdef inline Objective objective_of(Rule rule, double threshold) noexcept nogil:
    return Objective(rule, threshold, Worths(0, NULL, NULL, NULL, 0, 0, 0))


cdef inline bint is_a_chance(const Objective *objective) noexcept nogil:
    return objective.rule == FOR_TARGET or objective.rule == FOR_CHANCE


cdef inline Py_ssize_t place_of(const Worths *utility, double score) noexcept nogil:
    cdef Py_ssize_t low = 0, high = utility.count - 1, middle
    while low < high:
        middle = (low + high) // 2
        if utility.scores[middle] < score:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline double worth_of(const Objective *objective, double score) noexcept nogil:
    if objective.rule == FOR_UTILITY:
        return objective.utility.worths[place_of(&objective.utility, score)]
    return score >= objective.threshold if is_a_chance(objective) else score
