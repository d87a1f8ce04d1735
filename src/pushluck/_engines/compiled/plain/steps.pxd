# The C of the forward sum: its vector steps, and what they cost.
from libc.stdint cimport int32_t, int64_t, uint64_t


cdef extern from "c/forward_steps.h" nogil:
    enum:
        TAIL "PL_TAIL"
        SIZE_BITS "PL_SIZE_BITS"
        COUNT_BITS "PL_COUNT_BITS"
        MOST_HELD "PL_MOST_HELD"
        HELD_BITS "PL_HELD_BITS"
    ctypedef struct LiveHands "pl_live_hands":
        int64_t *risk
        int64_t *gain
        double *weight
        int64_t *held
        int room
        int64_t stay_at
        int64_t most_busts
    ctypedef struct WalkTail "pl_walk_tail":
        double *value
        double *spare
        double *loss
        double *weight
        const double *chance
    ctypedef struct WalkStops "pl_walk_stops":
        const int32_t *value
        const int32_t *copies
        int size
        int extras
        const double *chance
        int64_t first
        int64_t unit
        double *stops
    ctypedef struct ForwardSteps "pl_forward_steps":
        int lanes
        int (*grow)(const LiveHands *, int, int, int64_t, int64_t, int, uint64_t) noexcept nogil
        double (*sum_gains)(const LiveHands *, int, int, const WalkTail *) noexcept nogil
        void (*add_stops)(const LiveHands *, int, int, const WalkStops *) noexcept nogil
        void (*add_scaled)(double *, const double *, double, Py_ssize_t) noexcept nogil
        double (*narrow_walk)(
            const int32_t *, const int32_t *, int, int, int64_t, int64_t, double *
        ) noexcept nogil
    const ForwardSteps *forward_steps "pl_forward"
    void use_forward_steps "pl_use_forward_steps"(int isa)


cdef extern from "c/costs.h" nogil:
    double grow_cost "PL_GROW_COST"(int lanes)
    double tail_cost "PL_TAIL_COST"(int lanes)
    const double HAND_COST "PL_HAND_COST"
    const double CHILD_COST "PL_CHILD_COST"
    const double NARROW_COST "PL_NARROW_COST"
    const double ROW_COST "PL_ROW_COST"
    const double SCAN_COST "PL_SCAN_COST"
    const double CELL_COST "PL_CELL_COST"
    const double PAGE_COST "PL_PAGE_COST"
    const double LOOKUP_COST "PL_LOOKUP_COST"
    const double NEAR_CELL_COST "PL_NEAR_CELL_COST"
    const double NODE_COST "PL_NODE_COST"
    const double LONGEST_STEP "PL_LONGEST_STEP"
    const double WORTH_PLANNING "PL_WORTH_PLANNING"
    const double PLANNING_SHARE "PL_PLANNING_SHARE"
    const double OUTCOME_COST "PL_OUTCOME_COST"
    const double OUTCOME_BYTES "PL_OUTCOME_BYTES"
