/* The operations of each_isa.h, four lanes at a time. */
#include <immintrin.h>
#undef ISA
#undef LANES
#undef TARGET
#define ISA avx2
#define LANES 4
#define TARGET PL_ALLOW("avx2,fma,popcnt")

/* AVX2 has no compress: for each mask, the 32-bit halves that a permute should fetch. */
static const int32_t kept_halves[16][8] = {
    {0},          {0, 1},             {2, 3},             {0, 1, 2, 3},
    {4, 5},       {0, 1, 4, 5},       {2, 3, 4, 5},       {0, 1, 2, 3, 4, 5},
    {6, 7},       {0, 1, 6, 7},       {2, 3, 6, 7},       {0, 1, 2, 3, 6, 7},
    {4, 5, 6, 7}, {0, 1, 4, 5, 6, 7}, {2, 3, 4, 5, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7},
};

typedef __m256d vec;
OP vec v_load(const double *from) { return _mm256_loadu_pd(from); }
OP void v_store(double *to, vec a) { _mm256_storeu_pd(to, a); }
OP vec v_set(double a) { return _mm256_set1_pd(a); }
OP vec v_add(vec a, vec b) { return _mm256_add_pd(a, b); }
OP vec v_sub(vec a, vec b) { return _mm256_sub_pd(a, b); }
OP vec v_mul(vec a, vec b) { return _mm256_mul_pd(a, b); }
OP vec v_div(vec a, vec b) { return _mm256_div_pd(a, b); }
OP vec v_fma(vec a, vec b, vec c) { return _mm256_fmadd_pd(a, b, c); }
OP vec v_max(vec a, vec b) { return _mm256_max_pd(a, b); }
OP vec v_min(vec a, vec b) { return _mm256_min_pd(a, b); }
OP vec v_if_above(vec a, vec b, vec yes, vec no) {
    return _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_GT_OQ));
}

typedef __m256i ivec;
OP ivec i_load(const int64_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
OP void i_store(int64_t *to, ivec a) { _mm256_storeu_si256((__m256i *)to, a); }
OP ivec i_set(int64_t a) { return _mm256_set1_epi64x(a); }
OP ivec i_add(ivec a, ivec b) { return _mm256_add_epi64(a, b); }
OP ivec i_sub(ivec a, ivec b) { return _mm256_sub_epi64(a, b); }
OP ivec i_and(ivec a, ivec b) { return _mm256_and_si256(a, b); }
OP ivec i_shift(ivec a, int bits) { return _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits)); }
OP ivec i_mul32(ivec a, ivec b) { return _mm256_mul_epu32(a, b); }
OP unsigned i_above(ivec a, ivec b) {
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(a, b)));
}
OP ivec i_keep(ivec a, unsigned mask) {
    return _mm256_permutevar8x32_epi32(a, _mm256_loadu_si256((const __m256i *)kept_halves[mask]));
}
OP vec v_keep(vec a, unsigned mask) {
    return _mm256_castsi256_pd(i_keep(_mm256_castpd_si256(a), mask));
}
OP vec i_to_vec(ivec a) {
    /* An integer below 2^52 is the mantissa of 2^52 plus itself. */
    const vec offset = v_set(4503599627370496.0);
    return v_sub(_mm256_or_pd(_mm256_castsi256_pd(a), offset), offset);
}
OP vec v_lookup(const double *table, ivec index) {
    int64_t at[4]; /* four loads beat a gather on AMD, and on Intel with its microcode fix */
    i_store(at, index);
    return _mm256_setr_pd(table[at[0]], table[at[1]], table[at[2]], table[at[3]]);
}
OP vec v_pick(vec a, ivec halves) { return _mm256_castps_pd(_mm256_permutevar8x32_ps(_mm256_castpd_ps(a), halves)); }
OP int count_lanes(unsigned mask) { return (int)_mm_popcnt_u32(mask); }
