/* A seeded generator that gives the same numbers on every system. */
#ifndef ENGINE_PLATFORM_RANDOM_H
#define ENGINE_PLATFORM_RANDOM_H

#include <stdint.h>

/* Any state is a good seed. */
typedef struct {
    uint64_t state;
} Random;

/* A bijection in which every input bit affects every output bit (SplitMix64's finaliser). */
static inline uint64_t random_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_next(Random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    return random_mix(random->state);
}

/* From 0 to bound - 1. */
static inline int random_below(Random *random, int bound)
{
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double random_unit(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
