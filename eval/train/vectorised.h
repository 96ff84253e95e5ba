/* Loops that the compiler vectorises, built once for any CPU and once for AVX2. */
#ifndef EVAL_TRAIN_VECTORISED_H
#define EVAL_TRAIN_VECTORISED_H

#include "engine/platform/cpu.h"

#include <stdbool.h>

#define WITHOUT_BRACKETS(...) __VA_ARGS__

/* Defines name_on(simd, ...), which runs the always-inline function `name` for that Simd. */
#if CPU_X86_64
#define VECTORISED(name, parameters, arguments)                                                    \
    TARGET_AVX2 static void name##_avx2 parameters                                                 \
    {                                                                                              \
        name arguments;                                                                            \
    }                                                                                              \
    static void name##_on(Simd simd, WITHOUT_BRACKETS parameters)                                  \
    {                                                                                              \
        if (simd >= SIMD_AVX2)                                                                     \
            name##_avx2 arguments;                                                                 \
        else                                                                                       \
            name arguments;                                                                        \
    }
#else
#define VECTORISED(name, parameters, arguments)                                                    \
    static void name##_on(Simd simd, WITHOUT_BRACKETS parameters)                                  \
    {                                                                                              \
        (void)simd;                                                                                \
        name arguments;                                                                            \
    }
#endif

/* Eight floats at any address; the compiler splits it where registers are narrower. */
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef int LaneBits __attribute__((vector_size(32)));
enum { LANES = 8 };

/* The count is a multiple of LANES. */
static ALWAYS_INLINE void add_scaled(float *sums, const float *terms, float scale, int count)
{
#pragma GCC unroll 12
    for (int i = 0; i < count; i += LANES)
        *(Lanes *)(sums + i) += scale * *(const Lanes *)(terms + i);
}

static ALWAYS_INLINE float dot(const float *a, const float *b, int count)
{
    Lanes sums = {0};
#pragma GCC unroll 12
    for (int i = 0; i < count; i += LANES)
        sums += *(const Lanes *)(a + i) * *(const Lanes *)(b + i);
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
           ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

/* Adding and removing the result rounds a float to a multiple of 1 / `one`, if `rounds`. */
static ALWAYS_INLINE float rounder_for(bool rounds, int one)
{
    return rounds ? 0x1.8p23F / (float)one : 0;
}

static ALWAYS_INLINE float clamp_float(float value, float least, float most)
{
    const float raised = value > least ? value : least;
    return raised < most ? raised : most;
}

#endif
