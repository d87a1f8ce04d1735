/* The whole walk for contest-sized decks, in 32-bit lanes: about three times as fast.
 *
 * With 9 or more different values below 20 and at most 13 copies of each, a hand packs as
 * gain << 20 | size << 16 | busts << 8 | score. Its weight fits too: a product past 2^32
 * needs a score of 81 and 50 busts, and no such hand is live at a worth of 2,470 or less. */

#define NARROW_TAIL 5
#define NARROW_HANDS 4096
#define WORDS(x) _mm512_set1_epi16((short)(x))
#define DWORDS(x) _mm512_set1_epi32((int)(x))

/* The tail's subsets of one to four numbers, two of one size to a 32-bit pair. Bit j of
 * mask i says whether the j-th subset has number i; the sizes take 3, 5, 5 and 3 pairs. */
static const uint32_t tail_members[NARROW_TAIL] = {0x3c3f03c1, 0x5dc71c42, 0x6ed96484, 0x776aa908, 0x7bb4d210};
static const uint32_t tail_subsets = 0x7fffffdf;

typedef struct {
    int32_t risk[16];   /* bytes: busts, score */
    int32_t loss[16];   /* words: what the subset alone takes from a gain */
    int32_t weight[16]; /* words */
} narrow_tail;

OP int is_narrow(const int32_t *value, const int32_t *copies, int size) {
    unsigned misfit = 0;
    if (size < 4 + NARROW_TAIL || size > 20 || value[0] >= 20) return 0;
    for (int i = 0; i < size; i += 16) {
        unsigned rest = (1u << (size - i)) - 1;
        __mmask16 numbers = (__mmask16)rest, pairs = (__mmask16)(rest >> 1);
        misfit |= _mm512_cmpgt_epi32_mask(_mm512_maskz_loadu_epi32(numbers, copies + i), DWORDS(13));
        misfit |= _mm512_mask_cmple_epi32_mask(pairs, _mm512_maskz_loadu_epi32(pairs, value + i),
                                               _mm512_maskz_loadu_epi32(pairs, value + i + 1));
    }
    return !misfit;
}

/* Stores the live subsets of the first `count` numbers; returns how many, or -1 if too many. */
OP int narrow_hands(int32_t *keys, int32_t *weights, const int32_t *value, const int32_t *copies,
                    int count, int worth) {
    static const __mmask16 members[4] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
    __m512i key = DWORDS((uint32_t)worth << 20), weight = DWORDS(1), loss;
    __mmask16 live;
    int end;
    for (int i = 0; i < 4; i++) {
        uint32_t step = (1u << 16 | (copies[i] - 1) << 8 | value[i]) - ((uint32_t)(value[i] * copies[i]) << 20);
        key = _mm512_mask_add_epi32(key, members[i], key, DWORDS(step));
        weight = _mm512_mask_mullo_epi32(weight, members[i], weight, DWORDS(copies[i]));
    }
    loss = _mm512_mullo_epi16(_mm512_and_si512(key, DWORDS(0xff)),
                              _mm512_and_si512(_mm512_srli_epi32(key, 8), DWORDS(0xff)));
    live = _mm512_cmpgt_epi32_mask(_mm512_srli_epi32(key, 20), loss);
    key = _mm512_sub_epi32(key, _mm512_slli_epi32(loss, 20));
    _mm512_storeu_si512(keys, _mm512_mask_compress_epi32(key, live, key));
    _mm512_storeu_si512(weights, _mm512_mask_compress_epi32(weight, live, weight));
    end = count_lanes(live);

    for (int number = 4; number < count; number++) {
        const int v = value[number], spare = copies[number] - 1, parents = end;
        const __m512i per_risk = DWORDS(v << 8 | spare), own_loss = DWORDS(v * (2 * spare + 1));
        const __m512i step = DWORDS(1 << 16 | spare << 8 | v), factor = DWORDS(spare + 1);
        if (2 * end > NARROW_HANDS) return -1;
        for (int i = 0; i < parents; i += 16) {
            __mmask16 in_range = (__mmask16)(parents - i < 16 ? (1u << (parents - i)) - 1 : 0xffff);
            key = _mm512_loadu_si512(keys + i);
            weight = _mm512_mullo_epi32(_mm512_loadu_si512(weights + i), factor);
            loss = _mm512_add_epi32(_mm512_maddubs_epi16(key, per_risk), own_loss);
            live = _mm512_mask_cmpgt_epi32_mask(in_range, _mm512_srli_epi32(key, 20), loss);
            key = _mm512_sub_epi32(_mm512_add_epi32(key, step), _mm512_slli_epi32(loss, 20));
            _mm512_storeu_si512(keys + end, _mm512_mask_compress_epi32(key, live, key));
            _mm512_storeu_si512(weights + end, _mm512_mask_compress_epi32(weight, live, weight));
            end += count_lanes(live);
        }
    }
    return end;
}

OP void prepare_narrow_tail(narrow_tail *tail, const int32_t *value, const int32_t *copies) {
    __m512i risk = WORDS(0), loss = risk, weight = _mm512_maskz_set1_epi16(tail_subsets, 1);
    for (int i = 0; i < NARROW_TAIL; i++) {
        risk = _mm512_mask_add_epi16(risk, tail_members[i], risk, WORDS(value[i] << 8 | (copies[i] - 1)));
        loss = _mm512_mask_add_epi16(loss, tail_members[i], loss, WORDS(value[i] * copies[i]));
        weight = _mm512_mask_mullo_epi16(weight, tail_members[i], weight, WORDS(copies[i]));
    }
    loss = _mm512_add_epi16(loss, _mm512_mullo_epi16(_mm512_srli_epi16(risk, 8), _mm512_and_si512(risk, WORDS(0xff))));
    _mm512_storeu_si512(tail->risk, risk);
    _mm512_storeu_si512(tail->loss, loss);
    _mm512_storeu_si512(tail->weight, weight);
}

/* For 16 hands, the weighted gains with a pair of subsets. Saturation drops the dead ones. */
OP __m512i pair_gains(__m512i risk, __m512i gain, int32_t own_risk, int32_t own_loss, int32_t weight) {
    gain = _mm512_subs_epu16(gain, DWORDS(own_loss));
    gain = _mm512_subs_epu16(gain, _mm512_maddubs_epi16(risk, DWORDS(own_risk)));
    return _mm512_madd_epi16(gain, DWORDS(weight));
}

#define PAIR(i) pair_gains(risk, gain, tail.risk[i], tail.loss[i], tail.weight[i])
#define THREE_PAIRS(i) _mm512_add_epi32(_mm512_add_epi32(PAIR(i), PAIR(i + 1)), PAIR(i + 2))
#define FIVE_PAIRS(i) _mm512_add_epi32(_mm512_add_epi32(PAIR(i), PAIR(i + 1)), THREE_PAIRS(i + 2))
#define LOW_HALF(x) _mm512_castsi512_si256(x)
#define HIGH_HALF(x) _mm512_extracti64x4_epi64(x, 1)
#define ADD_SIZE(table, sums)                                                                     \
    sum = sums;                                                                                   \
    low = v_fma(_mm512_cvtepi32_pd(LOW_HALF(sum)),                                                \
                _mm512_permutex2var_pd(v_load(table), low_size, v_load(table + 8)), low);         \
    high = v_fma(_mm512_cvtepi32_pd(HIGH_HALF(sum)),                                              \
                 _mm512_permutex2var_pd(v_load(table), high_size, v_load(table + 8)), high)

static TARGET double narrow_walk(const int32_t *value, const int32_t *copies, int size, int room) {
    int cards = 0, worth = 0;
    int32_t keys[NARROW_HANDS + 16], weights[NARROW_HANDS + 16];
    double chance[16 + NARROW_TAIL] = {0}; /* by size k: k! / (N (N-1) ... (N-k)) */
    const int stored = size - NARROW_TAIL;
    int end, all_score = 0, all_busts = 0, all_loss = 0, all_weight = 1;
    narrow_tail tail;
    vec total = v_set(0);
    if (!is_narrow(value, copies, size)) return -1;

    for (int i = 0; i < size; i++) cards += copies[i], worth += copies[i] * value[i];
    chance[0] = 1.0 / (double)cards;
    for (int k = 1; k <= size && k < room; k++) chance[k] = chance[k - 1] * (k / (double)(cards - k));
    prepare_narrow_tail(&tail, value + stored, copies + stored);
    for (int i = stored; i < size; i++) {
        all_score += value[i], all_busts += copies[i] - 1;
        all_loss += value[i] * copies[i], all_weight *= copies[i];
    }
    all_loss += all_score * all_busts;
    end = narrow_hands(keys, weights, value, copies, stored, (int)worth);
    if (end < 0) return -1;

    for (int i = 0; i < end; i += 16) {
        __mmask16 in_range = (__mmask16)(end - i < 16 ? (1u << (end - i)) - 1 : 0xffff);
        __m512i key = _mm512_maskz_loadu_epi32(in_range, keys + i), weight = _mm512_loadu_si512(weights + i);
        __m512i own_gain = _mm512_srli_epi32(key, 20), held = _mm512_srli_epi32(key, 16), sum;
        __m512i gain = _mm512_or_si512(own_gain, _mm512_slli_epi32(own_gain, 16));
        __m512i risk = _mm512_mask_blend_epi16(0xaaaaaaaa, key, _mm512_slli_epi32(key, 16));
        /* A permute reads only the low four bits of an index. */
        __m512i low_size = _mm512_cvtepu32_epi64(LOW_HALF(held)), high_size = _mm512_cvtepu32_epi64(HIGH_HALF(held));
        vec low = v_set(0), high = low;
        ADD_SIZE(chance, own_gain);
        ADD_SIZE(chance + 1, THREE_PAIRS(0));
        ADD_SIZE(chance + 2, FIVE_PAIRS(3));
        ADD_SIZE(chance + 3, FIVE_PAIRS(8));
        ADD_SIZE(chance + 4, THREE_PAIRS(13));
        ADD_SIZE(chance + 5, _mm512_mullo_epi32(pair_gains(risk, own_gain, all_score << 8 | all_busts, all_loss, 1), DWORDS(all_weight)));
        total = v_add(total, v_fma(low, _mm512_cvtepu32_pd(LOW_HALF(weight)),
                                   v_mul(high, _mm512_cvtepu32_pd(HIGH_HALF(weight)))));
    }
    return _mm512_reduce_add_pd(total);
}
