# The types with which model.py is compiled. Those of most local variables are inferred.
cimport cython

from .primitives cimport (
    add_scaled, built_version, exp, floats, ints, sqrt, whole,
)

ctypedef Py_ssize_t Index

cdef double NEGLIGIBLE, RARE, SAFE_DRAWS


@cython.final
cdef class Cards:
    cdef list memory
    cdef readonly Index numbers, kinds, full
    cdef double bonus
    cdef double *points
    cdef double *times


@cython.final
cdef class Hand:
    cdef list memory
    cdef Index size, outcomes
    cdef double highest
    cdef Index *outcome
    cdef Index *first_move
    cdef Index *to
    cdef double *chance
    cdef double *bust
    cdef double *pace
    cdef double *full

    cdef double gain(self, Index outcome) noexcept
    cdef double after_draws(self, Index draws, double *reach) noexcept
    cdef void pass_on(self, Index state, double going, double *reach) noexcept
    cdef double draw_value(self, Index state, double *values, Index at, double if_bust) noexcept
    cdef void add_draw(self, Index state, double *values, double *to, Index width) noexcept


@cython.final
cdef class _Growth:
    cdef list memory
    cdef Hand hand
    cdef Cards cards
    cdef Index most, slots, room, moves, slot, gain
    cdef double factor, excess, duplicate, cards_drawn
    cdef bint is_bare, is_protected
    cdef Index *is_held
    cdef Index *last_move
    cdef double *piles
    cdef double *next
    cdef double *drawn
    cdef double *holding
    cdef double *counts
    cdef double *open
    cdef double *ended

    @cython.locals(later_left=double)
    cdef void link(self, pile, discards, double draws_left, bint is_protected)
    cdef void draw(self, double draws_left) noexcept
    cdef double add_pile(self, Index start, double chance, double taken) noexcept
    cdef double mean_new_discard(self) noexcept
    cdef void draw_card(self, Index kind, double points, double filling) noexcept
    cdef Index slot_after(self, double step, double chance) noexcept
    cdef void grow(self, Index to, double chance, Index numbers) noexcept
    cdef void add_move(self, Index to, double chance) noexcept


cpdef double strength(double total, double lead, double steepness, double cushion) noexcept
cpdef double bent(double share, double bend) noexcept


@cython.final
cdef class Player:
    cdef list memory
    cdef Hand hand
    cdef readonly double chance
    cdef double horizon, early_bust, short, mean, variance
    cdef double *start
    cdef double *totals
    cdef double *strengths
    cdef double *peaks
    cdef double *endings

    cdef double beaten_by(self, double total) noexcept
    cdef double at_most(self, double total) noexcept
    cdef double mean_of(self, double *values, Index at, Index stride, double if_bust) noexcept


@cython.final
cdef class Round:
    cdef list players
    cdef double frozen, pushed, bend

    @cython.locals(player=Player)
    cdef void play_for_points(self, double steepness, double cushion)

    @cython.locals(player=Player)
    cpdef void adapt(self)

    @cython.locals(player=Player)
    cdef void level_tops(self)

    cpdef tuple values(self, Player me, Index owed)
    cpdef tuple point_values(self, Player me)
    cpdef tuple duel(self, Player me, Player rival, bint i_start)
    cdef double choose(self, double draw, double stay) noexcept
    cdef double solve(self, Player me, double *utility, double *draws)
    cdef void plan(self, Player me, double *utility)
    cdef void find_peaks(self, Player me)
    cdef double *utility(self, Player me, list memory) except NULL
    cdef double *final_chances(self, Player me, Player rival, list memory) except NULL
    cdef double *alone(self, Hand hand, double *final, Index width, list memory) except NULL


@cython.final
cdef class Field:
    cdef list others
    cdef double short, mean, spread

    @cython.locals(player=Player)
    cdef void gather(self, list players, Player me, Player rival)

    @cython.locals(player=Player)
    cdef double beaten_by(self, double total)
    cdef double later(self, double mine, double rivals, double bend) noexcept
