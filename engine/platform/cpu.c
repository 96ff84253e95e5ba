#include "engine/platform/cpu.h"

#include <stdlib.h>
#include <string.h>

Simd cpu_best_simd(void)
{
#if CPU_X86_64
    /* These also check that the system saves the wide registers. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt") ||
        !__builtin_cpu_supports("fma"))
        return SIMD_SCALAR;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512vnni"))
        return SIMD_AVX2;
    return SIMD_AVX512;
#elif CPU_AARCH64
    return SIMD_NEON;
#elif CPU_WASM
    return SIMD_WASM;
#else
    return SIMD_SCALAR;
#endif
}

Simd cpu_chosen_simd(void)
{
    const Simd best = cpu_best_simd();
    const char *wanted = getenv("SENTE_SIMD");
    for (Simd simd = SIMD_SCALAR; wanted && simd < best; simd++) {
        if (strcmp(wanted, cpu_simd_name(simd)) == 0)
            return simd;
    }
    return best;
}

const char *cpu_simd_name(Simd simd)
{
#if CPU_AARCH64
    static const char *const names[] = {[SIMD_SCALAR] = "scalar", [SIMD_NEON] = "neon"};
#elif CPU_WASM
    static const char *const names[] = {[SIMD_SCALAR] = "scalar", [SIMD_WASM] = "simd128"};
#else
    static const char *const names[] = {
        [SIMD_SCALAR] = "scalar", [SIMD_AVX2] = "avx2", [SIMD_AVX512] = "avx512"};
#endif
    return names[simd];
}
