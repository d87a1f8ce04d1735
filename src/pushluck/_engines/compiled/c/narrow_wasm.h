/* The operations of narrow.h, four lanes at a time. */
typedef v128_t nvec;
OP nvec n_load(const uint32_t *from) { return wasm_v128_load(from); }
OP void n_store(uint32_t *to, nvec a) { wasm_v128_store(to, a); }
OP nvec n_set(uint32_t a) { return wasm_u32x4_splat(a); }
OP nvec n_add(nvec a, nvec b) { return wasm_i32x4_add(a, b); }
OP nvec n_sub(nvec a, nvec b) { return wasm_i32x4_sub(a, b); }
OP nvec n_mul(nvec a, nvec b) { return wasm_i32x4_mul(a, b); }
OP nvec n_and(nvec a, nvec b) { return wasm_v128_and(a, b); }
OP nvec n_or(nvec a, nvec b) { return wasm_v128_or(a, b); }
OP nvec n_left(nvec a, int bits) { return wasm_i32x4_shl(a, bits); }
OP nvec n_right(nvec a, int bits) { return wasm_u32x4_shr(a, bits); }
OP nvec n_below(nvec a, nvec b) { return wasm_i32x4_lt(a, b); }
OP unsigned n_above(nvec a, nvec b) { return wasm_i32x4_bitmask(n_below(b, a)); }
OP void n_store_kept(uint32_t *to, nvec a, unsigned mask) {
    n_store(to, wasm_i8x16_swizzle(a, wasm_v128_load(kept_bytes[mask])));
}
OP int n_count(unsigned mask) { return (int)subset_size[mask]; }
OP uint32_t n_sum(nvec a) {
    a = n_add(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
    return wasm_u32x4_extract_lane(a, 0) + wasm_u32x4_extract_lane(a, 1);
}
OP nvec n_low_halves(nvec a, nvec b) { return wasm_i16x8_shuffle(a, b, 0, 8, 2, 10, 4, 12, 6, 14); }
OP nvec n_high_halves(nvec a, nvec b) { return wasm_i16x8_shuffle(a, b, 1, 9, 3, 11, 5, 13, 7, 15); }
OP nvec n_mul_halves(nvec a, nvec b) { return wasm_i16x8_mul(a, b); }
OP nvec n_less_halves(nvec a, nvec b) { return wasm_u16x8_sub_sat(a, b); }
OP nvec n_dot_bytes(nvec a, nvec b) {
    const nvec low = n_set(0x00ff00ff);
    return wasm_i16x8_add(n_mul_halves(n_and(a, low), n_and(b, low)),
                          n_mul_halves(wasm_u16x8_shr(a, 8), wasm_u16x8_shr(b, 8)));
}
OP nvec n_dot_halves(nvec a, nvec b) { return wasm_i32x4_dot_i16x8(a, b); }
OP vec n_to_vec(nvec a, int second) {
    return wasm_f64x2_convert_low_i32x4(second ? wasm_i32x4_shuffle(a, a, 2, 3, 2, 3) : a);
}
OP double v_sum(vec a) { return wasm_f64x2_extract_lane(a, 0) + wasm_f64x2_extract_lane(a, 1); }
