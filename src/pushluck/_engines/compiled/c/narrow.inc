/* The whole walk for contest-sized decks, in 32-bit hands and 16-bit gains; see narrow.h. */

#define SEEDS (LANES == 8 ? 4 : LANES == 4 ? 3 : 2) /* this many numbers have WORDS subsets */

/* Makes each number a group, those that end a hand's life soonest first. False past the bounds. */
OP int NAMED(sort_numbers)(uint32_t *numbers, const uint32_t *values, const uint32_t *copies, int size,
                           uint32_t cards, uint32_t worth) {
    uint32_t unsorted[NARROW_PADDED], risks[NARROW_PADDED], ranks[NARROW_PADDED];
    nvec scores = n_set(0);
    unsigned misfit = 0;
    for (int i = 0; i < size; i += WORDS) {
        nvec place = n_load(counting + i), present = n_below(place, n_set(size));
        nvec value = n_and(n_load(values + i), present), count = n_and(n_load(copies + i), present);
        /* Each against its mean, as in deck.pxd; the mean value is about worth / cards. */
        nvec risk = n_add(n_mul(value, n_set((cards - size) * cards)), n_mul(count, n_set(worth * size)));
        nvec hand = n_or(n_or(value, n_left(n_sub(count, n_set(1)), 8)), n_set(1 << 16));
        n_store(risks + i, n_or(n_left(risk, 5), place));
        n_store(unsorted + i, n_or(hand, n_left(n_mul_halves(value, count), 20)));
        misfit |= n_above(value, n_set(NARROW_VALUE)) | n_above(count, n_set(NARROW_COPIES));
        scores = n_add(scores, value);
    }
    if (misfit || n_sum(scores) > NARROW_SCORE) return 0;
    for (int i = 0; i < size; i += WORDS) {
        nvec risk = n_load(risks + i), rank = n_set(0);
        for (int j = 0; j < size; j++) rank = n_sub(rank, n_below(risk, n_set(risks[j])));
        n_store(ranks + i, rank);
    }
    for (int i = 0; i < size; i++) numbers[ranks[i]] = unsorted[i];
    return 1;
}

/* Appends those of the hands that stay live with a group, which can be drawn in `ways` ways. */
OP int NAMED(append)(narrow_hands *hands, int end, nvec key, nvec weight, uint32_t group, uint32_t ways) {
    nvec loss = n_add(n_dot_bytes(key, n_set(CROSSED(group))), n_set(OWN_LOSS(group)));
    unsigned live = n_above(n_right(key, 20), loss);
    n_store(hands->key + end, n_keep(n_sub(n_add(key, n_set(group & 0xfffff)), n_left(loss, 20)), live));
    n_store(hands->weight + end, n_keep(n_mul(weight, n_set(ways)), live));
    return end + n_count(live);
}

/* Stores the live subsets of the first `count` numbers; returns how many, or -1 if too many. */
OP int NAMED(store_hands)(narrow_hands *hands, const uint32_t *numbers, int count, uint32_t worth) {
    const nvec lane = n_load(counting), byte = n_set(255);
    nvec key = n_set(0), weight = n_set(1), loss;
    unsigned live;
    int end, next = SEEDS;
    for (int i = 0; i < SEEDS; i++) {
        nvec number = n_and(n_set(numbers[i]), n_below(n_set(0), n_and(lane, n_set(1 << i))));
        key = n_add(key, number);
        weight = n_mul_halves(weight, n_add(n_and(n_right(number, 8), byte), n_set(1)));
    }
    loss = n_add(n_right(key, 20), n_mul_halves(n_and(key, byte), n_and(n_right(key, 8), byte)));
    key = n_or(n_and(key, n_set(0xfffff)), n_left(n_less_halves(n_set(worth), loss), 20));
    live = n_above(n_set(worth), loss);
    if (count < SEEDS) live &= (1u << (1 << count)) - 1;
    n_store(hands->key, n_keep(key, live));
    n_store(hands->weight, n_keep(weight, live));
    end = n_count(live);

    if (count > next && (count - next) % 2) {
        end = NAMED(append)(hands, end, key, weight, numbers[next], COPIES(numbers[next]));
        next++;
    }
    /* Two numbers to a pass, since each pass waits for the stores of the last and ends on a wrong guess. */
    for (; next < count; next += 2) {
        const uint32_t a = numbers[next], b = numbers[next + 1];
        const int parents = end;
        if (4 * parents > NARROW_HANDS) return -1;
        for (int i = 0; i < parents; i += WORDS) {
            key = n_and(n_load(hands->key + i), n_below(lane, n_set(parents - i)));
            weight = n_load(hands->weight + i);
            end = NAMED(append)(hands, end, key, weight, a, COPIES(a));
            end = NAMED(append)(hands, end, key, weight, b, COPIES(b));
            end = NAMED(append)(hands, end, key, weight, a + b, COPIES(a) * COPIES(b));
        }
    }
    n_store(hands->key + end, n_set(0));
    n_store(hands->weight + end, n_set(0));
    return end;
}

#define BOTH_HALVES(x) n_set((x) * 0x10001)

OP void NAMED(prepare_pairs)(narrow_pairs *pairs, const uint32_t *numbers) {
    for (int at = 0; at < TAIL_PAIRS; at += WORDS) {
        nvec score = n_set(0), busts = score, worth = score, used = score, weight = BOTH_HALVES(1);
        for (int i = 0; i < NARROW_TAIL; i++) {
            nvec has = n_load(tail_members[i] + at), spare = n_and(has, BOTH_HALVES(BUSTS(numbers[i])));
            score = n_add(score, n_and(has, BOTH_HALVES(SCORE(numbers[i]))));
            worth = n_add(worth, n_and(has, BOTH_HALVES(WORTH(numbers[i]))));
            busts = n_add(busts, spare);
            weight = n_mul_halves(weight, n_add(spare, BOTH_HALVES(1)));
            used = n_or(used, has);
        }
        n_store(pairs->crossed + at, n_or(n_left(score, 8), busts));
        n_store(pairs->own_loss + at, n_add(worth, n_mul_halves(score, busts)));
        n_store(pairs->weight + at, n_and(weight, used));
    }
}

/* By size k: k! / (N (N-1) ... (N-k)), or 0 for a hand that is over. */
OP void NAMED(find_chances)(double *chance, int size, int room, double cards) {
    for (int k = 0; k < NARROW_CHANCES; k += LANES) {
        vec held = n_to_vec(n_load(counting + k - k % WORDS), k % WORDS != 0);
        vec ratio = v_div(v_max(held, v_set(1)), v_max(v_sub(v_set(cards), held), v_set(1)));
        v_store(chance + k, v_if_above(v_set(room), held, ratio, v_set(0)));
    }
    for (int k = 1; k <= size; k++) chance[k] *= chance[k - 1];
}

/* For half of the hands, adds the sums for two sizes in a row, each times its chance. */
OP vec NAMED(add_sizes)(vec sum, nvec fewer, nvec more, const double *chance, const uint32_t *keys, int second) {
    vec of_fewer, of_more;
    v_by_size(chance, keys + second * LANES, &of_fewer, &of_more);
    return v_fma(n_to_vec(more, second), of_more, v_fma(n_to_vec(fewer, second), of_fewer, sum));
}

/* The hands' gains with a subset in each half; the dead ones get 0. */
#define JOINED(gain, crossed, own_loss) \
    n_less_halves(gain, n_add(n_dot_bytes(risk, n_set(crossed)), n_set(own_loss)))
#define PAIR(i) n_dot_halves(JOINED(gain, pairs.crossed[i], pairs.own_loss[i]), n_set(pairs.weight[i]))
#define THREE_PAIRS(i) n_add(n_add(PAIR(i), PAIR(i + 1)), PAIR(i + 2))
#define FIVE_PAIRS(i) n_add(n_add(PAIR(i), PAIR(i + 1)), THREE_PAIRS(i + 2))
#define ADD_SIZES(joined, fewer_sums, more_sums)                                  \
    fewer = fewer_sums, more = more_sums;                                         \
    low = NAMED(add_sizes)(low, fewer, more, chance + joined, hands.key + i, 0);  \
    high = NAMED(add_sizes)(high, fewer, more, chance + joined, hands.key + i, 1)

static TARGET double NAMED(narrow_walk)(const int32_t *values, const int32_t *copies, int size, int room,
                                        int64_t cards, int64_t worth) {
    narrow_hands hands;
    narrow_pairs pairs;
    uint32_t numbers[NARROW_SIZE], tail = 0, tail_ways = 1;
    double chance[NARROW_CHANCES];
    const int stored = size - NARROW_TAIL;
    int end;
    vec total = v_set(0);
    nvec weight_bits = n_set(0);
    if (size < NARROW_TAIL || size > NARROW_SIZE ||
        !NAMED(sort_numbers)(numbers, (const uint32_t *)values, (const uint32_t *)copies, size, (uint32_t)cards,
                             (uint32_t)worth))
        return -1;
    NAMED(find_chances)(chance, size, room, (double)cards);
    NAMED(prepare_pairs)(&pairs, numbers + stored);
    for (int i = stored; i < size; i++) tail += numbers[i], tail_ways *= COPIES(numbers[i]);
    end = NAMED(store_hands)(&hands, numbers, stored, (uint32_t)worth);
    if (end < 0) return -1;

    for (int i = 0; i < end; i += WORDS) {
        nvec key = n_load(hands.key + i), weight = n_load(hands.weight + i), own_gain = n_right(key, 20);
        nvec gain = n_or(own_gain, n_left(own_gain, 16)), risk = n_or(n_and(key, n_set(0xffff)), n_left(key, 16));
        nvec fewer, more;
        vec low = v_set(0), high = low;
        ADD_SIZES(0, own_gain, THREE_PAIRS(0));
        ADD_SIZES(2, FIVE_PAIRS(3), FIVE_PAIRS(8));
        ADD_SIZES(4, THREE_PAIRS(13), n_mul(JOINED(own_gain, CROSSED(tail), OWN_LOSS(tail)), n_set(tail_ways)));
        total = v_add(total, v_fma(low, n_to_vec(weight, 0), v_mul(high, n_to_vec(weight, 1))));
        weight_bits = n_or(weight_bits, weight);
    }
    /* Every subset of a stored hand is stored, so no weight can wrap unless another shows here. */
    return n_above(n_right(weight_bits, NARROW_WEIGHT_BITS), n_set(0)) ? -1 : v_sum(total);
}
