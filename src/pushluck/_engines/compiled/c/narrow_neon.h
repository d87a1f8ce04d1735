/* The operations of narrow.h, four lanes at a time. */
typedef uint32x4_t nvec;
OP uint16x8_t halves(nvec a) { return vreinterpretq_u16_u32(a); }
OP nvec n_load(const uint32_t *from) { return vld1q_u32(from); }
OP void n_store(uint32_t *to, nvec a) { vst1q_u32(to, a); }
OP nvec n_set(uint32_t a) { return vdupq_n_u32(a); }
OP nvec n_add(nvec a, nvec b) { return vaddq_u32(a, b); }
OP nvec n_sub(nvec a, nvec b) { return vsubq_u32(a, b); }
OP nvec n_mul(nvec a, nvec b) { return vmulq_u32(a, b); }
OP nvec n_and(nvec a, nvec b) { return vandq_u32(a, b); }
OP nvec n_or(nvec a, nvec b) { return vorrq_u32(a, b); }
OP nvec n_left(nvec a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
OP nvec n_right(nvec a, int bits) { return vshlq_u32(a, vdupq_n_s32(-bits)); }
OP nvec n_below(nvec a, nvec b) { return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)); }
OP uint32_t n_sum(nvec a) { return vaddvq_u32(a); }
OP unsigned n_above(nvec a, nvec b) {
    return n_sum(n_and(n_below(b, a), vshlq_u32(n_set(1), vreinterpretq_s32_u32(n_load(counting)))));
}
OP void n_store_kept(uint32_t *to, nvec a, unsigned mask) {
    n_store(to, vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), vld1q_u8(kept_bytes[mask]))));
}
OP int n_count(unsigned mask) { return (int)subset_size[mask]; }
OP nvec n_low_halves(nvec a, nvec b) { return vreinterpretq_u32_u16(vtrn1q_u16(halves(a), halves(b))); }
OP nvec n_high_halves(nvec a, nvec b) { return vreinterpretq_u32_u16(vtrn2q_u16(halves(a), halves(b))); }
OP nvec n_mul_halves(nvec a, nvec b) { return vreinterpretq_u32_u16(vmulq_u16(halves(a), halves(b))); }
OP nvec n_less_halves(nvec a, nvec b) { return vreinterpretq_u32_u16(vqsubq_u16(halves(a), halves(b))); }
OP nvec n_dot_bytes(nvec a, nvec b) {
    uint8x16_t x = vreinterpretq_u8_u32(a), y = vreinterpretq_u8_u32(b);
    return vreinterpretq_u32_u16(vpaddq_u16(vmull_u8(vget_low_u8(x), vget_low_u8(y)), vmull_high_u8(x, y)));
}
OP nvec n_dot_halves(nvec a, nvec b) {
    return vpaddq_u32(vmull_u16(vget_low_u16(halves(a)), vget_low_u16(halves(b))), vmull_high_u16(halves(a), halves(b)));
}
OP vec n_to_vec(nvec a, int second) { return vcvtq_f64_u64(second ? vmovl_high_u32(a) : vmovl_u32(vget_low_u32(a))); }
OP double v_sum(vec a) { return vaddvq_f64(a); }
