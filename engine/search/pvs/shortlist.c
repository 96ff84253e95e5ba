#include "engine/search/pvs/shortlist.h"

#include "engine/platform/minmax.h"

#if CPU_X86_64
#include <immintrin.h>
#endif

/* The ceiling lies less than twice the first step below the best prior. */
enum { FIRST_STEP = 256, LAST_STEP = 16 };

typedef int CountAbove(const int16_t *priors, int count, int16_t ceiling);

/* Bisection, whose passes are vectorised, is quicker than any sort. */
static ALWAYS_INLINE int16_t find_ceiling(const int16_t *priors, int count, CountAbove *count_above)
{
    int16_t ceiling = NONE_OMITTED + 1;
    for (int i = 0; i < count; i++)
        ceiling = (int16_t)(priors[i] > ceiling ? priors[i] : ceiling);
    for (int step = FIRST_STEP; step >= LAST_STEP; step /= 2) {
        const int16_t lower = (int16_t)max_int(ceiling - step, NONE_OMITTED + 1);
        ceiling = (int16_t)(count_above(priors, count, lower) <= SHORTLIST_MOVES ? lower : ceiling);
    }
    return ceiling;
}

static inline void keep(Shortlist *list, const CellList *moves, const int16_t *priors, int place)
{
    list->cells[list->count] = moves->cells[place];
    list->priors[list->count++] = priors[place];
}

static int count_above_scalar(const int16_t *priors, int count, int16_t ceiling)
{
    int16_t above = 0;
    for (int i = 0; i < count; i++)
        above = (int16_t)(above + (priors[i] > ceiling));
    return above;
}

static void keep_best_scalar(Shortlist *list, const CellList *moves, const int16_t *priors)
{
    list->ceiling = find_ceiling(priors, moves->count, count_above_scalar);
    int places[SHORTLIST_MOVES + 1], count = 0;
    for (int i = 0; i < moves->count; i++) {
        places[count] = i;
        count += priors[i] > list->ceiling;
    }
    for (int i = 0; i < count; i++)
        keep(list, moves, priors, places[i]);
}

#if CPU_X86_64
/* A bit for each prior of a block. */
TARGET_AVX2 static inline uint64_t bits_above(const int16_t *block, int16_t ceiling)
{
    const __m256i ceilings = _mm256_set1_epi16(ceiling);
    uint64_t bits = 0;
    for (int first = 0; first < PRIOR_BLOCK; first += 32) {
        const __m256i *const some = (const __m256i *)(block + first);
        const __m256i bytes =
            _mm256_packs_epi16(_mm256_cmpgt_epi16(_mm256_loadu_si256(some), ceilings),
                               _mm256_cmpgt_epi16(_mm256_loadu_si256(some + 1), ceilings));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xD8))
                << first;
    }
    return bits;
}

TARGET_AVX2 static inline int count_above_avx2(const int16_t *priors, int count, int16_t ceiling)
{
    int above = 0;
    for (int first = 0; first < count; first += PRIOR_BLOCK)
        above += __builtin_popcountll(bits_above(priors + first, ceiling));
    return above;
}

/* Works on whole blocks, since every loop of another length ends in a mispredicted branch. */
TARGET_AVX2 static void keep_best_avx2(Shortlist *list, const CellList *moves, int16_t *priors)
{
    for (int i = 0; i < PRIOR_BLOCK; i++)
        priors[moves->count + i] = NONE_OMITTED;
    const int padded = (moves->count + PRIOR_BLOCK - 1) & -PRIOR_BLOCK;
    list->ceiling = find_ceiling(priors, padded, count_above_avx2);
    for (int first = 0; first < padded; first += PRIOR_BLOCK)
        for (uint64_t bits = bits_above(priors + first, list->ceiling); bits; bits &= bits - 1)
            keep(list, moves, priors, first + __builtin_ctzll(bits));
}
#endif

void shortlist_choose(Shortlist *list, const CellList *moves, int16_t priors[PRIORS_WITH_ROOM],
                      Simd simd)
{
    list->count = 0;
    if (moves->count <= SHORTLIST_MOVES) {
        list->ceiling = NONE_OMITTED;
        for (int i = 0; i < moves->count; i++)
            keep(list, moves, priors, i);
        return;
    }
#if CPU_X86_64
    if (simd >= SIMD_AVX2) {
        keep_best_avx2(list, moves, priors);
        return;
    }
#endif
    (void)simd;
    keep_best_scalar(list, moves, priors);
}
