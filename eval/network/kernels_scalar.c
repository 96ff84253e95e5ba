#include "eval/network/kernels.h"

static void activate(const Weights *weights, Cells *cells, int first, int end, Sums *sums)
{
    for (int slot = first; slot < end; slot++) {
        const Change change = cells->changes[slot];
        const uint16_t *const rows = changed_rows(cells, change);
        const Activation old = cells->activations[change.old_slot];
        Activation fresh;
        for (int i = 0; i < CHANNELS; i++) {
            const int sum = weights->rows[rows[0]][i] + weights->rows[rows[1]][i] +
                            weights->rows[rows[2]][i] + weights->rows[rows[3]][i];
            fresh.channels[i] = (uint8_t)clamp_int(sum, 0, CELL_LIMIT);
        }
        cells->activations[slot] = fresh;
        int16_t *const region = sums->by_region[cells->regions[change.cell]];
        for (int i = 0; i < CHANNELS; i++)
            region[i] = (int16_t)(region[i] + fresh.channels[i] - old.channels[i]);
    }
}

/* Adds the layer's rectified outputs to `totals`. */
static void add_layer(const int16_t *inputs, int count, const WeightPairs *weights,
                      const int32_t *bias, int32_t totals[WIDTH])
{
    uint32_t sums[WIDTH];
    for (int out = 0; out < WIDTH; out++)
        sums[out] = (uint32_t)bias[out];
    for (int in = 0; in < count; in += 2)
        for (int out = 0; out < WIDTH; out++)
            sums[out] += (uint32_t)(inputs[in] * weights[in / 2][out][0]) +
                         (uint32_t)(inputs[in + 1] * weights[in / 2][out][1]);
    for (int out = 0; out < WIDTH; out++)
        totals[out] += max_int((int32_t)sums[out], 0) >> DENSE_SHIFT;
}

static void narrow(const int32_t totals[WIDTH], int16_t units[WIDTH])
{
    for (int i = 0; i < WIDTH; i++)
        units[i] = (int16_t)min_int(totals[i], INT16_MAX);
}

static int32_t value(const Head *head, const Sums *sums, Colour mover)
{
    int32_t regional[WIDTH] = {0}, joint[WIDTH] = {0}, hidden[WIDTH] = {0};
    int whole[CHANNELS] = {0};
    int16_t units[JOINT_INPUTS];
    for (int region = 0; region < REGIONS; region++) {
        for (int i = 0; i < CHANNELS; i++) {
            units[i] = sums->by_region[region][board_channel(i, mover)];
            whole[i] += units[i];
        }
        const int kind = region_kind(region);
        add_layer(units, CHANNELS, head->region[kind], head->region_bias[kind], regional);
    }
    narrow(regional, units);
    for (int i = 0; i < CHANNELS; i++)
        units[WIDTH + i] = (int16_t)(whole[i] >> BOARD_SHIFT);
    add_layer(units, JOINT_INPUTS, head->joint, head->joint_bias, joint);
    narrow(joint, units);
    add_layer(units, WIDTH, head->hidden, head->hidden_bias, hidden);
    narrow(hidden, units);

    uint32_t sum = (uint32_t)head->output_bias;
    for (int i = 0; i < WIDTH; i++)
        sum += (uint32_t)(units[i] * head->output[i]);
    return (int32_t)sum;
}

static void policy(const Head *head, const Cells *cells, Colour mover, const CellList *moves,
                   int32_t *products)
{
    int8_t weights[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        weights[board_channel(i, mover)] = head->policy[i];
    for (int move = 0; move < moves->count; move++) {
        const Activation *const activation = &cells->activations[cells->slots[moves->cells[move]]];
        int32_t sum = 0;
        for (int i = 0; i < CHANNELS; i++)
            sum += activation->channels[i] * weights[i];
        products[move] = sum;
    }
}

const NetworkKernels NETWORK_KERNELS_SCALAR = {activate, value, policy};
