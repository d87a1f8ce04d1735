/* The operations of each_isa.h, two lanes at a time. */
#include <arm_neon.h>
#undef ISA
#undef LANES
#define ISA neon
#define LANES 2

typedef float64x2_t vec;
OP vec v_load(const double *from) { return vld1q_f64(from); }
OP void v_store(double *to, vec a) { vst1q_f64(to, a); }
OP vec v_set(double a) { return vdupq_n_f64(a); }
OP vec v_add(vec a, vec b) { return vaddq_f64(a, b); }
OP vec v_sub(vec a, vec b) { return vsubq_f64(a, b); }
OP vec v_mul(vec a, vec b) { return vmulq_f64(a, b); }
OP vec v_div(vec a, vec b) { return vdivq_f64(a, b); }
OP vec v_fma(vec a, vec b, vec c) { return vfmaq_f64(c, a, b); }
OP vec v_max(vec a, vec b) { return vmaxq_f64(a, b); }
OP vec v_min(vec a, vec b) { return vminq_f64(a, b); }
OP vec v_if_above(vec a, vec b, vec yes, vec no) { return vbslq_f64(vcgtq_f64(a, b), yes, no); }
OP vec v_keep(vec a, unsigned mask) {
    return vbslq_f64(vdupq_n_u64(0 - (uint64_t)(mask & 1)), a, vdupq_laneq_f64(a, 1));
}

typedef int64x2_t ivec;
OP ivec i_load(const int64_t *from) { return vld1q_s64(from); }
OP void i_store(int64_t *to, ivec a) { vst1q_s64(to, a); }
OP ivec i_set(int64_t a) { return vdupq_n_s64(a); }
OP ivec i_add(ivec a, ivec b) { return vaddq_s64(a, b); }
OP ivec i_sub(ivec a, ivec b) { return vsubq_s64(a, b); }
OP ivec i_and(ivec a, ivec b) { return vandq_s64(a, b); }
OP ivec i_shift(ivec a, int bits) {
    return vreinterpretq_s64_u64(vshlq_u64(vreinterpretq_u64_s64(a), vdupq_n_s64(-bits)));
}
OP ivec i_mul32(ivec a, ivec b) {
    return vreinterpretq_s64_u64(vmull_u32(vreinterpret_u32_s32(vmovn_s64(a)), vreinterpret_u32_s32(vmovn_s64(b))));
}
OP unsigned i_above(ivec a, ivec b) {
    uint64x2_t above = vcgtq_s64(a, b);
    return (unsigned)((vgetq_lane_u64(above, 0) & 1) | (vgetq_lane_u64(above, 1) & 2));
}
OP ivec i_keep(ivec a, unsigned mask) {
    return vreinterpretq_s64_f64(v_keep(vreinterpretq_f64_s64(a), mask));
}
OP vec i_to_vec(ivec a) { return vcvtq_f64_s64(a); }
OP vec v_lookup(const double *table, ivec index) {
    return vcombine_f64(vld1_f64(table + vgetq_lane_s64(index, 0)),
                        vld1_f64(table + vgetq_lane_s64(index, 1)));
}
OP vec v_pick(vec a, ivec halves) { return (void)halves, vdupq_laneq_f64(a, 1); }
OP int count_lanes(unsigned mask) { return (int)(mask - (mask >> 1)); }
