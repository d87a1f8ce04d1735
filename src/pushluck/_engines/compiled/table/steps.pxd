# The vector steps of backward induction, from c/table_steps.h.
from libc.stdint cimport int64_t


cdef enum:  # as in that header, since Cython needs an array's size
    WIDTH = 64
    BATCH = 32


cdef extern from "c/table_steps.h" nogil:
    enum:
        OPTIMAL "PL_OPTIMAL"
        BY_SCORE "PL_STAY_AT"
        FORCED "PL_FORCED"
        LANE_KINDS "PL_LANE_KINDS"
        COLUMN_KINDS "PL_COLUMN_KINDS"
    ctypedef struct Source "pl_source":
        const double *row
        double copies
    ctypedef struct Hand "pl_hand":
        double held, drawn, busts, points, added, factor
    ctypedef struct Columns "pl_columns":
        int width, stride, kinds, rounds
        int *step
        int *leaving
        double **copies
        double **inner
        int64_t **picks
        double **outer
        double *held
        double *drawn
        double *busts
        double *points
        double *added
        double *factor
    ctypedef struct Odds "pl_odds":
        double *card
        double *end
        double *release
    ctypedef struct Stretch "pl_stretch":
        int rows, policy
        const Hand *hands
        const Odds *odds
        const double *sums
        const double *protected
        const double *released
        const double *next
        const double *forgiven
        const double *payoffs
        double *values
        double *draw_values
        double second_chances, spent, bust, stay_at
    ctypedef struct TableSteps "pl_table_steps":
        int lanes
        void (*score)(double *, const Hand *, const double *, const Columns *) noexcept nogil
        void (*mix)(double *, const Source *, int, int) noexcept nogil
        void (*settle)(const Stretch *, const Columns *) noexcept nogil
    const TableSteps *table_steps "pl_table"
    void use_table_steps "pl_use_table_steps"(int isa)
