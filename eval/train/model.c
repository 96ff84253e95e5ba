#include "eval/train/model.h"

#include "eval/train/vectorised.h"

#include <string.h>

static const float ROW_MAX = (float)ROW_LIMIT / ROW_ONE;

static ALWAYS_INLINE void bake_rows(Model *model)
{
    const float rounder = rounder_for(model->rounds, ROW_ONE);
    for (int row = 0; row < ZERO_ROW; row++) {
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
VECTORISED(bake_rows, (Model * model), (model))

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

void model_bake(Model *model, bool rounds)
{
    model->rounds = rounds;
    bake_rows_on(model->simd, model);
    for (int side = 0; side < 2; side++) {
        FloatHead *const head = &model->parameters.heads[side];
        TransposedHead *const transposed = &model->transposed[side];
        for (int kind = 0; kind < REGION_KINDS; kind++) {
            bake_region(head->region[kind], rounds, model->regions[side][kind]);
            transpose((const float *)model->regions[side][kind], CHANNELS,
                      (float *)transposed->region[kind]);
        }
        transpose((const float *)head->joint, JOINT_INPUTS, (float *)transposed->joint);
        transpose((const float *)head->hidden, SUMMARY_INPUTS, (float *)transposed->hidden);
        for (int block = 0; block < STEERING_BLOCKS; block++)
            transpose((const float *)head->steering[block], SUMMARY_INPUTS,
                      (float *)transposed->steering[block]);
    }
}

static ALWAYS_INLINE void spread_row(const Model *model, int row, float *row_gradient,
                                     Parameters *gradients)
{
    float passed[CHANNELS];
    /* A row at its limit may only move back inside. */
    for (int i = 0; i < CHANNELS; i++) {
        const float baked = model->rows.by_row[row][i], gradient = row_gradient[i];
        const float outward = gradient < 0 ? baked : -baked;
        passed[i] = outward >= ROW_MAX ? 0 : gradient;
    }
    memset(row_gradient, 0, sizeof passed);
    for (int view = 0; view < 2; view++)
        for (int n = 0; n < FACTORS_PER_VIEW; n++)
            add_scaled(gradients->factors[model->row_factors[row].by_view[view][n]],
                       &passed[view * VIEW_CHANNELS], 1, VIEW_CHANNELS);
}
VECTORISED(spread_row, (const Model *model, int row, float *row_gradient, Parameters *gradients),
           (model, row, row_gradient, gradients))

void model_spread(const Model *model, FloatRows *row_gradients, const bool *is_touched,
                  Parameters *gradients)
{
    for (int row = 0; row < ZERO_ROW; row++)
        if (is_touched[row])
            spread_row_on(model->simd, model, row, row_gradients->by_row[row], gradients);
}
