/* A cell is one vector here, and VNNI multiplies and adds in one step. */
#include "eval/network/kernels.h"

#if CPU_X86_64
#include <immintrin.h>

enum { VECTORS = WIDTH / 16 };

typedef int32_t Words __attribute__((vector_size(64)));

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

TARGET_AVX512 static inline __m512i add_two(const int8_t *table, const size_t *rows)
{
    return _mm512_add_epi8(load(table + rows[0]), load(table + rows[1]));
}

TARGET_AVX512 static inline __m512i sum_rows(const int8_t *table, const Update *update)
{
    const __m512i a = add_two(table, update->lines), b = add_two(table, update->lines + 2);
    const __m512i corners =
        _mm512_add_epi8(add_two(table, update->corners), add_two(table, update->corners + 2));
    const __m512i sum =
        _mm512_adds_epi8(_mm512_adds_epi8(_mm512_min_epi8(a, b), corners), _mm512_max_epi8(a, b));
    return _mm512_max_epi8(sum, _mm512_setzero_si512());
}

TARGET_AVX512 static void activate(const int8_t *table, const Cells *cells, const Changes *changes,
                                   const Sums *old_sums, Sums *sums)
{
    for (int region = 0; region < REGIONS; region++)
        for (int i = 0; i < CHANNELS; i += 32)
            _mm512_storeu_si512(&sums->by_region[region][i], load(&old_sums->by_region[region][i]));
    for (Changes left = *changes; left.first < left.end; left.first++, left.fresh++) {
        const Update update = update_of(cells, left.first);
        const __m512i fresh = sum_rows(table, &update);
        const __m512i gain = _mm512_sub_epi8(fresh, load(update.old));
        _mm512_storeu_si512(left.fresh, fresh);
        int16_t *const region = sums->by_region[update.region];
        add_widened(region, _mm512_castsi512_si256(gain));
        add_widened(region + VIEW_CHANNELS, _mm512_extracti64x4_epi64(gain, 1));
    }
}

TARGET_AVX512 static inline void narrow(const Outputs *totals, int shift, int16_t units[WIDTH])
{
    for (int v = 0; v < VECTORS; v++)
        _mm256_storeu_si256((__m256i *)(units + 16 * v),
                            _mm512_cvtsepi32_epi16((__m512i)((Words)totals->parts[v] >> shift)));
}

TARGET_AVX512 static void pass_layer(const Layer *layer, const int16_t *inputs,
                                     int16_t outputs[WIDTH])
{
    /* Alternate pairs have sums of their own, to hide the instruction's latency. */
    Outputs sums[2] = {{{load(layer->bias), load(layer->bias + 16)}},
                       {{_mm512_setzero_si512(), _mm512_setzero_si512()}}};
    for (int in = 0; in < layer->inputs; in += 4) {
        for (int half = 0; half < 2; half++) {
            const __m512i pair = _mm512_set1_epi32(input_pair(inputs + in + 2 * half));
            for (int v = 0; v < VECTORS; v++)
                sums[half].parts[v] = _mm512_dpwssd_epi32(
                    sums[half].parts[v], pair, load(layer->weights[in / 2 + half][16 * v]));
        }
    }
    for (int v = 0; v < VECTORS; v++)
        sums[0].parts[v] = _mm512_max_epi32(_mm512_add_epi32(sums[0].parts[v], sums[1].parts[v]),
                                            _mm512_set1_epi32(layer_floor(layer)));
    narrow(&sums[0], DENSE_SHIFT, outputs);
}

TARGET_AVX512 static inline void add_outputs(ByteLayer layer, const uint8_t *inputs,
                                             Outputs *totals)
{
    Outputs sums = {{_mm512_setzero_si512(), _mm512_setzero_si512()}};
    for (int in = 0; in < layer.inputs; in += 4) {
        const __m512i quad = _mm512_set1_epi32(input_quad(inputs + in));
        for (int v = 0; v < VECTORS; v++)
            sums.parts[v] = _mm512_add_epi16(
                sums.parts[v], _mm512_maddubs_epi16(quad, load(layer.weights[in / 4][16 * v])));
    }
    for (int v = 0; v < VECTORS; v++) {
        const __m512i sum =
            _mm512_dpwssd_epi32(load(&layer.bias[16 * v]), sums.parts[v], _mm512_set1_epi16(1));
        totals->parts[v] =
            _mm512_add_epi32(totals->parts[v], _mm512_max_epi32(sum, _mm512_setzero_si512()));
    }
}

/* Makes bytes of one view of each region's sums, and units of their total. */
TARGET_AVX512 static inline void read_view(const Sums *sums, int from, int to,
                                           uint8_t inputs[REGIONS][CHANNELS], int16_t *whole)
{
    const __m512i rounded_shift = _mm512_set1_epi16(1 << (15 - REGION_INPUT_SHIFT));
    __m512i total = _mm512_setzero_si512();
    for (int region = 0; region < REGIONS; region++) {
        const __m512i view = load(&sums->by_region[region][from]);
        _mm256_storeu_si256((__m256i *)&inputs[region][to],
                            _mm512_cvtsepi16_epi8(_mm512_mulhrs_epi16(view, rounded_shift)));
        total = _mm512_add_epi16(total, view);
    }
    _mm512_storeu_si512(whole + to, _mm512_srli_epi16(total, BOARD_SHIFT));
}

TARGET_AVX512 static inline void store_peaks(int16_t *units, __m256i peaks)
{
    _mm512_storeu_si512(units, _mm512_slli_epi16(_mm512_cvtepi8_epi16(peaks), CELL_SHIFT));
}

TARGET_AVX512 static void pool(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                               int16_t *units)
{
    const int flip = board_channel(0, mover);
    __m512i peaks = _mm512_setzero_si512();
    for (int n = 0; n < cells->counts.awake; n++)
        peaks = _mm512_max_epi8(peaks, load(cell_activation(cells, cells->awake[n])));
    store_peaks(units + PEAK_UNITS + flip, _mm512_castsi512_si256(peaks));
    store_peaks(units + PEAK_UNITS + (flip ^ VIEW_CHANNELS), _mm512_extracti64x4_epi64(peaks, 1));

    uint8_t inputs[REGIONS][CHANNELS];
    read_view(sums, 0, flip, inputs, units + WHOLE_UNITS);
    read_view(sums, VIEW_CHANNELS, flip ^ VIEW_CHANNELS, inputs, units + WHOLE_UNITS);
    Outputs totals = {{_mm512_setzero_si512(), _mm512_setzero_si512()}};
    for (int region = 0; region < REGIONS; region++)
        add_outputs(region_layer(head, region), inputs[region], &totals);
    narrow(&totals, REGION_OUTPUT_SHIFT, units + REGIONAL_UNITS);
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

TARGET_AVX512 static void policy(const int8_t weights[CHANNELS], const Cells *cells,
                                 const CellList *moves, int32_t *products)
{
    const __m512i factors = load(weights);
    for (int first = 0; first < moves->count; first += DOT_LANES) {
        __m512i sums[DOT_LANES];
        for (int lane = 0; lane < DOT_LANES; lane++)
            sums[lane] = _mm512_dpbusd_epi32(
                _mm512_setzero_si512(), load(move_activation(cells, moves, first + lane)), factors);
        _mm_storeu_si128((__m128i *)&products[first], sum_lanes(sums));
    }
}

const NetworkKernels NETWORK_KERNELS_AVX512 = {neighbour_rows_avx2, activate, pool,
                                               pass_layer,          policy,   refine_avx2};
#endif
