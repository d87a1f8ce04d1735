/* The operations of each_isa.h, eight lanes at a time. */
#include <immintrin.h>
#undef ISA
#undef LANES
#undef TARGET
#define ISA avx512
#define LANES 8
#define TARGET PL_ALLOW("avx512f,avx512dq,avx512bw,fma,popcnt")

typedef __m512d vec;
OP vec v_load(const double *from) { return _mm512_loadu_pd(from); }
OP void v_store(double *to, vec a) { _mm512_storeu_pd(to, a); }
OP vec v_set(double a) { return _mm512_set1_pd(a); }
OP vec v_add(vec a, vec b) { return _mm512_add_pd(a, b); }
OP vec v_sub(vec a, vec b) { return _mm512_sub_pd(a, b); }
OP vec v_mul(vec a, vec b) { return _mm512_mul_pd(a, b); }
OP vec v_div(vec a, vec b) { return _mm512_div_pd(a, b); }
OP vec v_fma(vec a, vec b, vec c) { return _mm512_fmadd_pd(a, b, c); }
OP vec v_max(vec a, vec b) { return _mm512_max_pd(a, b); }
OP vec v_min(vec a, vec b) { return _mm512_min_pd(a, b); }
OP vec v_if_above(vec a, vec b, vec yes, vec no) {
    return _mm512_mask_blend_pd(_mm512_cmp_pd_mask(a, b, _CMP_GT_OQ), no, yes);
}
/* Compressing into a register and storing that is much faster on Zen 4 than a compress-store. */
OP vec v_keep(vec a, unsigned mask) { return _mm512_mask_compress_pd(a, (__mmask8)mask, a); }

typedef __m512i ivec;
OP ivec i_load(const int64_t *from) { return _mm512_loadu_si512(from); }
OP void i_store(int64_t *to, ivec a) { _mm512_storeu_si512(to, a); }
OP ivec i_set(int64_t a) { return _mm512_set1_epi64(a); }
OP ivec i_add(ivec a, ivec b) { return _mm512_add_epi64(a, b); }
OP ivec i_sub(ivec a, ivec b) { return _mm512_sub_epi64(a, b); }
OP ivec i_and(ivec a, ivec b) { return _mm512_and_si512(a, b); }
OP ivec i_shift(ivec a, int bits) { return _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits)); }
OP ivec i_mul32(ivec a, ivec b) { return _mm512_mul_epu32(a, b); }
OP unsigned i_above(ivec a, ivec b) {
    __mmask8 mask = _mm512_cmpgt_epi64_mask(a, b);
    PL_HOLD_MASK(mask);
    return mask;
}
OP ivec i_keep(ivec a, unsigned mask) { return _mm512_mask_compress_epi64(a, (__mmask8)mask, a); }
OP vec i_to_vec(ivec a) { return _mm512_cvtepi64_pd(a); }
OP vec v_lookup(const double *table, ivec index) {
    if (i_above(index, i_set(15))) return _mm512_i64gather_pd(index, table, 8);
    return _mm512_permutex2var_pd(v_load(table), index, v_load(table + 8));
}
OP vec v_pick(vec a, ivec halves) {
    return _mm512_castsi512_pd(_mm512_permutexvar_epi32(halves, _mm512_castpd_si512(a)));
}
OP int count_lanes(unsigned mask) { return (int)_mm_popcnt_u32(mask); }
