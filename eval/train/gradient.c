#include "eval/train/gradient.h"

#include "eval/train/policy.h"

#include <math.h>
#include <string.h>

enum { REGION_INPUT_ONE = UNIT_ONE >> REGION_INPUT_SHIFT };
static const float REGION_INPUT_MAX = (float)REGION_INPUT_LIMIT / REGION_INPUT_ONE;
static const float DECIDED_LOGIT = 4.6F; /* 99%; errors beyond it are no doubt. */
static const float STEERING_MAX = (float)INT8_MAX / POLICY_ONE; /* Play makes bytes of them. */
static const float BOARD_SCALE = 1.0F / (1 << BOARD_SHIFT);

static ALWAYS_INLINE void read_region(const float *sums, bool rounds, float *inputs)
{
    const float rounder = rounder_for(rounds, REGION_INPUT_ONE);
    /* Play rounds halves upwards. */
    const float nudge = rounds ? 0.5F / UNIT_ONE : 0;
    for (int i = 0; i < CHANNELS; i++)
        inputs[i] = clamp_float(sums[i] + nudge, 0, REGION_INPUT_MAX) + rounder - rounder;
}

static ALWAYS_INLINE void forward_head(const Model *model, int index, const Board *board,
                                       Layers *layers)
{
    const FloatHead *const head = &model->parameters.heads[index];
    float *const units = layers->units;
    for (int region = 0; region < REGIONS; region++) {
        read_region(layers->sums[region], model->rounds, layers->region_inputs[region]);
        dense_forward(layers->region_inputs[region], CHANNELS,
                      model->rounded[index].region[region_kind(region)], LAYER_RECTIFIED,
                      layers->regional[region]);
        add_scaled(units + REGIONAL_UNITS, layers->regional[region], 1, WIDTH);
        add_scaled(units + WHOLE_UNITS, layers->sums[region], BOARD_SCALE, CHANNELS);
    }
    int16_t facts[FACTS];
    board_facts(board, facts);
    for (int i = 0; i < FACTS; i++)
        units[FACT_UNITS + i] = (float)facts[i] / UNIT_ONE;
    dense_forward(units, JOINT_INPUTS, head->joint, LAYER_RECTIFIED, units + JOINT_UNITS);
    dense_forward(units + FACT_UNITS, SUMMARY_INPUTS, head->hidden, LAYER_RECTIFIED,
                  layers->hidden);
    for (Output output = 0; output < OUTPUT_COUNT; output++)
        layers->outputs[output] =
            head->output_bias[output] + dot(layers->hidden, head->output[output], WIDTH);
    for (int block = 0; block < STEERING_BLOCKS; block++)
        dense_forward(units + FACT_UNITS, SUMMARY_INPUTS, head->steering[block], LAYER_LINEAR,
                      layers->steering + block * WIDTH);
    for (int i = 0; i < CHANNELS; i++)
        layers->steering[i] = clamp_float(layers->steering[i], -STEERING_MAX, STEERING_MAX);
    dense_forward(units + FACT_UNITS, SUMMARY_INPUTS, head->refiner.steering, LAYER_LINEAR,
                  layers->refiner_steering);
}

/* From the gradients of the outputs and the steering in `back`, fills in the rest of it. */
static ALWAYS_INLINE void backward_head(const Model *model, int index, const Layers *layers,
                                        FloatHead *head, Layers *back)
{
    const TransposedHead *const transposed = &model->transposed[index];
    const float *const summary = layers->units + FACT_UNITS;
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        const float gradient = back->outputs[output];
        head->output_bias[output] += gradient;
        add_scaled(head->output[output], layers->hidden, gradient, WIDTH);
        add_scaled(back->hidden, model->parameters.heads[index].output[output], gradient, WIDTH);
    }
    dense_backward((Backward){summary, layers->hidden, (const float *)transposed->hidden,
                              back->hidden, back->units + FACT_UNITS, head->hidden},
                   SUMMARY_INPUTS, LAYER_RECTIFIED);
    for (int i = 0; i < CHANNELS; i++)
        back->steering[i] = fabsf(layers->steering[i]) < STEERING_MAX ? back->steering[i] : 0;
    for (int block = 0; block < STEERING_BLOCKS; block++)
        dense_backward((Backward){summary, NULL, (const float *)transposed->steering[block],
                                  back->steering + block * WIDTH, back->units + FACT_UNITS,
                                  head->steering[block]},
                       SUMMARY_INPUTS, LAYER_LINEAR);
    dense_backward((Backward){summary, NULL, (const float *)transposed->refiner_steering,
                              back->refiner_steering, back->units + FACT_UNITS,
                              head->refiner.steering},
                   SUMMARY_INPUTS, LAYER_LINEAR);
    dense_backward((Backward){layers->units, layers->units + JOINT_UNITS,
                              (const float *)transposed->joint, back->units + JOINT_UNITS,
                              back->units, head->joint},
                   JOINT_INPUTS, LAYER_RECTIFIED);
    for (int region = 0; region < REGIONS; region++) {
        const int kind = region_kind(region);
        dense_backward((Backward){layers->region_inputs[region], layers->regional[region],
                                  (const float *)transposed->region[kind],
                                  back->units + REGIONAL_UNITS, back->sums[region],
                                  head->region[kind]},
                       CHANNELS, LAYER_RECTIFIED);
        for (int i = 0; i < CHANNELS; i++) {
            const float gradient = back->sums[region][i];
            back->sums[region][i] = layers->sums[region][i] < REGION_INPUT_MAX ? gradient : 0;
        }
        add_scaled(back->sums[region], back->units + WHOLE_UNITS, BOARD_SCALE, CHANNELS);
    }
}

static double divergence(double target, double logit)
{
    const double entropy =
        target > 0 && target < 1 ? -target * log(target) - (1 - target) * log1p(-target) : 0;
    return fmax(logit, 0) + log1p(exp(-fabs(logit))) - target * logit - entropy;
}

/* Each doubt is fitted as the mean of a Poisson law, and takes the value as given. */
static void score_outputs(const float *outputs, float win_rate, Loss *loss, float *gradients)
{
    const float logit = clamp_float(outputs[OUTPUT_VALUE], -30, 30);
    loss->value += divergence(win_rate, outputs[OUTPUT_VALUE]);
    loss->positions++;
    gradients[OUTPUT_VALUE] = VALUE_LOSS_WEIGHT * (1 / (1 + expf(-logit)) - win_rate);

    const float target =
        clamp_float(logf(win_rate) - log1pf(-win_rate), -DECIDED_LOGIT, DECIDED_LOGIT);
    const float rise = target - clamp_float(logit, -DECIDED_LOGIT, DECIDED_LOGIT);
    for (Output output = OUTPUT_FALL; output <= OUTPUT_RISE; output++) {
        const float actual = fmaxf(output == OUTPUT_RISE ? rise : -rise, 0);
        const float expected = expf(clamp_float(outputs[output], -9, 2));
        loss->doubt += expected - actual * outputs[output];
        gradients[output] = DOUBT_LOSS_WEIGHT * (expected - actual);
    }
}

static ALWAYS_INLINE void learn(const Model *model, Board *board, const Sample *sample, Loss *loss,
                                Gradient *gradient)
{
    Body body;
    Layers layers, back = {0};
    Choice choice;
    forward_body(model, board, &body, &layers);
    forward_head(model, body.head, board, &layers);
    if (sample->teaches_value)
        score_outputs(layers.outputs, sample->win_rate, loss, back.outputs);
    if (sample->best != NO_CELL)
        forward_policy(model, board, sample->best, &body, &layers, &choice, loss);
    if (!gradient)
        return;

    FloatHead *const head_gradients = &gradient->heads[body.head];
    clear_body_gradients(&body);
    if (sample->best != NO_CELL)
        backward_policy(model, &choice, policy_loss_weight(sample->win_rate), &layers, &body,
                        head_gradients, &back);
    backward_head(model, body.head, &layers, head_gradients, &back);
    backward_body(&body, &back, gradient);
}
VECTORISED(learn,
           (const Model *model, Board *board, const Sample *sample, Loss *loss, Gradient *gradient),
           (model, board, sample, loss, gradient))

void gradient_add(const Model *model, Board *board, const Sample *sample, Loss *loss,
                  Gradient *gradient)
{
    learn_on(model->simd, model, board, sample, loss, gradient);
}
