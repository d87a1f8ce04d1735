/* The operations of narrow.h, eight lanes at a time. */
typedef __m256i nvec;
OP nvec n_load(const uint32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
OP void n_store(uint32_t *to, nvec a) { _mm256_storeu_si256((__m256i *)to, a); }
OP nvec n_set(uint32_t a) { return _mm256_set1_epi32((int)a); }
OP nvec n_add(nvec a, nvec b) { return _mm256_add_epi32(a, b); }
OP nvec n_sub(nvec a, nvec b) { return _mm256_sub_epi32(a, b); }
OP nvec n_mul(nvec a, nvec b) { return _mm256_mullo_epi32(a, b); }
OP nvec n_and(nvec a, nvec b) { return _mm256_and_si256(a, b); }
OP nvec n_or(nvec a, nvec b) { return _mm256_or_si256(a, b); }
OP nvec n_left(nvec a, int bits) { return _mm256_slli_epi32(a, bits); }
OP nvec n_right(nvec a, int bits) { return _mm256_srli_epi32(a, bits); }
OP nvec n_below(nvec a, nvec b) { return _mm256_cmpgt_epi32(b, a); }
OP unsigned n_above(nvec a, nvec b) { return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(n_below(b, a))); }
/* Four lanes at a time, as a permute across all eight is slow on AMD. */
OP void store_four(uint32_t *to, __m128i a, unsigned mask) {
    _mm_storeu_si128((__m128i *)to, _mm_shuffle_epi8(a, _mm_loadu_si128((const __m128i *)kept_bytes[mask])));
}
OP void n_store_kept(uint32_t *to, nvec a, unsigned mask) {
    store_four(to, _mm256_castsi256_si128(a), mask & 15);
    store_four(to + count_lanes(mask & 15), _mm256_extracti128_si256(a, 1), mask >> 4);
}
OP int n_count(unsigned mask) { return count_lanes(mask); }
OP uint32_t n_sum(nvec a) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    sum = _mm_add_epi32(sum, _mm_srli_si128(sum, 8));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_si128(sum, 4)));
}
OP nvec n_low_halves(nvec a, nvec b) { return _mm256_blend_epi16(a, n_left(b, 16), 0xaa); }
OP nvec n_high_halves(nvec a, nvec b) { return _mm256_blend_epi16(n_right(a, 16), b, 0xaa); }
OP nvec n_mul_halves(nvec a, nvec b) { return _mm256_mullo_epi16(a, b); }
OP nvec n_less_halves(nvec a, nvec b) { return _mm256_subs_epu16(a, b); }
OP nvec n_dot_bytes(nvec a, nvec b) { return _mm256_maddubs_epi16(a, b); }
OP nvec n_dot_halves(nvec a, nvec b) { return _mm256_madd_epi16(a, b); }
OP vec n_to_vec(nvec a, int second) {
    return _mm256_cvtepi32_pd(second ? _mm256_extracti128_si256(a, 1) : _mm256_castsi256_si128(a));
}
OP double v_sum(vec a) {
    __m128d sum = _mm_add_pd(_mm256_castpd256_pd128(a), _mm256_extractf128_pd(a, 1));
    return _mm_cvtsd_f64(_mm_add_sd(sum, _mm_unpackhi_pd(sum, sum)));
}
