/* Which vector code this CPU can run. */
#ifndef ENGINE_PLATFORM_CPU_H
#define ENGINE_PLATFORM_CPU_H

#if defined(__x86_64__)
#define CPU_X86_64 1
#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,fma")))
#define TARGET_AVX512                                                                              \
    __attribute__((target("avx2,bmi,bmi2,popcnt,fma,avx512f,avx512bw,avx512vl,avx512vnni")))
#else
#define CPU_X86_64 0
#endif

#if defined(__aarch64__)
#define CPU_AARCH64 1
#else
#define CPU_AARCH64 0
#endif

#if defined(__wasm_simd128__)
#define CPU_WASM 1
#else
#define CPU_WASM 0
#endif

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* Each level includes those before it, and all that its TARGET macro names. */
#if CPU_AARCH64
typedef enum { SIMD_SCALAR, SIMD_NEON } Simd;
#elif CPU_WASM
typedef enum { SIMD_SCALAR, SIMD_WASM } Simd;
#else
typedef enum { SIMD_SCALAR, SIMD_AVX2, SIMD_AVX512 } Simd;
#endif

Simd cpu_best_simd(void);

/* The level that SENTE_SIMD names, if the CPU has it; otherwise the best. */
Simd cpu_chosen_simd(void);

const char *cpu_simd_name(Simd simd);

#endif
