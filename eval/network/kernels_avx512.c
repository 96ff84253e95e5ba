/* A cell is one vector here, and VNNI multiplies and adds in one step. */
#include "eval/network/kernels.h"

#if CPU_X86_64
/* A test includes this file with emulated instructions, for machines that lack the real ones. */
#ifndef AVX512_IS_EMULATED
#include <immintrin.h>
#endif

enum { VECTORS = WIDTH / 16, MOST_AT_ONCE = 4 };

typedef struct {
    __m512i parts[VECTORS];
} Outputs;

TARGET_AVX512 static inline __m512i load(const void *from)
{
    return _mm512_loadu_si512(from);
}

TARGET_AVX512 static inline void add_widened(int16_t *sums, __m256i bytes)
{
    _mm512_storeu_si512(sums, _mm512_add_epi16(load(sums), _mm512_cvtepi8_epi16(bytes)));
}

TARGET_AVX512 static void activate(const Weights *weights, Cells *cells, int first, int end,
                                   Sums *sums)
{
    for (int slot = first; slot < end; slot++) {
        const Change change = cells->changes[slot];
        const uint16_t *const rows = changed_rows(cells, change);
        const __m512i sum = _mm512_adds_epi8(
            _mm512_add_epi8(load(weights->rows[rows[0]]), load(weights->rows[rows[1]])),
            _mm512_add_epi8(load(weights->rows[rows[2]]), load(weights->rows[rows[3]])));
        const __m512i fresh = _mm512_max_epi8(sum, _mm512_setzero_si512());
        const __m512i gain = _mm512_sub_epi8(fresh, load(&cells->activations[change.old_slot]));
        _mm512_storeu_si512(&cells->activations[slot], fresh);
        int16_t *const region = sums->by_region[cells->regions[change.cell]];
        add_widened(region, _mm512_castsi512_si256(gain));
        add_widened(region + VIEW_CHANNELS, _mm512_extracti64x4_epi64(gain, 1));
    }
}

/* Runs one layer over `count` inputs at once, to share the loads of its weights, and adds the
 * rectified outputs to `totals`. Input i is read at i ^ flip. */
TARGET_AVX512 static ALWAYS_INLINE void add_layers(const int16_t *const *inputs, const int count,
                                                   int length, int flip, const WeightPairs *weights,
                                                   const int32_t *bias, Outputs *totals)
{
    /* Alternate pairs have sums of their own, to hide the instruction's latency. */
    Outputs sums[MOST_AT_ONCE][2];
    for (int n = 0; n < count; n++) {
        sums[n][0] = (Outputs){{load(bias), load(bias + 16)}};
        sums[n][1] = (Outputs){{_mm512_setzero_si512(), _mm512_setzero_si512()}};
    }
    for (int in = 0; in < length; in += 4) {
#pragma GCC unroll 8
        for (int k = 0; k < 2 * count; k++) {
            const int n = k / 2, half = k % 2;
            const __m512i pair = _mm512_set1_epi32(input_pair(inputs[n] + (in ^ flip) + 2 * half));
            for (int v = 0; v < VECTORS; v++)
                sums[n][half].parts[v] = _mm512_dpwssd_epi32(sums[n][half].parts[v], pair,
                                                             load(weights[in / 2 + half][16 * v]));
        }
    }
    for (int n = 0; n < count; n++) {
        for (int v = 0; v < VECTORS; v++) {
            const __m512i sum = _mm512_add_epi32(sums[n][0].parts[v], sums[n][1].parts[v]);
            const __m512i rectified = _mm512_max_epi32(sum, _mm512_setzero_si512());
            totals->parts[v] =
                _mm512_add_epi32(totals->parts[v], _mm512_srli_epi32(rectified, DENSE_SHIFT));
        }
    }
}

TARGET_AVX512 static inline void narrow(const Outputs *totals, int16_t units[WIDTH])
{
    for (int v = 0; v < VECTORS; v++)
        _mm256_storeu_si256((__m256i *)(units + 16 * v), _mm512_cvtsepi32_epi16(totals->parts[v]));
}

/* Replaces the first WIDTH units by the layer's outputs. */
TARGET_AVX512 static ALWAYS_INLINE void pass_layer(int16_t *units, int length,
                                                   const WeightPairs *weights, const int32_t *bias)
{
    const int16_t *const inputs = units;
    Outputs totals = {{_mm512_setzero_si512(), _mm512_setzero_si512()}};
    add_layers(&inputs, 1, length, 0, weights, bias, &totals);
    narrow(&totals, units);
}

TARGET_AVX512 static inline __m256i halve(__m512i vector)
{
    return _mm256_add_epi32(_mm512_castsi512_si256(vector), _mm512_extracti64x4_epi64(vector, 1));
}

/* The sum of each vector's lanes. */
TARGET_AVX512 static inline __m128i sum_lanes(const __m512i vectors[DOT_LANES])
{
    const __m256i all = _mm256_hadd_epi32(_mm256_hadd_epi32(halve(vectors[0]), halve(vectors[1])),
                                          _mm256_hadd_epi32(halve(vectors[2]), halve(vectors[3])));
    return _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
}

TARGET_AVX512 static int32_t value(const Head *head, const Sums *sums, Colour mover)
{
    const int flip = board_channel(0, mover);
    const int16_t(*const at)[CHANNELS] = sums->by_region;
    const int16_t *const by_kind[REGIONS] = {at[0], at[2], at[6], at[8], at[1],
                                             at[3], at[5], at[7], at[4]};
    Outputs totals = {{_mm512_setzero_si512(), _mm512_setzero_si512()}};
    add_layers(by_kind, 4, CHANNELS, flip, head->region[0], head->region_bias[0], &totals);
    add_layers(by_kind + 4, 4, CHANNELS, flip, head->region[1], head->region_bias[1], &totals);
    add_layers(by_kind + 8, 1, CHANNELS, flip, head->region[2], head->region_bias[2], &totals);

    _Alignas(64) int16_t units[JOINT_INPUTS];
    narrow(&totals, units);
    for (int i = 0; i < CHANNELS; i += VIEW_CHANNELS) {
        __m512i whole = _mm512_setzero_si512();
        for (int region = 0; region < REGIONS; region++)
            whole = _mm512_add_epi16(whole, load(&at[region][i ^ flip]));
        _mm512_storeu_si512(units + WIDTH + i, _mm512_srli_epi16(whole, BOARD_SHIFT));
    }
    pass_layer(units, JOINT_INPUTS, head->joint, head->joint_bias);
    pass_layer(units, WIDTH, head->hidden, head->hidden_bias);

    const __m512i terms =
        _mm512_dpwssd_epi32(_mm512_setzero_si512(), load(units), load(head->output));
    const __m128i sum = sum_lanes((const __m512i[DOT_LANES]){terms, terms, terms, terms});
    return (int32_t)((uint32_t)_mm_cvtsi128_si32(sum) + (uint32_t)head->output_bias);
}

TARGET_AVX512 static void policy(const Head *head, const Cells *cells, Colour mover,
                                 const CellList *moves, int32_t *products)
{
    const __m512i stored = load(head->policy);
    const __m512i weights = mover == BLACK ? stored : _mm512_shuffle_i32x4(stored, stored, 0x4E);
    for (int first = 0; first < moves->count; first += DOT_LANES) {
        __m512i sums[DOT_LANES];
        for (int lane = 0; lane < DOT_LANES; lane++)
            sums[lane] = _mm512_dpbusd_epi32(
                _mm512_setzero_si512(), load(move_activation(cells, moves, first + lane)), weights);
        _mm_storeu_si128((__m128i *)&products[first], sum_lanes(sums));
    }
}

const NetworkKernels NETWORK_KERNELS_AVX512 = {activate, value, policy};
#endif
