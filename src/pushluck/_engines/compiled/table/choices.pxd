# Reads a choice from a solved table.
from libc.stdint cimport int64_t

from ..objective cimport FOR_TARGET, STAY_AT, Choice
from ..position cimport (
    FLIP_THREE, FREEZE, MULTIPLIER, NUMBER, SECOND_CHANCE, Card, Position, is_inert,
)
from ..ties cimport beats, is_tie
from .cells cimport Table, cell_after
from .phases cimport CHOOSING, Actions, actions_for, find_phase


cdef inline Py_ssize_t kept_at(const Table *table, int phase, Py_ssize_t cell) noexcept nogil:
    return table.plan.phases.all[phase].kept * table.plane + cell


cdef inline double draw_payoff(const Table *table, int phase, Py_ssize_t cell) noexcept nogil:
    return table.draw_values[kept_at(table, phase, cell)] if phase or cell else table.first_draw


cdef inline bint draws_at(const Table *table, int phase, Py_ssize_t cell) noexcept nogil:
    if table.plan.phases.all[phase].actions.step != CHOOSING:
        return True
    cdef double stop = table.payoffs[cell] if cell else table.first_stop
    if table.objective.rule == STAY_AT:
        return stop < table.objective.threshold
    cdef double draw = draw_payoff(table, phase, cell)
    if table.objective.rule != FOR_TARGET or not is_tie(draw, stop):
        return beats(draw, stop, 0)
    return table.tie_draws[kept_at(table, phase, cell)] if phase or cell else table.first_tie_draws


cdef inline Choice choice_at(const Table *table, int phase, Py_ssize_t cell) noexcept nogil:
    cdef double draw_value = draw_payoff(table, phase, cell) + table.objective.utility.offset
    return Choice(draws_at(table, phase, cell), draw_value)


cdef inline bint look_up(
    const Table *table, const Position *start, const Position *later, const int64_t *hand,
    Choice *choice,
) noexcept nogil:
    # The choice in a position that can draw, where `hand` counts each card held. False if this
    # player could not have come there alone.
    cdef Actions actions = actions_for(0, <int>(start.busts - later.busts), 0, later.effects)
    cdef const Card *card
    cdef Py_ssize_t cell = 0
    cdef int64_t _
    cdef int i, gone
    for i in range(start.count):
        card = &start.cards[i]
        gone = card.copies - later.cards[i].copies
        if not gone or is_inert(start.rules, card):
            continue
        if card.role == SECOND_CHANCE:
            actions.second_chances += gone
        elif card.role == FLIP_THREE:
            actions.flip_threes += gone
        elif card.role == NUMBER and hand[i]:
            actions.forgiven += card.copies - 1
        elif card.role == FREEZE or gone != hand[i]:
            return False
        for _ in range(hand[i] if card.role <= MULTIPLIER else 0):
            cell = cell_after(table, cell, i)
    cdef int phase = find_phase(&table.plan.phases, &actions)
    if phase < 0 or (phase or cell) and table.plan.phases.all[phase].kept < 0:
        return False
    choice[0] = choice_at(table, phase, cell)
    return True
