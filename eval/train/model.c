#include "eval/train/model.h"

#include "eval/train/vectorised.h"

#include <string.h>

static ALWAYS_INLINE void bake_rows(Model *model, int part)
{
    const float rounder = rounder_for(model->rounds, ROW_ONE);
    for (int row = first_row_of(part); row < first_row_of(part + 1); row++) {
        const float most = row_max(row);
        for (int view = 0; view < 2; view++) {
            const uint16_t *const factors = model->row_factors[row].by_view[view];
            const int8_t *const base = &model->base[row][view * VIEW_CHANNELS];
            float sums[VIEW_CHANNELS];
            for (int i = 0; i < VIEW_CHANNELS; i++)
                sums[i] = (float)base[i] / ROW_ONE;
            for (int n = 0; n < factor_count(row); n++)
                add_scaled(sums, model->parameters.factors[factors[n]], 1, VIEW_CHANNELS);
            float *const baked = &model->rows.by_row[row][view * VIEW_CHANNELS];
            for (int i = 0; i < VIEW_CHANNELS; i++)
                baked[i] = clamp_float(sums[i], -most, most) + rounder - rounder;
        }
    }
}
VECTORISED(bake_rows, (Model * model, int part), (model, part))

static void transpose(const float *layer, int inputs, float *transposed)
{
    for (int in = 0; in < inputs; in++)
        for (int out = 0; out < WIDTH; out++)
            transposed[out * inputs + in] = layer[in * WIDTH + out];
}

/* The range of some parameters that play keeps in bytes, and what 1.0 is there. */
typedef struct {
    int least, most, one;
} ByteRange;

/* Also keeps the parameters within that range. */
static void bake_bytes(float *values, int count, ByteRange range, bool rounds, float *baked)
{
    const float least = (float)range.least / (float)range.one;
    const float most = (float)range.most / (float)range.one;
    const float rounder = rounder_for(rounds, range.one);
    for (int i = 0; i < count; i++) {
        values[i] = clamp_float(values[i], least, most);
        baked[i] = values[i] + rounder - rounder;
    }
}

static void bake_byte_layer(float (*layer)[WIDTH], int inputs, bool rounds, float (*baked)[WIDTH])
{
    bake_bytes((float *)layer, inputs * WIDTH, (ByteRange){-INT8_MAX, INT8_MAX, BYTE_WEIGHT_ONE},
               rounds, (float *)baked);
    memcpy(baked[inputs], layer[inputs], sizeof *baked);
}

static void bake_head(Model *model, int index)
{
    FloatHead *const head = &model->parameters.heads[index];
    RoundedHead *const rounded = &model->rounded[index];
    TransposedHead *const transposed = &model->transposed[index];
    for (int kind = 0; kind < REGION_KINDS; kind++) {
        bake_byte_layer(head->region[kind], CHANNELS, model->rounds, rounded->region[kind]);
        transpose((const float *)rounded->region[kind], CHANNELS,
                  (float *)transposed->region[kind]);
    }
    bake_bytes((float *)head->refiner.gates, LINKS * CHANNELS, (ByteRange){0, CELL_LIMIT, ROW_ONE},
               model->rounds, (float *)rounded->gates);
    bake_byte_layer(head->refiner.layer, REFINER_INPUTS, model->rounds, rounded->refiner);
    transpose((const float *)rounded->refiner, REFINER_INPUTS, (float *)transposed->refiner);
    transpose((const float *)head->refiner.steering, SUMMARY_INPUTS,
              (float *)transposed->refiner_steering);
    transpose((const float *)head->joint, JOINT_INPUTS, (float *)transposed->joint);
    transpose((const float *)head->hidden, SUMMARY_INPUTS, (float *)transposed->hidden);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        transpose((const float *)head->steering[block], SUMMARY_INPUTS,
                  (float *)transposed->steering[block]);
}

static void bake_part(void *context, int index)
{
    Model *const model = context;
    if (index < HEADS)
        bake_head(model, index);
    else
        bake_rows_on(model->simd, model, index - HEADS);
}

void model_bake(Model *model, bool rounds)
{
    model->rounds = rounds;
    crew_run(model->crew, HEADS + ROW_PARTS, bake_part, model);
}
