/* The operations of narrow.h, sixteen lanes at a time. */
typedef __m512i nvec;
OP nvec n_load(const uint32_t *from) { return _mm512_loadu_si512(from); }
OP void n_store(uint32_t *to, nvec a) { _mm512_storeu_si512(to, a); }
OP nvec n_set(uint32_t a) { return _mm512_set1_epi32((int)a); }
OP nvec n_add(nvec a, nvec b) { return _mm512_add_epi32(a, b); }
OP nvec n_sub(nvec a, nvec b) { return _mm512_sub_epi32(a, b); }
OP nvec n_mul(nvec a, nvec b) { return _mm512_mullo_epi32(a, b); }
OP nvec n_and(nvec a, nvec b) { return _mm512_and_si512(a, b); }
OP nvec n_or(nvec a, nvec b) { return _mm512_or_si512(a, b); }
OP nvec n_left(nvec a, int bits) { return _mm512_sllv_epi32(a, n_set(bits)); }
OP nvec n_right(nvec a, int bits) { return _mm512_srlv_epi32(a, n_set(bits)); }
OP nvec n_below(nvec a, nvec b) { return _mm512_srai_epi32(n_sub(a, b), 31); }
OP unsigned n_above(nvec a, nvec b) {
    __mmask16 mask = _mm512_cmpgt_epi32_mask(a, b);
    PL_HOLD_MASK(mask);
    return mask;
}
OP void n_store_kept(uint32_t *to, nvec a, unsigned mask) {
    n_store(to, _mm512_mask_compress_epi32(a, (__mmask16)mask, a));
}
OP int n_count(unsigned mask) { return count_lanes(mask); }
OP uint32_t n_sum(nvec a) { return (uint32_t)_mm512_reduce_add_epi32(a); }
OP nvec n_low_halves(nvec a, nvec b) { return _mm512_mask_blend_epi16(0xaaaaaaaa, a, n_left(b, 16)); }
OP nvec n_high_halves(nvec a, nvec b) { return _mm512_mask_blend_epi16(0xaaaaaaaa, n_right(a, 16), b); }
OP nvec n_mul_halves(nvec a, nvec b) { return _mm512_mullo_epi16(a, b); }
OP nvec n_less_halves(nvec a, nvec b) { return _mm512_subs_epu16(a, b); }
OP nvec n_dot_bytes(nvec a, nvec b) { return _mm512_maddubs_epi16(a, b); }
OP nvec n_dot_halves(nvec a, nvec b) { return _mm512_madd_epi16(a, b); }
OP vec n_to_vec(nvec a, int second) {
    return _mm512_cvtepi32_pd(second ? _mm512_extracti64x4_epi64(a, 1) : _mm512_castsi512_si256(a));
}
OP double v_sum(vec a) { return _mm512_reduce_add_pd(a); }
