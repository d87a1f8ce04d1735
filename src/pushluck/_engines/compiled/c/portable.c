#define _DEFAULT_SOURCE /* madvise */
#include "portable.h"

#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#ifdef PL_X86
#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>
static void read_cpuid(unsigned leaf, unsigned *out) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <intrin.h>
static void read_cpuid(unsigned leaf, unsigned *out) { __cpuidex((int *)out, (int)leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#endif

static int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

int pl_can_run(int isa) {
    const unsigned fma = 1u << 12, popcnt = 1u << 23, osxsave = 1u << 27, avx = 1u << 28;
    const unsigned avx2 = 1u << 5, avx512_f_dq_bw = 1u << 16 | 1u << 17 | 1u << 30;
    const unsigned ymm_state = 0x06, zmm_state = 0xe6;
    unsigned basic[4], extended[4];
    if (isa != PL_AVX2 && isa != PL_AVX512) return isa == PL_SCALAR;
    read_cpuid(0, basic);
    if (basic[0] < 7) return 0;
    read_cpuid(1, basic);
    /* Without OSXSAVE, xgetbv is itself an illegal instruction. */
    if (!has_all(basic[2], fma | popcnt | osxsave | avx)) return 0;
    read_cpuid(7, extended);
    if (isa == PL_AVX2) return has_all(extended[1], avx2) && has_all(saved_registers(), ymm_state);
    return has_all(extended[1], avx2 | avx512_f_dq_bw) && has_all(saved_registers(), zmm_state);
}
#elif defined(PL_ARM)
int pl_can_run(int isa) { return isa == PL_SCALAR || isa == PL_NEON; }
#elif defined(PL_WASM)
/* A runtime without SIMD refuses to load the whole module. */
int pl_can_run(int isa) { return isa == PL_SCALAR || isa == PL_WASM_SIMD; }
#else
int pl_can_run(int isa) { return isa == PL_SCALAR; }
#endif

void *pl_allocate(double count, size_t item_size) {
    unsigned char *block, *aligned;
    size_t size;
    if (!(count * (double)item_size < (double)(SIZE_MAX / 2))) return NULL;
    size = (size_t)count * item_size;
    block = calloc(size + 64, 1);
    if (!block) return NULL;
    aligned = block + 64 - (uintptr_t)block % 64;
    aligned[-1] = (unsigned char)(aligned - block);
#ifdef MADV_HUGEPAGE
    /* Faulting in small pages costs more than filling them. */
    if (size >= 4u << 20) {
        size_t skipped = 65536 - (uintptr_t)aligned % 65536;
        madvise(aligned + skipped, (size - skipped) / 65536 * 65536, MADV_HUGEPAGE);
    }
#endif
    return aligned;
}

void pl_release(void *memory) {
    unsigned char *aligned = memory;
    if (aligned) free(aligned - aligned[-1]);
}
