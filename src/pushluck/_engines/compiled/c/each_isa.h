/* Compiles the steps in the file named by PL_STEPS once for each instruction set.
 *
 * A vector_*.h file gives LANES, TARGET and these operations, on `vec` (doubles)
 * and `ivec` (64-bit integers). Every name gets that set's suffix. */
#include "portable.h"

#define PL_PASTE(name, isa) name##_##isa
#define PL_SUFFIX(name, isa) PL_PASTE(name, isa)
#define NAMED(name) PL_SUFFIX(name, ISA)
#define OP PL_INLINE TARGET

#define vec NAMED(vec)
#define v_load NAMED(v_load)
#define v_store NAMED(v_store)
#define v_set NAMED(v_set)
#define v_add NAMED(v_add)
#define v_sub NAMED(v_sub)
#define v_mul NAMED(v_mul)
#define v_div NAMED(v_div)
#define v_fma NAMED(v_fma)           /* a * b + c, fused where the CPU can */
#define v_max NAMED(v_max)
#define v_min NAMED(v_min)
#define v_if_above NAMED(v_if_above) /* a > b ? yes : no */
#define v_lookup NAMED(v_lookup)     /* table[index]; the table has 16 entries or more */
#define v_keep NAMED(v_keep)         /* the lanes in a mask, moved to the front */
#define ivec NAMED(ivec)
#define v_pick NAMED(v_pick)         /* for each lane a later one, j, given as 2j | (2j + 1) << 32 */
#define i_load NAMED(i_load)
#define i_store NAMED(i_store)
#define i_set NAMED(i_set)
#define i_add NAMED(i_add)
#define i_sub NAMED(i_sub)
#define i_and NAMED(i_and)
#define i_shift NAMED(i_shift)       /* right, filling with zeros */
#define i_mul32 NAMED(i_mul32)       /* the product of the low halves, unsigned */
#define i_above NAMED(i_above)       /* a mask with one bit for each lane where a > b */
#define i_keep NAMED(i_keep)
#define i_to_vec NAMED(i_to_vec)     /* for 0 <= lane < 2^52 */
#define count_lanes NAMED(count_lanes)

#include "vector_scalar.h"
#include PL_STEPS

#if defined(PL_X86)
#include "vector_avx2.h"
#include PL_STEPS
#include "vector_avx512.h"
#include PL_STEPS
#define PL_CHOOSE(isa) \
    ((isa) == PL_AVX512 ? &steps_avx512 : (isa) == PL_AVX2 ? &steps_avx2 : &steps_scalar)
#elif defined(PL_ARM)
#include "vector_neon.h"
#include PL_STEPS
#define PL_CHOOSE(isa) ((isa) == PL_NEON ? &steps_neon : &steps_scalar)
#elif defined(PL_WASM)
#include "vector_wasm.h"
#include PL_STEPS
#define PL_CHOOSE(isa) ((isa) == PL_WASM_SIMD ? &steps_wasm : &steps_scalar)
#else
#define PL_CHOOSE(isa) ((void)(isa), &steps_scalar)
#endif
