#include "eval/network/kernels.h"

#if CPU_X86_64
#include <immintrin.h>

enum { VECTORS = WIDTH / 8, PAIRS_PER_PASS = 1 };

/* Sums of this type stay in registers, where GCC would copy an __m256i at every step. */
typedef uint32_t Words __attribute__((vector_size(32)));

/* A layer's outputs. */
typedef struct {
    __m256i parts[VECTORS];
} Outputs;

TARGET_AVX2 static inline __m256i load(const void *from)
{
    return _mm256_load_si256((const __m256i *)from);
}

TARGET_AVX2 static inline void store(void *to, __m256i vector)
{
    _mm256_store_si256((__m256i *)to, vector);
}

TARGET_AVX2 static inline void add_widened(int16_t *sums, __m128i bytes)
{
    store(sums, _mm256_add_epi16(load(sums), _mm256_cvtepi8_epi16(bytes)));
}

TARGET_AVX2 static void activate(const Weights *weights, Cells *cells, int first, int end,
                                 Sums *sums)
{
    for (int slot = first; slot < end; slot++) {
        const Change change = cells->changes[slot];
        const uint16_t *const rows = changed_rows(cells, change);
        const int8_t *const a = weights->rows[rows[0]], *const b = weights->rows[rows[1]];
        const int8_t *const c = weights->rows[rows[2]], *const d = weights->rows[rows[3]];
        int16_t *const region = sums->by_region[cells->regions[change.cell]];
        for (int i = 0; i < CHANNELS; i += VIEW_CHANNELS) {
            const __m256i sum = _mm256_adds_epi8(_mm256_add_epi8(load(a + i), load(b + i)),
                                                 _mm256_add_epi8(load(c + i), load(d + i)));
            const __m256i fresh = _mm256_max_epi8(sum, _mm256_setzero_si256());
            const __m256i gain =
                _mm256_sub_epi8(fresh, load(&cells->activations[change.old_slot].channels[i]));
            store(&cells->activations[slot].channels[i], fresh);
            add_widened(region + i, _mm256_castsi256_si128(gain));
            add_widened(region + i + 16, _mm256_extracti128_si256(gain, 1));
        }
    }
}

/* Runs one layer over `count` inputs at once, to share the loads of its weights, and adds the
 * rectified outputs to `totals`. Input i is read at i ^ flip. */
TARGET_AVX2 static ALWAYS_INLINE void add_layers(const int16_t *const *inputs, const int count,
                                                 int length, int flip, const WeightPairs *weights,
                                                 const int32_t *bias, Outputs *totals)
{
    Words sums[2][VECTORS];
    for (int n = 0; n < count; n++)
        for (int v = 0; v < VECTORS; v++)
            sums[n][v] = (Words)load(bias + 8 * v);
#pragma GCC unroll 1
    for (ptrdiff_t first = 0; first < length; first += PAIRS_PER_PASS * 2) {
        const WeightPairs *const pairs = weights + (first >> 1);
#pragma GCC unroll 4
        for (int i = 0; i < PAIRS_PER_PASS; i++) {
            for (int n = 0; n < count; n++) {
                const __m256i pair =
                    _mm256_set1_epi32(input_pair(inputs[n] + (first ^ flip) + 2 * i));
                for (int v = 0; v < VECTORS; v++)
                    sums[n][v] += (Words)_mm256_madd_epi16(pair, load(pairs[i][8 * v]));
            }
        }
    }
    for (int n = 0; n < count; n++) {
        for (int v = 0; v < VECTORS; v++) {
            const __m256i rectified = _mm256_max_epi32((__m256i)sums[n][v], _mm256_setzero_si256());
            totals->parts[v] =
                _mm256_add_epi32(totals->parts[v], _mm256_srli_epi32(rectified, DENSE_SHIFT));
        }
    }
}

TARGET_AVX2 static inline void narrow(const Outputs *totals, int16_t units[WIDTH])
{
    for (int v = 0; v < VECTORS; v += 2) {
        const __m256i packed = _mm256_packs_epi32(totals->parts[v], totals->parts[v + 1]);
        store(units + 8 * v, _mm256_permute4x64_epi64(packed, 0xD8));
    }
}

/* Replaces the first WIDTH units by the layer's outputs. */
TARGET_AVX2 static ALWAYS_INLINE void pass_layer(int16_t *units, int length,
                                                 const WeightPairs *weights, const int32_t *bias)
{
    const int16_t *const inputs = units;
    Outputs totals = {0};
    add_layers(&inputs, 1, length, 0, weights, bias, &totals);
    narrow(&totals, units);
}

TARGET_AVX2 static inline __m128i fold(__m256i vector)
{
    return _mm_add_epi32(_mm256_castsi256_si128(vector), _mm256_extracti128_si256(vector, 1));
}

TARGET_AVX2 static int32_t value(const Head *head, const Sums *sums, Colour mover)
{
    const int flip = board_channel(0, mover);
    Outputs totals = {0};
    /* Opposite regions are of one kind. */
    for (int region = 0; region < REGIONS / 2; region++) {
        const int16_t *const inputs[2] = {sums->by_region[region],
                                          sums->by_region[REGIONS - 1 - region]};
        const int kind = region_kind(region);
        add_layers(inputs, 2, CHANNELS, flip, head->region[kind], head->region_bias[kind], &totals);
    }
    const int16_t *const centre = sums->by_region[REGIONS / 2];
    const int kind = region_kind(REGIONS / 2);
    add_layers(&centre, 1, CHANNELS, flip, head->region[kind], head->region_bias[kind], &totals);

    _Alignas(32) int16_t units[JOINT_INPUTS];
    narrow(&totals, units);
    for (int i = 0; i < CHANNELS; i += 16) {
        __m256i whole = _mm256_setzero_si256();
        for (int region = 0; region < REGIONS; region++)
            whole = _mm256_add_epi16(whole, load(&sums->by_region[region][i ^ flip]));
        store(units + WIDTH + i, _mm256_srli_epi16(whole, BOARD_SHIFT));
    }
    pass_layer(units, JOINT_INPUTS, head->joint, head->joint_bias);
    pass_layer(units, WIDTH, head->hidden, head->hidden_bias);

    __m128i sum =
        fold(_mm256_add_epi32(_mm256_madd_epi16(load(units), load(head->output)),
                              _mm256_madd_epi16(load(units + 16), load(head->output + 16))));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_cvtsi32_si128(head->output_bias)));
}

TARGET_AVX2 static void policy(const Head *head, const Cells *cells, Colour mover,
                               const CellList *moves, int32_t *products)
{
    const __m256i blacks = load(&head->policy[board_channel(0, mover)]);
    const __m256i whites = load(&head->policy[board_channel(VIEW_CHANNELS, mover)]);
    const __m256i ones = _mm256_set1_epi16(1);
    for (int first = 0; first < moves->count; first += DOT_LANES) {
        __m256i sums[DOT_LANES];
        for (int lane = 0; lane < DOT_LANES; lane++) {
            const uint8_t *const channels = move_activation(cells, moves, first + lane);
            sums[lane] = _mm256_add_epi32(
                _mm256_madd_epi16(_mm256_maddubs_epi16(load(channels), blacks), ones),
                _mm256_madd_epi16(_mm256_maddubs_epi16(load(channels + VIEW_CHANNELS), whites),
                                  ones));
        }
        const __m256i all = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]),
                                              _mm256_hadd_epi32(sums[2], sums[3]));
        _mm_storeu_si128((__m128i *)&products[first], fold(all));
    }
}

const NetworkKernels NETWORK_KERNELS_AVX2 = {activate, value, policy};
#endif
