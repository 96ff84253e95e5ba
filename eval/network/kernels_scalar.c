#include "eval/network/kernels.h"

void neighbour_rows_scalar(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                           uint16_t rows[NEIGHBOURS])
{
#pragma GCC unroll 32
    for (int i = 0; i < NEIGHBOURS; i++) {
        const Direction direction = neighbour_direction(i);
        rows[i] = line_row(direction, half_before(codes, windows[direction], neighbour_distance(i)),
                           half_after(codes, windows[direction], neighbour_distance(i)));
    }
}

static void activate(const int8_t *table, const Cells *cells, const Changes *changes,
                     const Sums *old_sums, Sums *sums)
{
    *sums = *old_sums;
    for (Changes left = *changes; left.first < left.end; left.first++, left.fresh++) {
        const Update update = update_of(cells, left.first);
        Activation old, fresh;
        memcpy(&old, update.old, sizeof old);
        for (int i = 0; i < CHANNELS; i++) {
            int16_t sum = 0;
            for (int n = 0; n < CORNERS; n++)
                sum = (int16_t)(sum + table[update.lines[n] + i] + table[update.corners[n] + i]);
            fresh.channels[i] = (uint8_t)clamp_int(sum, 0, CELL_LIMIT);
        }
        *left.fresh = fresh;
        int16_t *const region = sums->by_region[update.region];
        for (int i = 0; i < CHANNELS; i++)
            region[i] = (int16_t)(region[i] + fresh.channels[i] - old.channels[i]);
    }
}

static int16_t narrow(int32_t value)
{
    return (int16_t)clamp_int(value, INT16_MIN, INT16_MAX);
}

static void pass_layer(const Layer *layer, const int16_t *inputs, int16_t outputs[WIDTH])
{
    uint32_t sums[WIDTH];
    for (int out = 0; out < WIDTH; out++)
        sums[out] = (uint32_t)layer->bias[out];
    for (int in = 0; in < layer->inputs; in += 2)
        for (int out = 0; out < WIDTH; out++)
            sums[out] += (uint32_t)(inputs[in] * layer->weights[in / 2][out][0]) +
                         (uint32_t)(inputs[in + 1] * layer->weights[in / 2][out][1]);
    for (int out = 0; out < WIDTH; out++)
        outputs[out] = narrow(max_int((int32_t)sums[out], layer_floor(layer)) >> DENSE_SHIFT);
}

static void add_outputs(ByteLayer layer, const uint8_t *inputs, int32_t totals[WIDTH])
{
    enum { PRODUCTS = sizeof(WeightQuads), RUN = 16 };
    /* One sum for each weight of a quad, in their order, which any compiler can vectorise. */
    int16_t sums[PRODUCTS] = {0};
    for (int in = 0; in < layer.inputs; in += 4) {
        const int8_t *const weights = (const int8_t *)layer.weights[in / 4];
        int16_t factors[RUN];
        for (int i = 0; i < RUN; i++)
            factors[i] = inputs[in + i % 4];
        for (int first = 0; first < PRODUCTS; first += RUN)
            for (int i = 0; i < RUN; i++)
                sums[first + i] = (int16_t)(sums[first + i] + factors[i] * weights[first + i]);
    }
    for (int out = 0; out < WIDTH; out++) {
        const int16_t *const four = &sums[4 * out];
        const int sum = (int16_t)(four[0] + four[1]) + (int16_t)(four[2] + four[3]);
        totals[out] += max_int(sum + layer.bias[out], 0);
    }
}

static void pool(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                 int16_t *units)
{
    int32_t regional[WIDTH] = {0};
    int whole[CHANNELS] = {0};
    for (int region = 0; region < REGIONS; region++) {
        uint8_t inputs[CHANNELS];
        for (int i = 0; i < CHANNELS; i++) {
            const int sum = sums->by_region[region][board_channel(i, mover)];
            inputs[i] =
                (uint8_t)min_int((sum + REGION_ROUNDING) >> REGION_INPUT_SHIFT, REGION_INPUT_LIMIT);
            whole[i] += sum;
        }
        add_outputs(region_layer(head, region), inputs, regional);
    }
    for (int i = 0; i < WIDTH; i++)
        units[REGIONAL_UNITS + i] = narrow(regional[i] >> REGION_OUTPUT_SHIFT);

    uint8_t peaks[CHANNELS] = {0};
    for (int n = 0; n < cells->counts.awake; n++) {
        const uint8_t *const channels = cell_activation(cells, cells->awake[n]);
        for (int i = 0; i < CHANNELS; i++)
            peaks[i] = channels[i] > peaks[i] ? channels[i] : peaks[i];
    }
    for (int i = 0; i < CHANNELS; i++) {
        units[WHOLE_UNITS + i] = (int16_t)(whole[i] >> BOARD_SHIFT);
        units[PEAK_UNITS + i] = (int16_t)(peaks[board_channel(i, mover)] << CELL_SHIFT);
    }
}

static void policy(const int8_t weights[CHANNELS], const Cells *cells, const CellList *moves,
                   int32_t *products)
{
    for (int move = 0; move < moves->count; move++) {
        const uint8_t *const channels = cell_activation(cells, moves->cells[move]);
        int32_t sum = 0;
        for (int i = 0; i < CHANNELS; i++)
            sum += channels[i] * weights[i];
        products[move] = sum;
    }
}

static void refine(const Refiner *refiner, const Cells *cells, Colour mover, Cell move,
                   const Links *links, int16_t outputs[WIDTH])
{
    uint8_t inputs[REFINER_INPUTS];
    for (int first = 0; first < CHANNELS; first += VIEW_CHANNELS) {
        const int view = board_channel(first, mover);
        int16_t sums[VIEW_CHANNELS] = {0};
        for (int n = 0; n < NEIGHBOURS; n++) {
            const uint8_t *const channels = cell_activation(cells, move + neighbour_step(n)) + view;
            const uint8_t *const gates = refiner->gates[links->by_neighbour[n]] + first;
            for (int i = 0; i < VIEW_CHANNELS; i++)
                sums[i] = (int16_t)(sums[i] + max_int(channels[i] - gates[i], 0));
        }
        memcpy(inputs + first, cell_activation(cells, move) + view, VIEW_CHANNELS);
        for (int i = 0; i < VIEW_CHANNELS; i++)
            inputs[CHANNELS + first + i] = (uint8_t)min_int(sums[i], CELL_LIMIT);
    }
    int32_t totals[WIDTH] = {0};
    add_outputs(refiner_layer(refiner), inputs, totals);
    for (int i = 0; i < WIDTH; i++)
        outputs[i] = narrow(totals[i] >> REFINER_OUTPUT_SHIFT);
}

const NetworkKernels NETWORK_KERNELS_SCALAR = {
    neighbour_rows_scalar, activate, pool, pass_layer, policy, refine};
