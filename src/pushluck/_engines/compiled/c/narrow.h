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
#define n_above NAMED(n_above)           /* a mask with one bit for each lane where a > b, as signed */
#define n_store_kept NAMED(n_store_kept) /* the lanes in a mask, side by side; it may write a whole vector */
#define n_count NAMED(n_count)           /* how many lanes a mask has */
#define n_sum NAMED(n_sum)               /* of the lanes */
#define n_low_halves NAMED(n_low_halves) /* in each lane, a's low half and then b's */
#define n_high_halves NAMED(n_high_halves)
#define n_mul_halves NAMED(n_mul_halves)
#define n_less_halves NAMED(n_less_halves) /* max(a - b, 0) */
#define n_dot_bytes NAMED(n_dot_bytes)   /* in each half, the sum of its two bytes' products; b's are
                                            below 128, and a sum past 2^15 may stop there */
#define n_dot_halves NAMED(n_dot_halves) /* the sum of the two halves' products, each below 2^15 */
#define n_to_vec NAMED(n_to_vec)         /* the first or the second LANES lanes, each below 2^31 */
#define v_sum NAMED(v_sum)

/* A hand's key is gain << 16 | busts << 8 | score. These bounds make it fit, and the walk checks
 * each of them. */
enum {
    NARROW_TAIL = 5,         /* numbers whose subsets are summed without being stored */
    NARROW_SIZE = 21,        /* so that a hand's busts fit a byte */
    NARROW_VALUE = 25,       /* the tail's score is below 128 */
    NARROW_COPIES = 13,      /* and so are its busts */
    NARROW_SCORE = 255,      /* of all the numbers, so that a gain is below 2^12 */
    NARROW_WEIGHT_BITS = 27, /* one more number then leaves a weight below 2^31 */
    NARROW_HANDS = 1536      /* of one size; the walk then takes 34 KiB of stack */
};
enum { DIGIT_BITS = 15 }; /* weights are multiplied a digit at a time */
enum { TAIL_SUBSETS = 1 << NARROW_TAIL, NARROW_PADDED = 32, MOST_WORDS = 16 };

/* A group of numbers is packed like a key, with its worth in place of the gain; groups add. */
#define SCORE(group) ((group) & 255)
#define BUSTS(group) ((group) >> 8 & 255)
#define WORTH(group) ((group) >> 16)
#define COPIES(number) (BUSTS(number) + 1)

/* The live hands of one size. The first `without[i]` hold only numbers that come before number i. */
typedef struct {
    uint32_t key[NARROW_HANDS + MOST_WORDS], weight[NARROW_HANDS + MOST_WORDS];
    int count, first, without[NARROW_PADDED]; /* which is 0, and not set, before `first` */
} narrow_layer;

/* Some of those hands, two to a word, one in each half. */
enum { NARROW_PAIRS = 64, MOST_TAIL_VECTORS = TAIL_SUBSETS / 4 };
typedef struct {
    uint32_t risk[NARROW_PAIRS], weight[NARROW_PAIRS];
    /* For each vector of the tail's subsets: less the crossed loss of the numbers that they share. */
    uint32_t gain[MOST_TAIL_VECTORS][NARROW_PAIRS];
} narrow_pairs;

/* A group takes from a hand's gain its own loss, and its score and busts times the hand's busts and
 * score; so `crossed` has those two bytes the other way round. */
typedef struct {
    uint32_t crossed[NARROW_PADDED], weight[NARROW_PADDED];
    uint32_t step[NARROW_PADDED]; /* what a number adds to a key, its own loss included */
} narrow_numbers;

/* The subsets of the last numbers; bit i of an index stands for number i. */
typedef struct {
    uint32_t crossed[TAIL_SUBSETS], own_loss[TAIL_SUBSETS]; /* in both halves */
    double weight[TAIL_SUBSETS];
} narrow_tail;

static const uint32_t counting[NARROW_PADDED] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
static const int64_t subset_size[TAIL_SUBSETS] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                                  1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};

/* By size k: k! / (N (N-1) ... (N-k)), or 0 for a hand that is over. */
PL_INLINE void next_chance(double *chance, int size, int room, int64_t cards) {
    chance[size] = size < room && size < cards ? chance[size - 1] * (size / (double)(cards - size)) : 0;
}

/* So many pairs, each with two terms times a digit, fit 31 bits. Three numbers weigh less than 2^12. */
PL_INLINE int pairs_at_once(int size, int largest_term) {
    const int pairs = size <= 3 ? NARROW_PAIRS : (1 << (30 - DIGIT_BITS)) / largest_term;
    return pairs < NARROW_PAIRS ? pairs : NARROW_PAIRS;
}

/* For each mask of four lanes, which bytes it keeps. */
static uint8_t kept_bytes[16][16];

static void derive_kept_bytes(void) {
    for (int mask = 0; mask < 16; mask++)
        for (int byte = 0, count = 0; byte < 16; byte++)
            if (mask >> byte / 4 & 1) kept_bytes[mask][count++] = (uint8_t)byte;
}

#endif
