/* Everything that differs between compilers, CPUs and systems. */
#ifndef PL_PORTABLE_H
#define PL_PORTABLE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define PL_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PL_ARM 1
#elif defined(__wasm_simd128__)
#define PL_WASM 1
#endif

/* MSVC allows any intrinsic anywhere. The others need it granted per function,
 * which also keeps vector instructions out of code that every CPU runs. */
#if defined(__GNUC__) || defined(__clang__)
#define PL_ALLOW(features) __attribute__((target(features)))
#define PL_INLINE static inline __attribute__((always_inline, unused))
#define PL_LIKELY(condition) __builtin_expect(condition, 1)
#else
#define PL_ALLOW(features)
#define PL_INLINE static __forceinline
#define PL_LIKELY(condition) (condition)
#endif

/* GCC 12 can spill an AVX-512 comparison's mask as 16 bits and read it back as 32, if the mask is
 * widened at once. This keeps the comparison and the widening apart. */
#if defined(__GNUC__) && !defined(__clang__)
#define PL_HOLD_MASK(mask) __asm__("" : "+k"(mask))
#else
#define PL_HOLD_MASK(mask) (void)0
#endif

/* On x86, GCC 12 copies a loop's running sum to another register at each turn, unless it is held. */
#if defined(PL_X86) && defined(__GNUC__) && !defined(__clang__)
#define PL_HOLD_SUM(sum) __asm__("" : "+v"(sum))
#else
#define PL_HOLD_SUM(sum) (void)0
#endif

/* In the order of ISA_NAMES in ../__init__.py. */
enum { PL_SCALAR, PL_WASM_SIMD, PL_NEON, PL_AVX2, PL_AVX512 };

/* Whether this CPU and its operating system can run an instruction set. */
int pl_can_run(int isa);

/* `count` items of zeroed memory on a 64-byte boundary, or NULL. The count is a
 * double so that a size past size_t fails instead of wrapping. */
void *pl_allocate(double count, size_t item_size);
void pl_release(void *memory);

#endif
