#include "eval/network/kernels.h"

#if CPU_X86_64
#include <immintrin.h>

enum { VECTORS = WIDTH / 8 };

/* Sums of these types stay in registers, where GCC would copy an __m256i at every step. */
typedef uint32_t Words __attribute__((vector_size(32)));
typedef uint16_t Shorts __attribute__((vector_size(32)));

/* A layer's outputs. */
typedef struct {
    __m256i parts[VECTORS];
} Outputs;

TARGET_AVX2 static inline __m256i load(const void *from)
{
    return _mm256_loadu_si256((const __m256i *)from);
}

TARGET_AVX2 static inline void store(void *to, __m256i vector)
{
    _mm256_storeu_si256((__m256i *)to, vector);
}

/* For each neighbour, a byte of the four Stones that start this far along the line from it. */
TARGET_AVX2 static inline __m256i half_keys(const Window windows[DIRECTION_COUNT], int start)
{
    const __m256i shifts = _mm256_setr_epi32(0, 2, 4, 6, 10, 12, 14, 16);
    __m256i keys[DIRECTION_COUNT];
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const int stones = (int)(windows[direction] >> 2 * (WINDOW_CENTRE - SIGHT + start));
        keys[direction] =
            _mm256_srlv_epi32(_mm256_set1_epi32(stones), shifts) & _mm256_set1_epi32(0xFF);
    }
    return _mm256_packus_epi16(_mm256_packus_epi32(keys[0], keys[1]),
                               _mm256_packus_epi32(keys[2], keys[3]));
}

TARGET_AVX2 static inline __m256i look_up(const uint8_t table[PAIR_KEYS], __m256i keys)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
                               keys & _mm256_set1_epi8(PAIR_KEYS - 1));
}

/* The far pair of a half counts only if the near pair has no wall. */
TARGET_AVX2 static inline __m256i code_halves(const PairCodes *codes, __m256i near, __m256i far)
{
    const __m256i code = look_up(codes->near, near);
    const __m256i is_open = _mm256_cmpgt_epi8(_mm256_set1_epi8(OPEN_PAIRS), code);
    return _mm256_add_epi8(code, look_up(codes->far, far) & is_open);
}

TARGET_AVX2 static inline __m256i line_rows(__m128i high_halves, __m128i low_halves)
{
    enum { D = LINE_CODES };
    const Shorts first_rows = {0, 0, 0, 0, 0, 0, 0, 0, D, D, D, D, D, D, D, D};
    const Shorts high = (Shorts)_mm256_cvtepu8_epi16(high_halves);
    return (__m256i)(first_rows + high * (high + 1) / 2 + (Shorts)_mm256_cvtepu8_epi16(low_halves));
}

TARGET_AVX2 void neighbour_rows_avx2(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                                     uint16_t rows[NEIGHBOURS])
{
    _Static_assert(SIGHT == 4, "a half is a byte, and the neighbours are a vector");
    const __m256i befores = half_keys(windows, -SIGHT), afters = half_keys(windows, 1);
    const __m256i before =
        code_halves(&codes->pairs_before, _mm256_srli_epi16(befores, 4), befores);
    const __m256i after = code_halves(&codes->pairs_after, afters, _mm256_srli_epi16(afters, 4));
    const __m256i high = _mm256_max_epu8(before, after), low = _mm256_min_epu8(before, after);
    store(rows, line_rows(_mm256_castsi256_si128(high), _mm256_castsi256_si128(low)));
    store(rows + 16,
          line_rows(_mm256_extracti128_si256(high, 1), _mm256_extracti128_si256(low, 1)));
}

TARGET_AVX2 static inline void add_widened(int16_t *sums, __m128i bytes)
{
    store(sums, _mm256_add_epi16(load(sums), _mm256_cvtepi8_epi16(bytes)));
}

TARGET_AVX2 static inline __m256i add_two(const int8_t *table, const size_t *rows)
{
    return _mm256_add_epi8(load(table + rows[0]), load(table + rows[1]));
}

TARGET_AVX2 static inline __m256i sum_rows(const int8_t *table, const Update *update)
{
    const __m256i a = add_two(table, update->lines), b = add_two(table, update->lines + 2);
    const __m256i corners =
        _mm256_add_epi8(add_two(table, update->corners), add_two(table, update->corners + 2));
    const __m256i sum =
        _mm256_adds_epi8(_mm256_adds_epi8(_mm256_min_epi8(a, b), corners), _mm256_max_epi8(a, b));
    return _mm256_max_epi8(sum, _mm256_setzero_si256());
}

TARGET_AVX2 static void activate(const int8_t *table, const Cells *cells, const Changes *changes,
                                 const Sums *old_sums, Sums *sums)
{
    for (int region = 0; region < REGIONS; region++)
        for (int i = 0; i < CHANNELS; i += 16)
            store(&sums->by_region[region][i], load(&old_sums->by_region[region][i]));
    for (Changes left = *changes; left.first < left.end; left.first++, left.fresh++) {
        const Update update = update_of(cells, left.first);
        int16_t *const region = sums->by_region[update.region];
        for (int i = 0; i < CHANNELS; i += VIEW_CHANNELS) {
            const __m256i fresh = sum_rows(table + i, &update);
            const __m256i gain = _mm256_sub_epi8(fresh, load(update.old + i));
            store(left.fresh->channels + i, fresh);
            add_widened(region + i, _mm256_castsi256_si128(gain));
            add_widened(region + i + 16, _mm256_extracti128_si256(gain, 1));
        }
    }
}

TARGET_AVX2 static inline void narrow(const Outputs *totals, int shift, int16_t units[WIDTH])
{
    for (int v = 0; v < VECTORS; v += 2) {
        const __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(totals->parts[v], shift),
                                                  _mm256_srai_epi32(totals->parts[v + 1], shift));
        store(units + 8 * v, _mm256_permute4x64_epi64(packed, 0xD8));
    }
}

TARGET_AVX2 static void pass_layer(const Layer *layer, const int16_t *inputs,
                                   int16_t outputs[WIDTH])
{
    Words sums[VECTORS];
    for (int v = 0; v < VECTORS; v++)
        sums[v] = (Words)load(layer->bias + 8 * v);
    const WeightPairs *pairs = layer->weights;
    for (const int16_t *input = inputs; input < inputs + layer->inputs; input += 4, pairs += 2) {
        const __m256i first = _mm256_set1_epi32(input_pair(input));
        const __m256i second = _mm256_set1_epi32(input_pair(input + 2));
        for (int v = 0; v < VECTORS; v++)
            sums[v] += (Words)_mm256_madd_epi16(first, load(pairs[0][8 * v])) +
                       (Words)_mm256_madd_epi16(second, load(pairs[1][8 * v]));
    }
    Outputs totals;
    for (int v = 0; v < VECTORS; v++)
        totals.parts[v] = _mm256_max_epi32((__m256i)sums[v], _mm256_set1_epi32(layer_floor(layer)));
    narrow(&totals, DENSE_SHIFT, outputs);
}

/* Runs the layer over `count` sets of inputs at once, to share the loads of its weights, and adds
 * the outputs to `totals`. */
TARGET_AVX2 static ALWAYS_INLINE void add_outputs(ByteLayer layer, const uint8_t *const *inputs,
                                                  const int count, Outputs *totals)
{
    Shorts sums[2][VECTORS] = {0};
    const WeightQuads *quads = layer.weights;
#pragma GCC unroll 1
    for (ptrdiff_t in = 0; in < layer.inputs; in += 4, quads++) {
        for (int n = 0; n < count; n++) {
            const __m256i quad = _mm256_set1_epi32(input_quad(inputs[n] + in));
            for (int v = 0; v < VECTORS; v++)
                sums[n][v] += (Shorts)_mm256_maddubs_epi16(quad, load((*quads)[8 * v]));
        }
    }
    for (int n = 0; n < count; n++) {
        for (int v = 0; v < VECTORS; v++) {
            const __m256i sum =
                _mm256_add_epi32(_mm256_madd_epi16((__m256i)sums[n][v], _mm256_set1_epi16(1)),
                                 load(&layer.bias[8 * v]));
            totals->parts[v] =
                _mm256_add_epi32(totals->parts[v], _mm256_max_epi32(sum, _mm256_setzero_si256()));
        }
    }
}

/* Makes bytes of one view of each region's sums, and units of their total. */
TARGET_AVX2 static inline void read_view(const Sums *sums, int from, int to,
                                         uint8_t inputs[REGIONS][CHANNELS], int16_t *whole)
{
    const __m256i rounded_shift = _mm256_set1_epi16(1 << (15 - REGION_INPUT_SHIFT));
    __m256i lows = _mm256_setzero_si256(), highs = lows;
    for (int region = 0; region < REGIONS; region++) {
        const __m256i low = load(&sums->by_region[region][from]);
        const __m256i high = load(&sums->by_region[region][from + 16]);
        const __m256i bytes = _mm256_packs_epi16(_mm256_mulhrs_epi16(low, rounded_shift),
                                                 _mm256_mulhrs_epi16(high, rounded_shift));
        store(&inputs[region][to], _mm256_permute4x64_epi64(bytes, 0xD8));
        lows = _mm256_add_epi16(lows, low);
        highs = _mm256_add_epi16(highs, high);
    }
    store(whole + to, _mm256_srli_epi16(lows, BOARD_SHIFT));
    store(whole + to + 16, _mm256_srli_epi16(highs, BOARD_SHIFT));
}

TARGET_AVX2 static inline void store_peaks(int16_t *units, __m256i peaks)
{
    const __m256i low = _mm256_cvtepu8_epi16(_mm256_castsi256_si128(peaks));
    const __m256i high = _mm256_cvtepu8_epi16(_mm256_extracti128_si256(peaks, 1));
    store(units, _mm256_slli_epi16(low, CELL_SHIFT));
    store(units + 16, _mm256_slli_epi16(high, CELL_SHIFT));
}

TARGET_AVX2 static inline __m256i peak_of_two(const Cells *cells, const uint16_t *two, int channel)
{
    return _mm256_max_epu8(load(cell_activation(cells, two[0]) + channel),
                           load(cell_activation(cells, two[1]) + channel));
}

TARGET_AVX2 static void pool(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                             int16_t *units)
{
    const int flip = board_channel(0, mover);
    __m256i peaks[CHANNELS / 32] = {0};
    /* Cells meet in pairs first, so that few wait for the running peak. */
    for (const uint16_t *run = cells->awake; run < cells->awake + cells->counts.awake;
         run += PEAK_RUN)
        for (int n = 0; n < PEAK_RUN; n += 2)
            for (int v = 0; v < CHANNELS / 32; v++)
                peaks[v] = _mm256_max_epu8(peaks[v], peak_of_two(cells, run + n, 32 * v));
    for (int v = 0; v < CHANNELS / 32; v++)
        store_peaks(units + PEAK_UNITS + board_channel(32 * v, mover), peaks[v]);

    _Alignas(32) uint8_t inputs[REGIONS][CHANNELS];
    read_view(sums, 0, flip, inputs, units + WHOLE_UNITS);
    read_view(sums, VIEW_CHANNELS, flip ^ VIEW_CHANNELS, inputs, units + WHOLE_UNITS);
    Outputs totals = {0};
    /* Opposite regions are of one kind. */
    for (int region = 0; region < REGIONS / 2; region++) {
        const uint8_t *const both[2] = {inputs[region], inputs[REGIONS - 1 - region]};
        add_outputs(region_layer(head, region), both, 2, &totals);
    }
    const uint8_t *const centre = inputs[REGIONS / 2];
    add_outputs(region_layer(head, REGIONS / 2), &centre, 1, &totals);
    narrow(&totals, REGION_OUTPUT_SHIFT, units + REGIONAL_UNITS);
}

TARGET_AVX2 static inline __m128i fold(__m256i vector)
{
    return _mm_add_epi32(_mm256_castsi256_si128(vector), _mm256_extracti128_si256(vector, 1));
}

TARGET_AVX2 static void policy(const int8_t weights[CHANNELS], const Cells *cells,
                               const CellList *moves, int32_t *products)
{
    const __m256i blacks = load(weights), whites = load(weights + VIEW_CHANNELS);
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

TARGET_AVX2 void refine_avx2(const Refiner *refiner, const Cells *cells, Colour mover, Cell move,
                             const Links *links, int16_t outputs[WIDTH])
{
    const int own = board_channel(0, mover), theirs = own ^ VIEW_CHANNELS;
    __m256i own_sum = _mm256_setzero_si256(), their_sum = own_sum;
#pragma GCC unroll 32
    for (int n = 0; n < NEIGHBOURS; n++) {
        const uint8_t *const channels = cell_activation(cells, move + neighbour_step(n));
        const uint8_t *const gates = refiner->gates[links->by_neighbour[n]];
        own_sum = _mm256_adds_epi8(own_sum, _mm256_subs_epu8(load(channels + own), load(gates)));
        their_sum = _mm256_adds_epi8(
            their_sum, _mm256_subs_epu8(load(channels + theirs), load(gates + VIEW_CHANNELS)));
    }
    _Alignas(32) uint8_t inputs[REFINER_INPUTS];
    store(inputs, load(cell_activation(cells, move) + own));
    store(inputs + VIEW_CHANNELS, load(cell_activation(cells, move) + theirs));
    store(inputs + CHANNELS, own_sum);
    store(inputs + CHANNELS + VIEW_CHANNELS, their_sum);
    Outputs totals = {0};
    add_outputs(refiner_layer(refiner), &(const uint8_t *){inputs}, 1, &totals);
    narrow(&totals, REFINER_OUTPUT_SHIFT, outputs);
}

const NetworkKernels NETWORK_KERNELS_AVX2 = {neighbour_rows_avx2, activate, pool,
                                             pass_layer,          policy,   refine_avx2};
#endif
