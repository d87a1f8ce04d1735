/* The steps of forward_steps.h; each_isa.h includes this once for each instruction set. */

static TARGET int NAMED(grow)(const pl_live_hands *hands, int start, int end, int64_t value, int64_t copies,
                              int takes_room, uint64_t bit) {
    int64_t *risks = hands->risk, *gains = hands->gain, *held = hands->held;
    double *weights = hands->weight;
    const int64_t spare = copies - 1, stay_at = hands->stay_at;
    const ivec per_score = i_set(spare << PL_COUNT_BITS), per_bust = i_set(value << PL_COUNT_BITS);
    const ivec own_loss = i_set((value * (copies + spare) << PL_COUNT_BITS) - (takes_room << PL_SIZE_BITS | 1));
    const ivec own_risk = i_set(spare << 32 | value), no_gain = i_set((1 << PL_COUNT_BITS) - 1);
    const ivec full = i_set(hands->room << PL_SIZE_BITS), too_risky = i_set((hands->most_busts + 1) << 32);
    const vec factor = v_set((double)copies);
    ptrdiff_t grown = end;
    for (ptrdiff_t i = start; i < end; i += LANES) {
        ivec risk = i_load(risks + i);
        ivec loss = i_add(i_mul32(risk, per_score), i_mul32(i_shift(risk, 32), per_bust));
        ivec gain = i_sub(i_sub(i_load(gains + i), own_loss), loss);
        vec weight = v_mul(v_load(weights + i), factor);
        unsigned live = i_above(gain, no_gain);
        risk = i_add(risk, own_risk);
        if (stay_at) live = (live & i_above(too_risky, risk)) | i_above(i_set(stay_at), i_and(risk, i_set(0xffffffff)));
        if (takes_room) live &= i_above(full, i_and(gain, no_gain));
        if (LANES > 1 && end - i < LANES) live &= (1u << (end - i)) - 1;
        if (held) i_store(held + grown, i_keep(i_add(i_load(held + i), i_set((int64_t)bit)), live));
        i_store(risks + grown, i_keep(risk, live));
        i_store(gains + grown, i_keep(gain, live));
        v_store(weights + grown, v_keep(weight, live));
        grown += count_lanes(live);
    }
    return (int)grown;
}

/* Adds a subset's weighted gain, if it is positive, to the sum for its size. */
#define JOIN(sum, subset, gain) \
    sum = v_fma(v_max(v_sub(gain, v_set(tail->loss[subset])), zero), v_set(tail->weight[subset]), sum)
/* The same for the four subsets that differ in the first two numbers. */
#define JOIN_FOUR(same, one_more, two_more, subset, gain) \
    JOIN(same, subset, gain);                             \
    JOIN(one_more, subset + 1, v_sub(gain, cost0));       \
    JOIN(one_more, subset + 2, v_sub(gain, cost1));       \
    JOIN(two_more, subset + 3, v_sub(gain, cost01))
#define COST(i) v_fma(score, v_set(tail->spare[i]), v_mul(busts, v_set(tail->value[i])))
#define IF_ROOM(extra, sum) v_if_above(room, v_set(extra), sum, zero)
#define CHANCE(extra) v_lookup(tail->chance + extra, held)

static TARGET double NAMED(sum_gains)(const pl_live_hands *hands, int start, int end, const pl_walk_tail *tail) {
    const vec zero = v_set(tail->loss[0]); /* against a literal 0, gcc's scalar max branches */
    vec total = zero;
    double lanes[LANES], result = 0;
    /* Lanes past the end become empty hands without weight. */
    i_store(hands->risk + end, i_set(0));
    i_store(hands->gain + end, i_set(0));
    v_store(hands->weight + end, zero);
    for (ptrdiff_t i = start; i < end; i += LANES) {
        ivec risk = i_load(hands->risk + i), key = i_load(hands->gain + i);
        ivec held = i_and(key, i_set(PL_MOST_HELD));
        vec score = i_to_vec(i_and(risk, i_set(0xffffffff))), busts = i_to_vec(i_shift(risk, 32));
        vec gain = i_to_vec(i_shift(key, PL_COUNT_BITS));
        vec cost0 = COST(0), cost1 = COST(1), cost01 = v_add(cost0, cost1), cost3 = COST(3);
        vec with2 = v_sub(gain, COST(2)), with3 = v_sub(gain, cost3), with23 = v_sub(with2, cost3);
        vec sum1 = zero, sum2 = zero, sum3 = zero, sum4 = zero, sum;
        JOIN(sum1, 1, v_sub(gain, cost0));
        JOIN(sum1, 2, v_sub(gain, cost1));
        JOIN(sum2, 3, v_sub(gain, cost01));
        JOIN_FOUR(sum1, sum2, sum3, 4, with2);
        JOIN_FOUR(sum1, sum2, sum3, 8, with3);
        JOIN_FOUR(sum2, sum3, sum4, 12, with23);
        if (hands->room) {
            vec taken = i_to_vec(i_and(i_shift(key, PL_SIZE_BITS), i_set(PL_MOST_HELD)));
            vec room = v_sub(v_set(hands->room), taken);
            sum1 = IF_ROOM(1, sum1), sum2 = IF_ROOM(2, sum2), sum3 = IF_ROOM(3, sum3), sum4 = IF_ROOM(4, sum4);
        }
        sum = v_fma(sum1, CHANCE(1), v_mul(gain, CHANCE(0)));
        sum = v_fma(sum4, CHANCE(4), v_fma(sum3, CHANCE(3), v_fma(sum2, CHANCE(2), sum)));
        total = v_fma(sum, v_load(hands->weight + i), total);
    }
    v_store(lanes, total);
    for (int lane = 0; lane < LANES; lane++) result += lanes[lane];
    return result;
}

static TARGET void NAMED(add_stops)(const pl_live_hands *hands, int start, int end, const pl_walk_stops *to) {
    static const int64_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    double values[PL_HELD_BITS] = {0}, copies[PL_HELD_BITS] = {0}, filling[PL_HELD_BITS] = {0};
    double rows[STOP_ROWS * PL_HELD_BITS];
    uint32_t steps[PL_HELD_BITS];
    int64_t row_score[STOP_ROWS];
    const int width = (to->size + LANES - 1) / LANES * LANES;
    const int64_t stay_at = hands->stay_at, most_busts = hands->most_busts;
    const vec zero = v_set(0), one = v_set(1);
    for (int number = 0; number < to->size; number++) {
        values[number] = to->value[number], copies[number] = to->copies[number];
        filling[number] = number < to->extras ? 0 : copies[number];
        steps[number] = (uint32_t)to->value[number] / (uint32_t)to->unit;
    }
    for (int slot = 0; slot < STOP_ROWS; slot++) row_score[slot] = NO_SCORE;

    for (int i = start; i < end; i++) {
        const int64_t key = hands->gain[i], points = (uint32_t)hands->risk[i];
        const int slot = (uint32_t)points % STOP_ROWS, fills = (key >> PL_SIZE_BITS & PL_MOST_HELD) + 1 == hands->room;
        const int may_gain = hands->risk[i] >> 32 <= most_busts;
        const uint64_t held_bits = (uint64_t)hands->held[i];
        const vec score = v_set((double)points), busts = v_set((double)(hands->risk[i] >> 32));
        const vec gain = v_set((double)(key >> PL_COUNT_BITS));
        const vec share = v_set(hands->weight[i] * to->chance[key & PL_MOST_HELD]);
        double *row = rows + slot * width;
        if (row_score[slot] != points) {
            if (row_score[slot] != NO_SCORE) empty_row(to, steps, row_score[slot], row);
            for (int at = 0; at < width; at += LANES) v_store(row + at, zero);
            row_score[slot] = points;
        }
        for (int at = 0; at < width; at += LANES) {
            const ivec held = i_and(i_set((int64_t)(held_bits >> at)), i_load(lane_bits));
            const vec value = v_load(values + at), all = v_load(copies + at);
            vec stopping = all;
            if (may_gain) {
                const vec spare = v_sub(all, one), later_busts = v_add(busts, spare);
                stopping = v_if_above(gain, v_fma(score, spare, v_mul(value, v_add(later_busts, all))), zero, all);
                if (stay_at) stopping = v_if_above(later_busts, v_set((double)most_busts), all, stopping);
            }
            if (stay_at) stopping = v_if_above(v_set((double)(stay_at - points)), value, zero, stopping);
            if (fills) stopping = v_max(stopping, v_load(filling + at));
            v_store(row + at, v_fma(v_if_above(i_to_vec(held), zero, zero, stopping), share, v_load(row + at)));
        }
    }
    for (int slot = 0; slot < STOP_ROWS; slot++)
        if (row_score[slot] != NO_SCORE) empty_row(to, steps, row_score[slot], rows + slot * width);
}

static TARGET void NAMED(add_scaled)(double *to, const double *from, double factor, ptrdiff_t length) {
    const vec factors = v_set(factor);
    ptrdiff_t i = 0;
    for (; i + LANES <= length; i += LANES)
        v_store(to + i, v_fma(v_load(from + i), factors, v_load(to + i)));
    for (; i < length; i++) to[i] += factor * from[i];
}

#if LANES > 1
#if LANES == 8
#include "narrow_avx512.h"
#elif LANES == 4
#include "narrow_avx2.h"
#elif defined(PL_ARM)
#include "narrow_neon.h"
#else
#include "narrow_wasm.h"
#endif
#include "narrow.inc"
#endif

static const pl_forward_steps NAMED(steps) = {
    LANES, NAMED(grow), NAMED(sum_gains), NAMED(add_stops), NAMED(add_scaled),
#if LANES > 1
    NAMED(narrow_walk),
#else
    NULL,
#endif
};
