/* A model's first parameters, and its conversion to and from integer weights. */
#include "engine/evaluator.h"
#include "eval/train/model.h"

#include <string.h>

enum { DENSE_ONE = 1 << DENSE_SHIFT, BIAS_ONE = UNIT_ONE * DENSE_ONE, ROUNDING = DENSE_ONE / 2 };

static int32_t quantise(float value, int one, int32_t limit)
{
    return (int32_t)lrint(fmax(fmin((double)value * one, limit), -limit));
}

static void export_layer(const float *layer, int inputs, WeightPairs *weights, int32_t *bias)
{
    for (int out = 0; out < WIDTH; out++) {
        for (int in = 0; in < inputs; in++)
            weights[in / 2][out][in % 2] =
                (int16_t)quantise(layer[in * WIDTH + out], DENSE_ONE, INT16_MAX);
        bias[out] = quantise(layer[inputs * WIDTH + out], BIAS_ONE, INT32_MAX / 2) + ROUNDING;
    }
}

static void import_layer(const WeightPairs *weights, const int32_t *bias, int inputs, float *layer)
{
    for (int out = 0; out < WIDTH; out++) {
        for (int in = 0; in < inputs; in++) {
            const int16_t weight = weights[in / 2][out][in % 2];
            layer[in * WIDTH + out] = (float)weight / DENSE_ONE;
        }
        layer[inputs * WIDTH + out] = ((float)bias[out] - ROUNDING) / BIAS_ONE;
    }
}

static void export_head(const FloatHead *from, Head *to)
{
    for (int kind = 0; kind < REGION_KINDS; kind++)
        export_layer((const float *)from->region[kind], CHANNELS, to->region[kind],
                     to->region_bias[kind]);
    export_layer((const float *)from->joint, JOINT_INPUTS, to->joint, to->joint_bias);
    export_layer((const float *)from->hidden, WIDTH, to->hidden, to->hidden_bias);
    for (int i = 0; i < WIDTH; i++)
        to->output[i] = (int16_t)quantise(from->output[i], DENSE_ONE, INT16_MAX);
    to->output_bias = quantise(from->output_bias[0], BIAS_ONE, INT32_MAX / 2);
    for (int i = 0; i < CHANNELS; i++)
        to->policy[i] = (int8_t)quantise(from->policy[i], POLICY_ONE, INT8_MAX);
    for (int age = 0; age < 2; age++)
        for (int i = 0; i < OFFSET_CLASSES; i++)
            to->offsets[age][i] =
                (int16_t)quantise(from->offsets[age][i], PRIOR_PER_LOGIT, INT16_MAX);
}

static void import_head(const Head *from, FloatHead *to)
{
    for (int kind = 0; kind < REGION_KINDS; kind++)
        import_layer(from->region[kind], from->region_bias[kind], CHANNELS,
                     (float *)to->region[kind]);
    import_layer(from->joint, from->joint_bias, JOINT_INPUTS, (float *)to->joint);
    import_layer(from->hidden, from->hidden_bias, WIDTH, (float *)to->hidden);
    for (int i = 0; i < WIDTH; i++)
        to->output[i] = (float)from->output[i] / DENSE_ONE;
    to->output_bias[0] = (float)from->output_bias / BIAS_ONE;
    for (int i = 0; i < CHANNELS; i++)
        to->policy[i] = (float)from->policy[i] / POLICY_ONE;
    for (int age = 0; age < 2; age++)
        for (int i = 0; i < OFFSET_CLASSES; i++)
            to->offsets[age][i] = (float)from->offsets[age][i] / PRIOR_PER_LOGIT;
}

void model_export(const Model *model, Weights *weights)
{
    memset(weights, 0, sizeof *weights);
    for (int row = 0; row < ZERO_ROW; row++)
        for (int i = 0; i < CHANNELS; i++)
            weights->rows[row][i] =
                (int8_t)quantise(model->rows.by_row[row][i], ROW_ONE, ROW_LIMIT);
    export_head(&model->parameters.heads[model_head(model, BLACK)], &weights->heads[BLACK]);
    export_head(&model->parameters.heads[model_head(model, WHITE)], &weights->heads[WHITE]);
    weights_seal(weights, model->rule);
}

static void randomise(float *values, int count, float bound, Random *random)
{
    for (int i = 0; i < count; i++)
        values[i] = bound * (float)(2 * random_unit(random) - 1);
}

static void randomise_parameters(Parameters *parameters, Random *random)
{
    randomise((float *)parameters->factors, CODE_FACTORS * VIEW_CHANNELS, 0.04F, random);
    FloatHead *const head = &parameters->heads[0];
    /* All kinds of region start alike, since the next layer sees only their sum. */
    randomise((float *)head->region[0], CHANNELS * WIDTH, 0.1F, random);
    for (int kind = 1; kind < REGION_KINDS; kind++)
        memcpy(head->region[kind], head->region[0], sizeof head->region[0]);
    randomise((float *)head->joint, JOINT_INPUTS * WIDTH, 0.1F, random);
    randomise((float *)head->hidden, WIDTH * WIDTH, 0.3F, random);
    randomise(head->output, WIDTH, 0.2F, random);
    randomise(head->policy, CHANNELS, 0.5F, random);
    parameters->heads[1] = *head;
}

void model_start(Model *model, Rule rule, const Weights *weights, uint64_t seed)
{
    model->rule = rule;
    model->simd = cpu_chosen_simd();
    half_codes_build(&model->codes);
    factors_list(rule, model->row_factors);
    if (weights) {
        memcpy(model->base, weights->rows, sizeof model->base);
        import_head(&weights->heads[BLACK], &model->parameters.heads[BLACK]);
        import_head(&weights->heads[WHITE], &model->parameters.heads[WHITE]);
    } else {
        randomise_parameters(&model->parameters, &(Random){seed});
    }
    model_bake(model, true);
}
