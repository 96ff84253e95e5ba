/* A model's first parameters, and its conversion to and from integer weights. */
#include "engine/evaluator.h"
#include "eval/train/model.h"

#include <string.h>

enum { DENSE_ONE = 1 << DENSE_SHIFT, BIAS_ONE = UNIT_ONE * DENSE_ONE, ROUNDING = DENSE_ONE / 2 };

enum { THREAT_PRIORS = DANGERS * 2 * THREAT_SETS };

/* A layer that multiplies bytes: how many, and what 1.0 is in its bias. */
typedef struct {
    int inputs, bias_one;
} ByteShape;

static const ByteShape REGION = {CHANNELS, UNIT_ONE << REGION_OUTPUT_SHIFT};
static const ByteShape REFINER = {REFINER_INPUTS, UNIT_ONE << REFINER_OUTPUT_SHIFT};

static int32_t quantise(float value, int one, int32_t limit)
{
    return (int32_t)lrint(fmax(fmin((double)value * one, limit), -limit));
}

static void export_shorts(const float *from, int count, int one, int16_t *to)
{
    for (int i = 0; i < count; i++)
        to[i] = (int16_t)quantise(from[i], one, INT16_MAX);
}

static void import_shorts(const int16_t *from, int count, int one, float *to)
{
    for (int i = 0; i < count; i++)
        to[i] = (float)from[i] / (float)one;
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

static void export_byte_layer(const float (*layer)[WIDTH], ByteShape shape, WeightQuads *weights,
                              int32_t *bias)
{
    for (int out = 0; out < WIDTH; out++) {
        for (int in = 0; in < shape.inputs; in++)
            weights[in / 4][out][in % 4] =
                (int8_t)quantise(layer[in][out], BYTE_WEIGHT_ONE, INT8_MAX);
        bias[out] = quantise(layer[shape.inputs][out], shape.bias_one, BYTE_BIAS_LIMIT);
    }
}

static void import_byte_layer(const WeightQuads *weights, const int32_t *bias, ByteShape shape,
                              float (*layer)[WIDTH])
{
    for (int out = 0; out < WIDTH; out++) {
        for (int in = 0; in < shape.inputs; in++) {
            const int8_t weight = weights[in / 4][out][in % 4];
            layer[in][out] = (float)weight / BYTE_WEIGHT_ONE;
        }
        layer[shape.inputs][out] = (float)bias[out] / (float)shape.bias_one;
    }
}

static void export_refiner(const FloatRefiner *from, Refiner *to)
{
    for (int link = 0; link < LINKS; link++)
        for (int i = 0; i < CHANNELS; i++)
            to->gates[link][i] = (uint8_t)quantise(from->gates[link][i], ROW_ONE, CELL_LIMIT);
    export_byte_layer(from->layer, REFINER, to->layer, to->layer_bias);
    export_layer((const float *)from->steering, SUMMARY_INPUTS, to->steering, to->steering_bias);
}

static void import_refiner(const Refiner *from, FloatRefiner *to)
{
    for (int link = 0; link < LINKS; link++)
        for (int i = 0; i < CHANNELS; i++)
            to->gates[link][i] = (float)from->gates[link][i] / ROW_ONE;
    import_byte_layer(from->layer, from->layer_bias, REFINER, to->layer);
    import_layer(from->steering, from->steering_bias, SUMMARY_INPUTS, (float *)to->steering);
}

static void export_head(const FloatHead *from, Head *to)
{
    for (int kind = 0; kind < REGION_KINDS; kind++)
        export_byte_layer(from->region[kind], REGION, to->region[kind], to->region_bias[kind]);
    export_layer((const float *)from->joint, JOINT_INPUTS, to->joint, to->joint_bias);
    export_layer((const float *)from->hidden, SUMMARY_INPUTS, to->hidden, to->hidden_bias);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        export_layer((const float *)from->steering[block], SUMMARY_INPUTS, to->steering[block],
                     to->steering_bias[block]);
    export_shorts((const float *)from->output, OUTPUT_COUNT * WIDTH, DENSE_ONE,
                  (int16_t *)to->output);
    for (Output output = 0; output < OUTPUT_COUNT; output++)
        to->output_bias[output] = quantise(from->output_bias[output], BIAS_ONE, INT32_MAX / 2);
    export_shorts((const float *)from->threat_priors, THREAT_PRIORS, PRIOR_PER_LOGIT,
                  (int16_t *)to->threat_priors);
    export_refiner(&from->refiner, &to->refiner);
}

static void import_head(const Head *from, FloatHead *to)
{
    for (int kind = 0; kind < REGION_KINDS; kind++)
        import_byte_layer(from->region[kind], from->region_bias[kind], REGION, to->region[kind]);
    import_layer(from->joint, from->joint_bias, JOINT_INPUTS, (float *)to->joint);
    import_layer(from->hidden, from->hidden_bias, SUMMARY_INPUTS, (float *)to->hidden);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        import_layer(from->steering[block], from->steering_bias[block], SUMMARY_INPUTS,
                     (float *)to->steering[block]);
    import_shorts((const int16_t *)from->output, OUTPUT_COUNT * WIDTH, DENSE_ONE,
                  (float *)to->output);
    for (Output output = 0; output < OUTPUT_COUNT; output++)
        to->output_bias[output] = (float)from->output_bias[output] / BIAS_ONE;
    import_shorts((const int16_t *)from->threat_priors, THREAT_PRIORS, PRIOR_PER_LOGIT,
                  (float *)to->threat_priors);
    import_refiner(&from->refiner, &to->refiner);
}

void model_export(const Model *model, Weights *weights)
{
    memset(weights, 0, sizeof *weights);
    for (int row = 0; row < ZERO_ROW; row++)
        for (int i = 0; i < CHANNELS; i++)
            weights->rows[row][i] =
                (int8_t)quantise(model->rows.by_row[row][i], ROW_ONE, row_limit(row));
    for (int head = 0; head < HEADS; head++)
        export_head(&model->parameters.heads[head % head_count(model->rule)],
                    &weights->heads[head]);
    weights_seal(weights, model->rule);
}

static void randomise(float *values, int count, float bound, Random *random)
{
    for (int i = 0; i < count; i++)
        values[i] = bound * (float)(2 * random_unit(random) - 1);
}

/* A view's gates begin the more open, the stronger its colour's tie. The steering begins at zero,
 * so the policy is at first that of its first stage. */
static void randomise_refiner(FloatRefiner *refiner, Random *random)
{
    static const float GATES[TIES] = {0.9F, 0.6F, 0.15F, 0.1F};
    memset(refiner, 0, sizeof *refiner);
    randomise((float *)refiner->gates, LINKS * CHANNELS, 0.1F, random);
    for (int link = 0; link < LINKS; link++)
        for (int i = 0; i < CHANNELS; i++)
            refiner->gates[link][i] += GATES[(i < VIEW_CHANNELS ? link : link / TIES) % TIES];
    randomise((float *)refiner->layer, REFINER_INPUTS * WIDTH, 0.12F, random);
}

static void randomise_parameters(Parameters *parameters, Random *random)
{
    randomise((float *)parameters->factors, CODE_FACTORS * VIEW_CHANNELS, 0.04F, random);
    FloatHead *const head = &parameters->heads[0];
    /* All kinds of region start alike, since the next layer sees only their sum. */
    randomise((float *)head->region[0], CHANNELS * WIDTH, 0.1F, random);
    for (int kind = 1; kind < REGION_KINDS; kind++)
        memcpy(head->region[kind], head->region[0], sizeof head->region[0]);
    randomise((float *)head->joint, PEAK_UNITS * WIDTH, 0.1F, random);
    randomise((float *)head->hidden + FACTS * WIDTH, WIDTH * WIDTH, 0.3F, random);
    randomise(head->output[OUTPUT_VALUE], WIDTH, 0.2F, random);
    for (int block = 0; block < CHANNELS / WIDTH; block++)
        randomise(head->steering[block][SUMMARY_INPUTS], WIDTH, 0.5F, random);
    for (int other = 1; other < HEADS; other++)
        parameters->heads[other] = *head;
}

void model_start(Model *model, Rule rule, const Weights *weights, uint64_t seed)
{
    model->rule = rule;
    model->simd = cpu_chosen_simd();
    half_codes_build(&model->codes);
    corner_codes_build(&model->corner_codes);
    link_codes_build(&model->link_codes);
    Random random = {seed};
    factors_list(rule, model->row_factors);
    if (weights) {
        memcpy(model->base, weights->rows, sizeof model->base);
        for (int head = 0; head < HEADS; head++)
            import_head(&weights->heads[head], &model->parameters.heads[head]);
    } else {
        randomise_parameters(&model->parameters, &random);
    }
    if (!weights || weights->header.version < FIRST_VERSION_WITH_REFINER) {
        randomise_refiner(&model->parameters.heads[0].refiner, &random);
        for (int other = 1; other < HEADS; other++)
            model->parameters.heads[other].refiner = model->parameters.heads[0].refiner;
    }
    model_bake(model, true);
}
