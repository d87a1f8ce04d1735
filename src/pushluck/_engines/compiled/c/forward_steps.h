/* The vector steps of the forward sum. */
#ifndef PL_FORWARD_STEPS_H
#define PL_FORWARD_STEPS_H
#include "portable.h"

#define PL_TAIL 4       /* numbers whose subsets are summed without being stored */
#define PL_SIZE_BITS 11 /* holds a hand's size, up to 1,024 */

/* Live hands, with room for one vector past the last. Within the limits on a deck,
 * score and busts are below 2^30 and a gain is within 2^52, so every deck fits. */
typedef struct {
    int64_t *risk;  /* busts << 32 | score */
    int64_t *gain;  /* (worth - score * busts) << PL_SIZE_BITS | size */
    double *weight; /* the product of the copies of its numbers */
} pl_hands;

/* The subsets of the last numbers; bit i of an index stands for number i. */
typedef struct {
    double value[PL_TAIL], spare[PL_TAIL];
    double loss[1 << PL_TAIL];   /* what the subset alone takes from a gain */
    double weight[1 << PL_TAIL];
    const double *chance;        /* by size k: k! / (N (N-1) ... (N-k)) */
} pl_tail;

typedef struct {
    int lanes;
    /* Appends each hand in [start, end) that stays live with one more number; returns the new end. */
    int (*grow)(const pl_hands *hands, int start, int end, int64_t value, int64_t copies);
    /* What those hands, joined with each subset of the tail, add to the expected score. */
    double (*sum_gains)(const pl_hands *hands, int start, int end, const pl_tail *tail);
    /* to += factor * from */
    void (*add_scaled)(double *to, const double *from, double factor, ptrdiff_t length);
    /* Optional: the expected score from an empty hand, or -1 if the deck is not small enough. */
    double (*narrow_walk)(const int32_t *value, const int32_t *copies, int size, int64_t cards, int64_t worth);
} pl_forward_steps;

const pl_forward_steps *pl_choose_forward_steps(int isa);

#endif
