/* The whole walk for contest-sized decks, in 32-bit hands and 16-bit gains; see narrow.h.
 *
 * Hands are made one size at a time. Those of one size share their chances, so their terms can be
 * added up as integers, and only the sums need become floats. */

#define SCORES(groups) n_and(groups, n_set(255))
#define ALL_BUSTS(groups) n_and(n_right(groups, 8), n_set(255))
#define CROSSED(groups) n_or(n_left(SCORES(groups), 8), ALL_BUSTS(groups))
#define OWN_LOSS(groups) n_add(n_right(groups, 16), n_mul_halves(SCORES(groups), ALL_BUSTS(groups)))

/* Makes each number a group, those that end a hand's life soonest first. False past the bounds. */
OP int NAMED(sort_numbers)(uint32_t *sorted, const uint32_t *values, const uint32_t *copies, int size,
                           uint32_t cards, uint32_t worth) {
    uint32_t unsorted[NARROW_PADDED], risks[NARROW_PADDED], ranks[NARROW_PADDED];
    nvec scores = n_set(0);
    unsigned misfit = 0;
    for (int i = 0; i < size; i += WORDS) {
        nvec place = n_load(counting + i), present = n_below(place, n_set(size));
        nvec value = n_and(n_load(values + i), present), count = n_and(n_load(copies + i), present);
        /* Each against its mean, as in deck.pxd; the mean value is about worth / cards. */
        nvec risk = n_add(n_mul(value, n_set((cards - size) * cards)), n_mul(count, n_set(worth * size)));
        n_store(risks + i, n_or(n_left(risk, 5), place));
        n_store(unsorted + i, n_low_halves(n_or(value, n_left(n_sub(count, n_set(1)), 8)), n_mul_halves(value, count)));
        misfit |= n_above(value, n_set(NARROW_VALUE)) | n_above(count, n_set(NARROW_COPIES));
        scores = n_add(scores, value);
    }
    if (misfit || n_sum(scores) > NARROW_SCORE) return 0;
    for (int i = 0; i < size; i += WORDS) {
        nvec risk = n_load(risks + i), rank = n_set(0);
        for (int j = 0; j < size; j++) rank = n_sub(rank, n_below(risk, n_set(risks[j])));
        n_store(ranks + i, rank);
    }
    for (int i = 0; i < size; i++) sorted[ranks[i]] = unsorted[i];
    return 1;
}

OP void NAMED(prepare_tail)(narrow_tail *tail, const uint32_t *sorted) {
    for (int at = 0; at < TAIL_SUBSETS; at += WORDS) {
        nvec groups = n_set(0), weight = n_set(1);
        for (int i = 0; i < NARROW_TAIL; i++) {
            nvec has = n_below(n_set(0), n_and(n_load(counting + at), n_set(1 << i)));
            groups = n_add(groups, n_and(has, n_set(sorted[i])));
            weight = n_mul(weight, n_add(n_and(has, n_set(BUSTS(sorted[i]))), n_set(1)));
        }
        n_store(tail->crossed + at, n_low_halves(CROSSED(groups), CROSSED(groups)));
        n_store(tail->own_loss + at, n_low_halves(OWN_LOSS(groups), OWN_LOSS(groups)));
        v_store(tail->weight + at, n_to_vec(weight, 0));
        v_store(tail->weight + at + LANES, n_to_vec(weight, 1));
    }
}

OP void NAMED(end_layer)(narrow_layer *layer, int count) {
    layer->count = count;
    n_store(layer->key + count, n_set(0));
    n_store(layer->weight + count, n_set(0));
}

/* Also makes the hands of one number. One that is not live stays among them, with no gain. */
OP void NAMED(prepare_numbers)(narrow_numbers *numbers, narrow_layer *layer, const uint32_t *sorted, int stored,
                               uint32_t worth) {
    for (int i = 0; i < stored; i += WORDS) {
        nvec groups = n_load(sorted + i), weight = n_add(ALL_BUSTS(groups), n_set(1));
        n_store(numbers->crossed + i, CROSSED(groups));
        n_store(numbers->step + i, n_low_halves(groups, n_sub(n_set(0), OWN_LOSS(groups))));
        n_store(numbers->weight + i, weight);
        n_store(layer->key + i, n_low_halves(groups, n_less_halves(n_set(worth), OWN_LOSS(groups))));
        n_store(layer->weight + i, weight);
        n_store((uint32_t *)layer->without + i, n_load(counting + i));
    }
    layer->first = 1;
    NAMED(end_layer)(layer, stored);
}

/* Makes the live hands that have one more number, which is their last. False if they are too many. */
OP int NAMED(next_layer)(narrow_layer *next, const narrow_layer *layer, const narrow_numbers *numbers, int stored) {
    ptrdiff_t end = 0;
    int first = layer->first;
    for (ptrdiff_t number = first; number < stored; number++) {
        const nvec crossed = n_set(numbers->crossed[number]), step = n_set(numbers->step[number]);
        const nvec copies = n_set(numbers->weight[number]);
        const ptrdiff_t parents = layer->without[number];
        ptrdiff_t i = 0;
        next->without[number] = (int)end;
        first += end == 0;
        if (end + parents > NARROW_HANDS) return 0;
        do {
            nvec key = n_load(layer->key + i);
            nvec child = n_sub(n_add(key, step), n_left(n_dot_bytes(key, crossed), 16));
            unsigned live = n_above(child, n_set(0xffff)) & ((1u << (parents - i < WORDS ? parents - i : WORDS)) - 1);
            n_store_kept(next->key + end, child, live);
            n_store_kept(next->weight + end, n_mul(n_load(layer->weight + i), copies), live);
            end += n_count(live);
        } while ((i += WORDS) < parents);
    }
    next->first = first;
    NAMED(end_layer)(next, (int)end);
    return 1;
}

/* Pairs the hands from `start` with those half a layer on, and takes the low or the high digit of
 * their weights. Returns the bits that are set in any weight. */
OP nvec NAMED(pair_up)(narrow_pairs *pairs, const narrow_layer *layer, ptrdiff_t start, int count,
                       const narrow_tail *tail, int is_high) {
    const uint32_t *key = layer->key + start, *weight = layer->weight + start;
    const ptrdiff_t half = (layer->count + 1) / 2;
    nvec weight_bits = n_set(0);
    for (ptrdiff_t i = 0; i < count; i += WORDS) {
        nvec a = n_load(key + i), b = n_load(key + half + i);
        nvec risk = n_low_halves(a, b), gain = n_high_halves(a, b);
        n_store(pairs->risk + i, risk);
        n_store(pairs->gain[0] + i, gain);
        for (int at = WORDS; at < TAIL_SUBSETS; at += WORDS)
            n_store(pairs->gain[at / WORDS] + i, n_less_halves(gain, n_dot_bytes(risk, n_set(tail->crossed[at]))));
        a = n_load(weight + i), b = n_load(weight + half + i);
        weight_bits = n_or(weight_bits, n_or(a, b));
        if (is_high) a = n_right(a, DIGIT_BITS), b = n_right(b, DIGIT_BITS);
        n_store(pairs->weight + i, n_and(n_low_halves(a, b), n_set(0x7fff7fff)));
    }
    return weight_bits;
}

/* The gains, or the busts, of the pairs joined with each subset of the tail, if that is live; each
 * times its chance. `chance` starts at the size of these hands. */
OP vec NAMED(sum_pairs)(const narrow_pairs *pairs, int count, const narrow_tail *tail, const double *chance,
                        int of_busts) {
    nvec sums[TAIL_SUBSETS / WORDS];
    vec total = v_set(0);
    for (int at = 0; at < TAIL_SUBSETS; at += WORDS) sums[at / WORDS] = n_set(0);
    for (ptrdiff_t i = 0; i < count; i++) {
        const nvec risk = n_set(pairs->risk[i]), weight = n_set(pairs->weight[i]);
        const nvec crossed_loss = n_dot_bytes(risk, n_load(tail->crossed));
        for (int at = 0; at < TAIL_SUBSETS; at += WORDS) {
            nvec loss = n_add(crossed_loss, n_load(tail->own_loss + at));
            nvec term = n_less_halves(n_set(pairs->gain[at / WORDS][i]), loss);
            if (of_busts) { /* 2^15 comes off those of a hand that is not live, which leaves 0 */
                nvec is_dead = n_less_halves(n_set(0x10001), term);
                nvec busts = n_and(n_add(n_right(risk, 8), n_load(tail->crossed + at)), n_set(0xff00ff));
                term = n_less_halves(busts, n_left(is_dead, 15));
            }
            sums[at / WORDS] = n_add(sums[at / WORDS], n_dot_halves(term, weight));
            PL_HOLD_SUM(sums[at / WORDS]);
        }
    }
    for (int size = 0; size <= subset_size[TAIL_SUBSETS - LANES]; size++) {
        vec sum = v_set(0);
        for (int at = 0; at < TAIL_SUBSETS; at += LANES)
            if (subset_size[at] == size)
                sum = v_fma(n_to_vec(sums[at / WORDS], at % WORDS != 0), v_load(tail->weight + at), sum);
        total = v_fma(sum, v_lookup(chance + size, i_load(subset_size)), total);
    }
    return total;
}

/* Adds a layer to `gains`, and to `busts` unless that is NULL. False if a weight is too large. */
OP int NAMED(sum_layer)(vec *gains, vec *busts, const narrow_layer *layer, const narrow_tail *tail,
                        const double *chance, int at_once) {
    narrow_pairs pairs;
    const int half = (layer->count + 1) / 2;
    for (int start = 0; start < half; start += at_once) {
        const int count = half - start < at_once ? half - start : at_once;
        for (int is_high = 0; is_high <= 1; is_high++) {
            const nvec weight_bits = NAMED(pair_up)(&pairs, layer, start, count, tail, is_high);
            const vec scale = v_set(is_high ? 1 << DIGIT_BITS : 1);
            *gains = v_fma(NAMED(sum_pairs)(&pairs, count, tail, chance, 0), scale, *gains);
            if (busts) *busts = v_fma(NAMED(sum_pairs)(&pairs, count, tail, chance, 1), scale, *busts);
            if (!n_above(weight_bits, n_set((1 << DIGIT_BITS) - 1))) break;
            if (n_above(n_right(weight_bits, NARROW_WEIGHT_BITS), n_set(0))) return 0;
        }
    }
    return 1;
}

static TARGET double NAMED(narrow_walk)(const int32_t *values, const int32_t *copies, int size, int room,
                                        int64_t cards, int64_t worth, double *bust) {
    narrow_layer layers[2];
    narrow_numbers numbers;
    narrow_tail tail;
    uint32_t sorted[NARROW_PADDED];
    double chance[NARROW_SIZE + 16]; /* a look-up may read 16 */
    const int stored = size - NARROW_TAIL;
    vec gains = v_set(0), busts = gains;
    if (size < NARROW_TAIL || size > NARROW_SIZE ||
        !NAMED(sort_numbers)(sorted, (const uint32_t *)values, (const uint32_t *)copies, size, (uint32_t)cards,
                             (uint32_t)worth))
        return -1;
    chance[0] = 1.0 / cards;
    for (int held = 1; held < NARROW_TAIL; held++) next_chance(chance, held, room, cards);
    NAMED(prepare_tail)(&tail, sorted + stored);
    NAMED(prepare_numbers)(&numbers, &layers[1], sorted, stored, (uint32_t)worth);
    layers[0].key[0] = (uint32_t)worth << 16, layers[0].weight[0] = 1;
    NAMED(end_layer)(&layers[0], 1);

    for (int held = 0; held < room && layers[held % 2].count; held++) {
        const narrow_layer *layer = &layers[held % 2];
        const int at_once = pairs_at_once(held, (int)(worth > cards ? worth : cards));
        next_chance(chance, held + NARROW_TAIL, room, cards);
        if (held && !NAMED(next_layer)(&layers[1 - held % 2], layer, &numbers, held + 1 < room ? stored : 0)) return -1;
        if (!NAMED(sum_layer)(&gains, bust ? &busts : NULL, layer, &tail, chance + held, at_once)) return -1;
    }
    if (bust) *bust = v_sum(busts);
    return v_sum(gains);
}
