# The types with which endgame.py is compiled. Those of most local variables are inferred.
cimport cython

from .primitives cimport add_scaled, built_version, floats, ints

ctypedef Py_ssize_t Index

cdef Index ROWS_AT_A_TIME


@cython.final
cdef class Row:
    cdef double *values


@cython.final
cdef class Chase:
    cdef list memory, digits
    cdef dict rows, chances
    cdef object chance_at, reshuffled, count_rows
    cdef object one_duplicate, one_second_chance, one_modifier, first_modifier
    cdef Index numbers, kinds, lanes, duplicates, second_chances
    cdef double bonus, winning, if_bust
    cdef bint scores_only_rise
    cdef double *points
    cdef double *times
    cdef double *sums
    cdef Index *copies
    cdef Index *may_stay
    cdef Index *after_card
    cdef Index *freezes
    cdef Index *after_freeze
    cdef Index *threes
    cdef Index *after_three

    @cython.locals(chance=object)
    cdef double chance(self, double score) except -1

    @cython.locals(row=Row, is_sure=bint)
    cdef Row row(
        self, drawn, double points, double factor, double added, Index room, bint is_protected
    )

    @cython.locals(reshuffled=object)
    cdef void fill(
        self, double *values, drawn,
        double points, double factor, double added, Index room, bint is_protected,
    )
