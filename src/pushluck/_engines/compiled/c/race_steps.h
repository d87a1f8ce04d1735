/* The vector steps of a turn in a race. Each slot holds one number for each of PL_RACE_LANES
 * pairs of totals; ../../race_tables.py describes the slots. */
#ifndef PL_RACE_STEPS_H
#define PL_RACE_STEPS_H
#include "portable.h"

#define PL_RACE_LANES 16

typedef struct {
    int first_slot; /* that of step 0 */
    const int32_t *others, *first_edge, *targets, *sure;
    const double *chances;
    int need; /* a step that is sure of this many points is left as it is */
} pl_turn;

typedef struct {
    /* Works out the steps from `start` up to `end`, in at least the first `count` lanes. */
    void (*value)(const pl_turn *turn, double *values, int start, int end, int count);
    /* Passes the chance of each of those steps on to its better side, from the last step back. */
    void (*follow)(const pl_turn *turn, const double *values, double *arrived, int start, int end);
} pl_race_steps;

const pl_race_steps *pl_choose_race_steps(int isa);

#endif
