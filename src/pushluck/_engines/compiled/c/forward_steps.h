/* The vector steps of the forward sum. */
#ifndef PL_FORWARD_STEPS_H
#define PL_FORWARD_STEPS_H
#include "portable.h"

#define PL_TAIL 4 /* numbers whose subsets are summed without being stored */
/* A hand of k numbers has 2^k live subsets, so no walk that can finish meets one of 63. */
#define PL_SIZE_BITS 6
#define PL_MOST_HELD ((1 << PL_SIZE_BITS) - 1)
#define PL_COUNT_BITS (2 * PL_SIZE_BITS)
#define PL_HELD_BITS 64

/* Live hands, with space for one vector past the last. deck.pxd checks that values and copies are
 * below 2^20, and that score and busts stay below 2^30; walk.pxd that a gain is within 2^51. */
typedef struct {
    int64_t *risk;  /* busts << 32 | score */
    int64_t *gain;  /* (worth - score * busts) << PL_COUNT_BITS | taken << PL_SIZE_BITS | size */
    double *weight; /* the product of the copies of its numbers */
    int64_t *held;  /* a bit for each of its numbers; NULL if that is not needed */
    int room;       /* a hand that has taken this many numbers is over; 0 for no cap */
    int64_t stay_at, most_busts; /* as in deck.pxd; with a `stay_at` of 0, the gain alone decides */
} pl_live_hands;

/* The subsets of the last numbers; bit i of an index stands for number i. */
typedef struct {
    double value[PL_TAIL], spare[PL_TAIL];
    double loss[1 << PL_TAIL];   /* what the subset alone takes from a gain */
    double weight[1 << PL_TAIL];
    const double *chance;        /* by size k: k! / (N (N-1) ... (N-k)) */
} pl_walk_tail;

/* A deck of up to PL_HELD_BITS numbers, and the chance of stopping on each of its scores. */
typedef struct {
    const int32_t *value, *copies;
    int size, extras;     /* as in deck.pxd */
    const double *chance; /* as in the tail */
    int64_t first, unit;  /* the scores are first, first + unit and so on */
    double *stops;
} pl_walk_stops;

typedef struct {
    int lanes;
    /* Appends each hand in [start, end) that stays live with one more number; returns the new end. */
    int (*grow)(const pl_live_hands *hands, int start, int end, int64_t value, int64_t copies, int takes_room,
                uint64_t bit);
    /* What those hands, joined with each subset of the tail, add to the expected score. */
    double (*sum_gains)(const pl_live_hands *hands, int start, int end, const pl_walk_tail *tail);
    /* Adds the games that stop on drawing one more number to one of those hands. */
    void (*add_stops)(const pl_live_hands *hands, int start, int end, const pl_walk_stops *to);
    /* to += factor * from */
    void (*add_scaled)(double *to, const double *from, double factor, ptrdiff_t length);
    /* Optional: the expected score from an empty hand that may take `room` numbers, or -1 past the
     * bounds in narrow.h; also the chance of a bust, unless that is NULL. The deck needs a duplicate,
     * and both arrays are read in whole vectors. */
    double (*narrow_walk)(const int32_t *value, const int32_t *copies, int size, int room, int64_t cards,
                          int64_t worth, double *bust);
} pl_forward_steps;

extern const pl_forward_steps *pl_forward;
void pl_use_forward_steps(int isa);

#endif
