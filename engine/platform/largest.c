#include "engine/platform/largest.h"

#include "engine/platform/minmax.h"

#if CPU_X86_64
#include <immintrin.h>
#endif

typedef int CountAbove(const int16_t *numbers, int count, int16_t ceiling);

/* Bisection, whose passes are vectorised, is quicker than any sort. */
static ALWAYS_INLINE int16_t find_ceiling(const int16_t *numbers, int count, LargestRequest request,
                                          CountAbove *count_above)
{
    int16_t ceiling = -INT16_MAX;
    for (int i = 0; i < count; i++)
        ceiling = (int16_t)(numbers[i] > ceiling ? numbers[i] : ceiling);
    for (int step = request.depth / 2; step >= CEILING_STEP; step /= 2) {
        const int16_t lower = (int16_t)max_int(ceiling - step, -INT16_MAX);
        ceiling = (int16_t)(count_above(numbers, count, lower) <= request.most ? lower : ceiling);
    }
    return ceiling;
}

static int count_above_scalar(const int16_t *numbers, int count, int16_t ceiling)
{
    int16_t above = 0;
    for (int i = 0; i < count; i++)
        above = (int16_t)(above + (numbers[i] > ceiling));
    return above;
}

static void find_scalar(const int16_t *numbers, int count, LargestRequest request, Largest *largest)
{
    const int16_t ceiling = find_ceiling(numbers, count, request, count_above_scalar);
    int found = 0;
    for (int i = 0; i < count; i++) {
        largest->places[found] = i;
        found += numbers[i] > ceiling;
    }
    largest->ceiling = ceiling;
    largest->count = found;
}

#if CPU_X86_64
enum { BLOCK = LARGEST_ROOM };

/* A bit for each number of a block. */
TARGET_AVX2 static inline uint64_t bits_above(const int16_t *block, int16_t ceiling)
{
    const __m256i ceilings = _mm256_set1_epi16(ceiling);
    uint64_t bits = 0;
    for (int first = 0; first < BLOCK; first += 32) {
        const __m256i *const some = (const __m256i *)(block + first);
        const __m256i bytes =
            _mm256_packs_epi16(_mm256_cmpgt_epi16(_mm256_loadu_si256(some), ceilings),
                               _mm256_cmpgt_epi16(_mm256_loadu_si256(some + 1), ceilings));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xD8))
                << first;
    }
    return bits;
}

TARGET_AVX2 static inline int count_above_avx2(const int16_t *numbers, int count, int16_t ceiling)
{
    int above = 0;
    for (int first = 0; first < count; first += BLOCK)
        above += __builtin_popcountll(bits_above(numbers + first, ceiling));
    return above;
}

/* Works on whole blocks, since every loop of another length ends in a mispredicted branch. */
TARGET_AVX2 static void find_avx2(int16_t *numbers, int count, LargestRequest request,
                                  Largest *largest)
{
    for (int i = 0; i < BLOCK; i++)
        numbers[count + i] = INT16_MIN;
    const int padded = (count + BLOCK - 1) & -BLOCK;
    const int16_t ceiling = find_ceiling(numbers, padded, request, count_above_avx2);
    int found = 0;
    for (int first = 0; first < padded; first += BLOCK)
        for (uint64_t bits = bits_above(numbers + first, ceiling); bits; bits &= bits - 1)
            largest->places[found++] = first + __builtin_ctzll(bits);
    largest->ceiling = ceiling;
    largest->count = found;
}
#endif

void largest_find(int16_t *numbers, int count, LargestRequest request, Simd simd, Largest *largest)
{
#if CPU_X86_64
    if (simd >= SIMD_AVX2) {
        find_avx2(numbers, count, request, largest);
        return;
    }
#endif
    (void)simd;
    find_scalar(numbers, count, request, largest);
}
