#include "eval/train/model.h"

#include "eval/train/vectorised.h"

#include <string.h>

static ALWAYS_INLINE void bake_rows(Model *model, int part)
{
    const float rounder = rounder_for(model->rounds, ROW_ONE);
    for (int row = first_row_of(part); row < first_row_of(part + 1); row++) {
        for (int view = 0; view < 2; view++) {
            const uint16_t *const factors = model->row_factors[row].by_view[view];
            const int8_t *const base = &model->base[row][view * VIEW_CHANNELS];
            float sums[VIEW_CHANNELS];
            for (int i = 0; i < VIEW_CHANNELS; i++)
                sums[i] = (float)base[i] / ROW_ONE;
            for (int n = 0; n < FACTORS_PER_VIEW; n++)
                add_scaled(sums, model->parameters.factors[factors[n]], 1, VIEW_CHANNELS);
            float *const baked = &model->rows.by_row[row][view * VIEW_CHANNELS];
            for (int i = 0; i < VIEW_CHANNELS; i++)
                baked[i] = clamp_float(sums[i], -ROW_MAX, ROW_MAX) + rounder - rounder;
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

/* Also keeps the parameters within what a byte can hold. */
static void bake_region(float (*layer)[WIDTH], bool rounds, float (*baked)[WIDTH])
{
    const float most = (float)INT8_MAX / REGION_WEIGHT_ONE;
    const float rounder = rounder_for(rounds, REGION_WEIGHT_ONE);
    for (int in = 0; in < CHANNELS; in++) {
        for (int out = 0; out < WIDTH; out++) {
            layer[in][out] = clamp_float(layer[in][out], -most, most);
            baked[in][out] = layer[in][out] + rounder - rounder;
        }
    }
    memcpy(baked[CHANNELS], layer[CHANNELS], sizeof *baked);
}

static void bake_head(Model *model, int side)
{
    FloatHead *const head = &model->parameters.heads[side];
    TransposedHead *const transposed = &model->transposed[side];
    for (int kind = 0; kind < REGION_KINDS; kind++) {
        bake_region(head->region[kind], model->rounds, model->regions[side][kind]);
        transpose((const float *)model->regions[side][kind], CHANNELS,
                  (float *)transposed->region[kind]);
    }
    transpose((const float *)head->joint, JOINT_INPUTS, (float *)transposed->joint);
    transpose((const float *)head->hidden, SUMMARY_INPUTS, (float *)transposed->hidden);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        transpose((const float *)head->steering[block], SUMMARY_INPUTS,
                  (float *)transposed->steering[block]);
}

static void bake_part(void *context, int index)
{
    Model *const model = context;
    if (index < 2)
        bake_head(model, index);
    else
        bake_rows_on(model->simd, model, index - 2);
}

void model_bake(Model *model, bool rounds)
{
    model->rounds = rounds;
    crew_run(model->crew, 2 + ROW_PARTS, bake_part, model);
}
