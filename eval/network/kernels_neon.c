/* Only the instructions that every AArch64 CPU has. */
#include "eval/network/kernels.h"

#if CPU_AARCH64
#include <arm_neon.h>

enum { VECTORS = WIDTH / 4, CELL_VECTORS = CHANNELS / 16 };

/* A layer's outputs. */
typedef struct {
    int32x4_t parts[VECTORS];
} Outputs;

static inline int8x16_t add_two(const int8_t *table, const size_t *rows)
{
    return vaddq_s8(vld1q_s8(table + rows[0]), vld1q_s8(table + rows[1]));
}

static inline uint8x16_t sum_rows(const int8_t *table, const Update *update)
{
    const int8x16_t a = add_two(table, update->lines), b = add_two(table, update->lines + 2);
    const int8x16_t corners =
        vaddq_s8(add_two(table, update->corners), add_two(table, update->corners + 2));
    const int8x16_t sum = vqaddq_s8(vqaddq_s8(vminq_s8(a, b), corners), vmaxq_s8(a, b));
    return vreinterpretq_u8_s8(vmaxq_s8(sum, vdupq_n_s8(0)));
}

static void activate(const int8_t *table, const Cells *cells, const Changes *changes,
                     const Sums *old_sums, Sums *sums)
{
    *sums = *old_sums;
    for (Changes left = *changes; left.first < left.end; left.first++, left.fresh++) {
        const Update update = update_of(cells, left.first);
        int16_t *const region = sums->by_region[update.region];
        for (int i = 0; i < CHANNELS; i += 16) {
            const uint8x16_t fresh = sum_rows(table + i, &update);
            const uint8x16_t old = vld1q_u8(update.old + i);
            const int8x16_t gain = vreinterpretq_s8_u8(vsubq_u8(fresh, old));
            vst1q_u8(left.fresh->channels + i, fresh);
            vst1q_s16(region + i, vaddw_s8(vld1q_s16(region + i), vget_low_s8(gain)));
            vst1q_s16(region + i + 8, vaddw_high_s8(vld1q_s16(region + i + 8), gain));
        }
    }
}

static void pass_layer(const Layer *layer, const int16_t *inputs, int16_t outputs[WIDTH])
{
    /* The two products of a pair stay in neighbouring lanes until the end. */
    int32x4_t low[VECTORS] = {0}, high[VECTORS] = {0};
    for (int in = 0; in < layer->inputs; in += 2) {
        const int16x8_t pair = vreinterpretq_s16_s32(vdupq_n_s32(input_pair(inputs + in)));
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int16x8_t weights = vld1q_s16(layer->weights[in / 2][4 * v]);
            low[v] = vmlal_s16(low[v], vget_low_s16(weights), vget_low_s16(pair));
            high[v] = vmlal_high_s16(high[v], weights, pair);
        }
    }
    for (int v = 0; v < VECTORS; v++) {
        const int32x4_t sum =
            vaddq_s32(vpaddq_s32(low[v], high[v]), vld1q_s32(layer->bias + 4 * v));
        const int32x4_t floored = vmaxq_s32(sum, vdupq_n_s32(layer_floor(layer)));
        vst1_s16(outputs + 4 * v, vqshrn_n_s32(floored, DENSE_SHIFT));
    }
}

static inline void add_outputs(ByteLayer layer, const uint8_t *inputs, Outputs *totals)
{
    int16x8_t low[VECTORS] = {0}, high[VECTORS] = {0};
    for (int in = 0; in < layer.inputs; in += 4) {
        const int8x16_t quad = vreinterpretq_s8_s32(vdupq_n_s32(input_quad(inputs + in)));
#pragma GCC unroll 8
        for (int v = 0; v < VECTORS; v++) {
            const int8x16_t weights = vld1q_s8(layer.weights[in / 4][4 * v]);
            low[v] = vmlal_s8(low[v], vget_low_s8(weights), vget_low_s8(quad));
            high[v] = vmlal_high_s8(high[v], weights, quad);
        }
    }
    for (int v = 0; v < VECTORS; v++) {
        const int32x4_t sum =
            vpadalq_s16(vld1q_s32(&layer.bias[4 * v]), vpaddq_s16(low[v], high[v]));
        totals->parts[v] = vaddq_s32(totals->parts[v], vmaxq_s32(sum, vdupq_n_s32(0)));
    }
}

static void pool(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                 int16_t *units)
{
    const int flip = board_channel(0, mover);
    uint8x16_t peaks[CELL_VECTORS] = {0};
    for (int n = 0; n < cells->counts.awake; n++) {
        const uint8_t *const channels = cell_activation(cells, cells->awake[n]);
        for (int v = 0; v < CELL_VECTORS; v++)
            peaks[v] = vmaxq_u8(peaks[v], vld1q_u8(channels + 16 * v));
    }
    for (int v = 0; v < CELL_VECTORS; v++) {
        uint16_t *const to = (uint16_t *)units + PEAK_UNITS + (16 * v ^ flip);
        vst1q_u16(to, vshll_n_u8(vget_low_u8(peaks[v]), CELL_SHIFT));
        vst1q_u16(to + 8, vshll_high_n_u8(peaks[v], CELL_SHIFT));
    }

    uint8_t inputs[REGIONS][CHANNELS];
    for (int i = 0; i < CHANNELS; i += 8) {
        uint16x8_t whole = vdupq_n_u16(0);
        for (int region = 0; region < REGIONS; region++) {
            const int16x8_t some = vld1q_s16(&sums->by_region[region][i ^ flip]);
            vst1_u8(&inputs[region][i],
                    vreinterpret_u8_s8(vqrshrn_n_s16(some, REGION_INPUT_SHIFT)));
            whole = vaddq_u16(whole, vreinterpretq_u16_s16(some));
        }
        vst1q_u16((uint16_t *)units + WHOLE_UNITS + i, vshrq_n_u16(whole, BOARD_SHIFT));
    }
    Outputs totals = {0};
    for (int region = 0; region < REGIONS; region++)
        add_outputs(region_layer(head, region), inputs[region], &totals);
    for (int v = 0; v < VECTORS; v++)
        vst1_s16(units + REGIONAL_UNITS + 4 * v,
                 vqshrn_n_s32(totals.parts[v], REGION_OUTPUT_SHIFT));
}

static void policy(const int8_t weights[CHANNELS], const Cells *cells, const CellList *moves,
                   int32_t *products)
{
    for (int move = 0; move < moves->count; move++) {
        const uint8_t *const channels = cell_activation(cells, moves->cells[move]);
        int32x4_t sum = vdupq_n_s32(0);
        for (int i = 0; i < CHANNELS; i += 16) {
            /* A cell's values are at most CELL_LIMIT, so two products fit in 16 bits. */
            const int8x16_t some = vreinterpretq_s8_u8(vld1q_u8(channels + i));
            const int8x16_t factors = vld1q_s8(weights + i);
            const int16x8_t low = vmull_s8(vget_low_s8(some), vget_low_s8(factors));
            sum = vpadalq_s16(sum, vmlal_high_s8(low, some, factors));
        }
        products[move] = vaddvq_s32(sum);
    }
}

static void refine(const Refiner *refiner, const Cells *cells, Colour mover, Cell move,
                   const Links *links, int16_t outputs[WIDTH])
{
    const int flip = board_channel(0, mover);
    uint8x16_t sums[CELL_VECTORS] = {0};
#pragma GCC unroll 32
    for (int n = 0; n < NEIGHBOURS; n++) {
        const uint8_t *const channels = cell_activation(cells, move + neighbour_step(n));
        const uint8_t *const gates = refiner->gates[links->by_neighbour[n]];
        for (int v = 0; v < CELL_VECTORS; v++)
            sums[v] = vqaddq_u8(
                sums[v], vqsubq_u8(vld1q_u8(channels + (16 * v ^ flip)), vld1q_u8(gates + 16 * v)));
    }
    uint8_t inputs[REFINER_INPUTS];
    for (int v = 0; v < CELL_VECTORS; v++) {
        vst1q_u8(inputs + 16 * v, vld1q_u8(cell_activation(cells, move) + (16 * v ^ flip)));
        vst1q_u8(inputs + CHANNELS + 16 * v, vminq_u8(sums[v], vdupq_n_u8(CELL_LIMIT)));
    }
    Outputs totals = {0};
    add_outputs(refiner_layer(refiner), inputs, &totals);
    for (int v = 0; v < VECTORS; v++)
        vst1_s16(outputs + 4 * v, vqshrn_n_s32(totals.parts[v], REFINER_OUTPUT_SHIFT));
}

const NetworkKernels NETWORK_KERNELS_NEON = {
    neighbour_rows_scalar, activate, pool, pass_layer, policy, refine};
#endif
