/* WebAssembly's SIMD128, which has no product of bytes. */
#include "eval/network/kernels.h"

#if CPU_WASM
#include <wasm_simd128.h>

enum { VECTORS = WIDTH / 4, CELL_VECTORS = CHANNELS / 16 };

/* A byte of the four Stones that start this far along the line, for SIGHT neighbours in a row in
 * each direction. A product shifts each lane by its own count. */
static inline v128_t half_keys(const Window windows[DIRECTION_COUNT], int start)
{
    const v128_t factors = wasm_i16x8_make(256, 64, 16, 4, 256, 64, 16, 4);
    v128_t keys[2];
    for (int i = 0; i < 2; i++) {
        const int shift = 2 * (WINDOW_CENTRE + start);
        const v128_t stones =
            wasm_i64x2_shuffle(wasm_i16x8_splat((int16_t)(windows[2 * i] >> shift)),
                               wasm_i16x8_splat((int16_t)(windows[2 * i + 1] >> shift)), 0, 2);
        keys[i] = wasm_u16x8_shr(wasm_i16x8_mul(stones, factors), 8);
    }
    return wasm_u8x16_narrow_i16x8(keys[0], keys[1]);
}

static inline v128_t look_up(const uint8_t table[PAIR_KEYS], v128_t keys)
{
    return wasm_i8x16_swizzle(wasm_v128_load(table), keys & wasm_i8x16_splat(PAIR_KEYS - 1));
}

/* The far pair of a half counts only if the near pair has no wall. */
static inline v128_t code_halves(const PairCodes *codes, v128_t near, v128_t far)
{
    const v128_t code = look_up(codes->near, near);
    const v128_t is_open = wasm_i8x16_lt(code, wasm_i8x16_splat(OPEN_PAIRS));
    return wasm_i8x16_add(code, look_up(codes->far, far) & is_open);
}

static inline v128_t line_rows(v128_t high, v128_t low)
{
    const v128_t doubled = wasm_i16x8_mul(high, wasm_i16x8_add(high, wasm_i16x8_splat(1)));
    return wasm_i16x8_add(wasm_u16x8_shr(doubled, 1), low);
}

static void neighbour_rows(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                           uint16_t rows[NEIGHBOURS])
{
    _Static_assert(SIGHT == 4, "a half is a byte, and the neighbours on one side are a vector");
    for (int side = 0; side < 2; side++, rows += NEIGHBOURS / 2) {
        const int first = side ? 1 : -SIGHT;
        const v128_t befores = half_keys(windows, first - SIGHT);
        const v128_t afters = half_keys(windows, first + 1);
        const v128_t before =
            code_halves(&codes->pairs_before, wasm_u16x8_shr(befores, 4), befores);
        const v128_t after = code_halves(&codes->pairs_after, afters, wasm_u16x8_shr(afters, 4));
        const v128_t high = wasm_u8x16_max(before, after), low = wasm_u8x16_min(before, after);
        const v128_t diagonal =
            line_rows(wasm_u16x8_extend_high_u8x16(high), wasm_u16x8_extend_high_u8x16(low));
        wasm_v128_store(
            rows, line_rows(wasm_u16x8_extend_low_u8x16(high), wasm_u16x8_extend_low_u8x16(low)));
        wasm_v128_store(rows + 8, wasm_i16x8_add(diagonal, wasm_i16x8_splat(LINE_CODES)));
    }
}

static inline void add_to(int16_t *sums, v128_t more)
{
    wasm_v128_store(sums, wasm_i16x8_add(wasm_v128_load(sums), more));
}

static inline v128_t add_two(const int8_t *table, const size_t *rows)
{
    return wasm_i8x16_add(wasm_v128_load(table + rows[0]), wasm_v128_load(table + rows[1]));
}

static inline v128_t sum_rows(const int8_t *table, const Update *update)
{
    const v128_t a = add_two(table, update->lines), b = add_two(table, update->lines + 2);
    const v128_t corners =
        wasm_i8x16_add(add_two(table, update->corners), add_two(table, update->corners + 2));
    const v128_t sum =
        wasm_i8x16_add_sat(wasm_i8x16_add_sat(wasm_i8x16_min(a, b), corners), wasm_i8x16_max(a, b));
    return wasm_i8x16_max(sum, wasm_i8x16_splat(0));
}

static void activate(const int8_t *table, const Cells *cells, const Changes *changes,
                     const Sums *old_sums, Sums *sums)
{
    /* A plain copy would be a call out of WebAssembly. */
    for (int region = 0; region < REGIONS; region++)
        for (int i = 0; i < CHANNELS; i += 8)
            wasm_v128_store(&sums->by_region[region][i],
                            wasm_v128_load(&old_sums->by_region[region][i]));
    for (Changes left = *changes; left.first < left.end; left.first++, left.fresh++) {
        const Update update = update_of(cells, left.first);
        int16_t *const region = sums->by_region[update.region];
        for (int i = 0; i < CHANNELS; i += 16) {
            const v128_t fresh = sum_rows(table + i, &update);
            const v128_t gain = wasm_i8x16_sub(fresh, wasm_v128_load(update.old + i));
            wasm_v128_store(left.fresh->channels + i, fresh);
            add_to(region + i, wasm_i16x8_extend_low_i8x16(gain));
            add_to(region + i + 8, wasm_i16x8_extend_high_i8x16(gain));
        }
    }
}

static inline void narrow(const v128_t totals[VECTORS], int shift, int16_t units[WIDTH])
{
    for (int v = 0; v < VECTORS; v += 2)
        wasm_v128_store(units + 4 * v,
                        wasm_i16x8_narrow_i32x4(wasm_i32x4_shr(totals[v], shift),
                                                wasm_i32x4_shr(totals[v + 1], shift)));
}

static void pass_layer(const Layer *layer, const int16_t *inputs, int16_t outputs[WIDTH])
{
    v128_t sums[VECTORS];
    for (int v = 0; v < VECTORS; v++)
        sums[v] = wasm_v128_load(layer->bias + 4 * v);
    const WeightPairs *pairs = layer->weights;
    for (const int16_t *input = inputs; input < inputs + layer->inputs; input += 2, pairs++) {
        const v128_t pair = wasm_v128_load32_splat(input);
        for (int v = 0; v < VECTORS; v++)
            sums[v] = wasm_i32x4_add(sums[v],
                                     wasm_i32x4_dot_i16x8(wasm_v128_load((*pairs)[4 * v]), pair));
    }
    for (int v = 0; v < VECTORS; v++)
        sums[v] = wasm_i32x4_max(sums[v], wasm_i32x4_splat(layer_floor(layer)));
    narrow(sums, DENSE_SHIFT, outputs);
}

/* A bit for each quad of these bytes that is not zero. */
static inline unsigned used_quads(v128_t bytes)
{
    return (unsigned)wasm_i32x4_bitmask(wasm_i32x4_gt(bytes, wasm_i32x4_splat(0)));
}

/* Most regions hold few stones, so only the used quads of inputs are multiplied. Half of the
 * outputs fill the registers. */
static inline void add_outputs(ByteLayer layer, const int16_t *inputs, unsigned quads,
                               v128_t totals[VECTORS])
{
    for (int half = 0; half < VECTORS; half += VECTORS / 2) {
        v128_t sums[VECTORS] = {0};
        for (unsigned left = quads; left; left &= left - 1) {
            const int quad = __builtin_ctz(left);
            const v128_t factors = wasm_v128_load64_splat(inputs + 4 * quad);
            const int8_t *const weights = layer.weights[quad][4 * half];
            for (int v = 0; v < VECTORS; v++)
                sums[v] = wasm_i32x4_add(
                    sums[v], wasm_i32x4_dot_i16x8(wasm_i16x8_load8x8(weights + 8 * v), factors));
        }
        for (int v = 0; v < VECTORS / 2; v++) {
            const v128_t wrapped =
                wasm_i16x8_shuffle(sums[2 * v], sums[2 * v + 1], 0, 2, 4, 6, 8, 10, 12, 14);
            const v128_t sum = wasm_i32x4_add(wasm_i32x4_extadd_pairwise_i16x8(wrapped),
                                              wasm_v128_load(&layer.bias[4 * (half + v)]));
            totals[half + v] =
                wasm_i32x4_add(totals[half + v], wasm_i32x4_max(sum, wasm_i32x4_splat(0)));
        }
    }
}

static inline void pool_peaks(const Cells *cells, int flip, int16_t *units)
{
    v128_t peaks[CELL_VECTORS] = {0};
    for (int n = 0; n < cells->counts.awake; n++) {
        const uint8_t *const channels = cell_activation(cells, cells->awake[n]);
        for (int v = 0; v < CELL_VECTORS; v++)
            peaks[v] = wasm_u8x16_max(peaks[v], wasm_v128_load(channels + 16 * v));
    }
    for (int v = 0; v < CELL_VECTORS; v++) {
        int16_t *const to = units + PEAK_UNITS + (16 * v ^ flip);
        wasm_v128_store(to, wasm_i16x8_shl(wasm_u16x8_extend_low_u8x16(peaks[v]), CELL_SHIFT));
        wasm_v128_store(to + 8, wasm_i16x8_shl(wasm_u16x8_extend_high_u8x16(peaks[v]), CELL_SHIFT));
    }
}

static inline v128_t region_inputs(v128_t sums)
{
    const v128_t rounded = wasm_i16x8_add(sums, wasm_i16x8_splat(REGION_ROUNDING));
    return wasm_i16x8_min(wasm_u16x8_shr(rounded, REGION_INPUT_SHIFT),
                          wasm_i16x8_splat(REGION_INPUT_LIMIT));
}

static void pool(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                 int16_t *units)
{
    const int flip = board_channel(0, mover);
    pool_peaks(cells, flip, units);
    for (int i = 0; i < CHANNELS; i += 8) {
        v128_t whole = wasm_i16x8_splat(0);
        for (int region = 0; region < REGIONS; region++)
            whole = wasm_i16x8_add(whole, wasm_v128_load(&sums->by_region[region][i ^ flip]));
        wasm_v128_store(units + WHOLE_UNITS + i, wasm_u16x8_shr(whole, BOARD_SHIFT));
    }

    v128_t totals[VECTORS] = {0};
    for (int region = 0; region < REGIONS; region++) {
        int16_t inputs[CHANNELS];
        unsigned quads = 0;
        for (int i = 0; i < CHANNELS; i += 16) {
            const int16_t *const some = &sums->by_region[region][i ^ flip];
            const v128_t low = region_inputs(wasm_v128_load(some));
            const v128_t high = region_inputs(wasm_v128_load(some + 8));
            wasm_v128_store(inputs + i, low);
            wasm_v128_store(inputs + i + 8, high);
            quads |= used_quads(wasm_u8x16_narrow_i16x8(low, high)) << i / 4;
        }
        add_outputs(region_layer(head, region), inputs, quads, totals);
    }
    narrow(totals, REGION_OUTPUT_SHIFT, units + REGIONAL_UNITS);
}

static void policy(const int8_t weights[CHANNELS], const Cells *cells, const CellList *moves,
                   int32_t *products)
{
    v128_t factors[CHANNELS / 8];
    for (int v = 0; v < CHANNELS / 8; v++)
        factors[v] = wasm_i16x8_load8x8(weights + 8 * v);
    for (int move = 0; move < moves->count; move++) {
        const uint8_t *const channels = cell_activation(cells, moves->cells[move]);
        v128_t sum = wasm_i32x4_splat(0);
        for (int v = 0; v < CHANNELS / 8; v++)
            sum = wasm_i32x4_add(
                sum, wasm_i32x4_dot_i16x8(wasm_u16x8_load8x8(channels + 8 * v), factors[v]));
        sum = wasm_i32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 0, 1));
        sum = wasm_i32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 1, 0, 3, 2));
        products[move] = wasm_i32x4_extract_lane(sum, 0);
    }
}

static void refine(const Refiner *refiner, const Cells *cells, Colour mover, Cell move,
                   const Links *links, int16_t outputs[WIDTH])
{
    const int flip = board_channel(0, mover);
    v128_t bytes[2 * CELL_VECTORS] = {0};
    v128_t *const sums = bytes + CELL_VECTORS;
    for (int v = 0; v < CELL_VECTORS; v++)
        bytes[v] = wasm_v128_load(cell_activation(cells, move) + (16 * v ^ flip));
#pragma GCC unroll 32
    for (int n = 0; n < NEIGHBOURS; n++) {
        const uint8_t *const channels = cell_activation(cells, move + neighbour_step(n));
        const uint8_t *const gates = refiner->gates[links->by_neighbour[n]];
        for (int v = 0; v < CELL_VECTORS; v++)
            sums[v] = wasm_i8x16_add_sat(
                sums[v], wasm_u8x16_sub_sat(wasm_v128_load(channels + (16 * v ^ flip)),
                                            wasm_v128_load(gates + 16 * v)));
    }
    int16_t inputs[REFINER_INPUTS];
    unsigned quads = 0;
    for (int v = 0; v < 2 * CELL_VECTORS; v++) {
        wasm_v128_store(inputs + 16 * v, wasm_u16x8_extend_low_u8x16(bytes[v]));
        wasm_v128_store(inputs + 16 * v + 8, wasm_u16x8_extend_high_u8x16(bytes[v]));
        quads |= used_quads(bytes[v]) << 4 * v;
    }
    v128_t totals[VECTORS] = {0};
    add_outputs(refiner_layer(refiner), inputs, quads, totals);
    narrow(totals, REFINER_OUTPUT_SHIFT, outputs);
}

const NetworkKernels NETWORK_KERNELS_WASM = {neighbour_rows, activate, pool,
                                             pass_layer,     policy,   refine};
#endif
