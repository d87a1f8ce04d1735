# From a choice to the advice that a user gets.
from libc.math cimport NAN, isnan

from ..native cimport SOLVED, Status, Progress
from ..objective cimport FOR_UTILITY, STAY_AT, Choice, Objective, is_a_chance, worth_of
from ..plain.choose cimport Limits, Needs
from ..position cimport PileCounts, Position, can_draw, score_now
from ..table.cells cimport release_table
from .method cimport Solved, Wanted, finish_solving, start_solving


cdef struct Advice:
    bint draw
    double stop_value
    double draw_value  # NaN if no draw is allowed
    double bust_probability


cdef inline Advice advice_for(
    const Position *position, const PileCounts *pile, const Objective *objective, Choice choice
) noexcept nogil:
    cdef double stop = worth_of(objective, score_now(position)), value = choice.draw_value
    cdef bint is_short = objective.rule == STAY_AT and stop < objective.threshold
    if not can_draw(position, pile):
        return Advice(False, stop, NAN, 0)
    if not pile.active:
        return Advice(is_short or position.effects.forced > 0, stop, stop, 0)
    if not choice.draws:  # after a card that does nothing, the player stops
        value += (stop - value) * (<double>(pile.cards - pile.active) / pile.cards)
    # Rounding must not pass the best worth, or a chance could be more than certain.
    if is_a_chance(objective):
        value = min(value, 1)
    elif objective.rule == FOR_UTILITY:
        value = min(value, objective.utility.best)
    cdef double bust = 0 if position.effects.is_protected else <double>position.busts / pile.cards
    return Advice(choice.draws, stop, value, bust)


cdef inline Advice first_advice(const Solved *solved) noexcept nogil:
    return advice_for(&solved.position, &solved.pile, &solved.objective, solved.first)


cdef inline Status advise_on(
    Solved *solved, Wanted wanted, Limits limits, Progress *progress, Advice *advice
) noexcept nogil:
    # For a caller in C, who has set the position and the objective, and keeps nothing.
    cdef Needs needs
    cdef Status status = start_solving(solved, wanted, limits, progress, &needs)
    if status == SOLVED:
        status = finish_solving(solved, limits, progress)
    if status == SOLVED:
        advice[0] = first_advice(solved)
    release_table(solved.table)
    return status


cdef inline double best_value(Advice advice) noexcept nogil:
    return advice.draw_value if advice.draw_value > advice.stop_value else advice.stop_value


cdef inline tuple fields_of(Advice advice):
    draw_value = None if isnan(advice.draw_value) else advice.draw_value
    return advice.draw, advice.stop_value, draw_value, advice.bust_probability
