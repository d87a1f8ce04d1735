/* What the narrow walk shares between instruction sets: its bounds, its tables, its operations.
 *
 * A narrow_*.h file gives these operations on `nvec`, which has WORDS = 2 * LANES lanes of 32 bits.
 * Those that say so take each lane as two 16-bit halves. */
#ifndef PL_NARROW_H
#define PL_NARROW_H
#include "portable.h"

#define WORDS (2 * LANES)
#define nvec NAMED(nvec)
#define n_load NAMED(n_load)
#define n_store NAMED(n_store)
#define n_set NAMED(n_set)
#define n_add NAMED(n_add)
#define n_sub NAMED(n_sub)
#define n_mul NAMED(n_mul)
#define n_and NAMED(n_and)
#define n_or NAMED(n_or)
#define n_left NAMED(n_left)
#define n_right NAMED(n_right)           /* filling with zeros */
#define n_below NAMED(n_below)           /* all ones where a < b, for lanes below 2^31 */
#define n_above NAMED(n_above)           /* a mask with one bit for each lane where a > b, likewise */
#define n_keep NAMED(n_keep)             /* the lanes in a mask, moved to the front */
#define n_count NAMED(n_count)           /* how many lanes a mask has */
#define n_sum NAMED(n_sum)               /* of the lanes */
#define n_mul_halves NAMED(n_mul_halves)
#define n_less_halves NAMED(n_less_halves) /* max(a - b, 0) */
#define n_dot_bytes NAMED(n_dot_bytes)   /* in each half, the sum of its two bytes' products; b's are
                                            below 128, and a sum past 2^15 may stop there */
#define n_dot_halves NAMED(n_dot_halves) /* the sum of the two halves' products, each below 2^15 */
#define n_to_vec NAMED(n_to_vec)         /* the first or the second LANES lanes, each below 2^31 */
#define v_by_size NAMED(v_by_size)       /* table[size] and table[size + 1] for LANES keys in memory */
#define v_sum NAMED(v_sum)

/* A hand's key is gain << 20 | size << 16 | busts << 8 | score. These bounds make it fit, and the
 * walk checks each of them. */
enum {
    NARROW_TAIL = 5,                /* numbers whose subsets are summed without being stored */
    NARROW_SIZE = 15 + NARROW_TAIL, /* a stored hand's size has four bits */
    NARROW_VALUE = 25,              /* the tail's score is below 128 */
    NARROW_COPIES = 13,             /* the product of four is below 2^15 */
    NARROW_SCORE = 255,             /* of all the numbers, so that a gain is below 2^12 */
    NARROW_WEIGHT_BITS = 27,        /* one more number then leaves a weight below 2^31 */
    NARROW_HANDS = 4096             /* 32 KiB of stack */
};
/* Lengths of arrays, in whole vectors. */
enum { NARROW_PADDED = 32, NARROW_CHANCES = 24, TAIL_PAIRS = 16 };

/* A group of numbers is packed like a key, with its worth in place of the gain; groups add. */
#define SCORE(group) ((group) & 255)
#define BUSTS(group) ((group) >> 8 & 255)
#define SIZE_OF(group) ((group) >> 16 & 15)
#define WORTH(group) ((group) >> 20)
#define COPIES(number) (BUSTS(number) + 1)
/* A group takes from a hand's gain its own loss, and its score and busts times the hand's busts and score. */
#define OWN_LOSS(group) (WORTH(group) + SCORE(group) * BUSTS(group))
#define CROSSED(group) (SCORE(group) << 8 | BUSTS(group))

typedef struct {
    uint32_t key[NARROW_HANDS + 16], weight[NARROW_HANDS + 16];
} narrow_hands;

/* The tail's subsets, in the order of tail_members. */
typedef struct {
    uint32_t crossed[TAIL_PAIRS], own_loss[TAIL_PAIRS], weight[TAIL_PAIRS];
} narrow_pairs;

static const uint32_t counting[NARROW_PADDED] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

/* The tail's subsets of one to four numbers, by size, two of one size to a lane; the sizes take 3, 5,
 * 5 and 3 lanes. A half is all ones in tail_members[i] if its subset has number i. */
static uint32_t tail_members[NARROW_TAIL][TAIL_PAIRS];
/* For each mask of up to eight lanes, which lanes it keeps; and for four, which bytes. */
static uint8_t kept_lanes[256][8], kept_bytes[16][16], lanes_in[256];

static void derive_narrow_tables(void) {
    int half = 0;
    for (int mask = 0; mask < 256; mask++) {
        uint8_t count = 0;
        for (uint8_t lane = 0; lane < 8; lane++)
            if (mask >> lane & 1) kept_lanes[mask][count++] = lane;
        lanes_in[mask] = count;
        for (int byte = 0; byte < 16 && mask < 16; byte++)
            kept_bytes[mask][byte] = (uint8_t)(4 * kept_lanes[mask][byte / 4] + byte % 4);
    }
    for (int size = 1; size < NARROW_TAIL; size++, half += half % 2)
        for (int subset = 0; subset < 1 << NARROW_TAIL; subset++) {
            if (lanes_in[subset] != size) continue;
            for (int i = 0; i < NARROW_TAIL; i++)
                if (subset >> i & 1) tail_members[i][half / 2] |= 0xffffu << half % 2 * 16;
            half++;
        }
}

#endif
