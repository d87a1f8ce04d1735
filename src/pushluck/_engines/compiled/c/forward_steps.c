#include "forward_steps.h"

#include "narrow.h"

/* Hands with one score share a row of sums, one for each number. A prime count of rows keeps apart
 * the scores of a deck that counts in tens or hundreds. */
enum { STOP_ROWS = 61, NO_SCORE = -1 };

static void empty_row(const pl_walk_stops *to, const uint32_t *steps, int64_t score, const double *row) {
    double *stops = to->stops + (uint32_t)(score - to->first) / (uint32_t)to->unit;
    for (int number = 0; number < to->size; number++)
        if (row[number] > 0) stops[steps[number]] += row[number];
}

#define PL_STEPS "forward_steps.inc"
#include "each_isa.h"

const pl_forward_steps *pl_forward = &steps_scalar;

void pl_use_forward_steps(int isa) {
    derive_kept_bytes();
    pl_forward = PL_CHOOSE(isa);
}
