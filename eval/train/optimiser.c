#include "eval/train/optimiser.h"

#include "eval/train/vectorised.h"

#include <math.h>

static const float MEAN_MEMORY = 0.9F, SQUARE_MEMORY = 0.998F;

/* Far below any real gradient. It keeps the moments of unused factors from becoming denormal. */
static const float FLOOR = 1e-15F;

typedef struct {
    int first, end;
    float rate, decay;
    float epsilon; /* Gradients that are typically smaller than this move a parameter less. */
} Family;

typedef struct {
    float gradient_scale, mean_scale, square_scale, rate;
} Step;

enum {
    HEADS = FACTOR_COUNT * VIEW_CHANNELS,
    HEAD_SIZE = sizeof(FloatHead) / sizeof(float),
    STEERING = HEADS + offsetof(FloatHead, steering) / sizeof(float)
};

/* The rarer a factor, the more slowly it learns and the sooner it forgets. Steering is slow too,
 * because its outputs are themselves weights. */
static const Family FAMILIES[] = {
    {0, CODE_FACTORS *VIEW_CHANNELS, 0.5F, 0.02F, 1e-6F},
    {CODE_FACTORS * VIEW_CHANNELS, SLANT_FACTORS *VIEW_CHANNELS, 0.25F, 0.5F, 1e-5F},
    {SLANT_FACTORS * VIEW_CHANNELS, HEADS, 0.12F, 2.0F, 1e-5F},
    {HEADS, STEERING, 1.0F, 0.02F, 1e-7F},
    {STEERING, HEADS + HEAD_SIZE, 0.4F, 0.02F, 1e-7F},
    {HEADS + HEAD_SIZE, STEERING + HEAD_SIZE, 1.0F, 0.02F, 1e-7F},
    {STEERING + HEAD_SIZE, PARAMETER_COUNT, 0.4F, 0.02F, 1e-7F},
};

static ALWAYS_INLINE void update(float *restrict values, float *restrict gradients,
                                 float *restrict means, float *restrict squares, Family family,
                                 Step step)
{
    const float rate = step.rate * family.rate, kept = 1 - rate * family.decay;
    for (int i = family.first; i < family.end; i++) {
        const float gradient = gradients[i] * step.gradient_scale + FLOOR;
        gradients[i] = 0;
        means[i] += (1 - MEAN_MEMORY) * (gradient - means[i]);
        squares[i] += (1 - SQUARE_MEMORY) * (gradient * gradient - squares[i]);
        values[i] = values[i] * kept - rate * step.mean_scale * means[i] /
                                           (sqrtf(squares[i] * step.square_scale) + family.epsilon);
    }
}
VECTORISED(update,
           (float *values, float *gradients, float *means, float *squares, Family family,
            Step step),
           (values, gradients, means, squares, family, step))

/* A threat is worth much the same anywhere, so each kind of region also learns from the others. */
static void share_between_regions(FloatHead *gradients)
{
    enum { COUNT = (CHANNELS + 1) * WIDTH };
    float total[COUNT] = {0};
    for (int kind = 0; kind < REGION_KINDS; kind++)
        add_scaled(total, (const float *)gradients->region[kind], 1, COUNT);
    for (int kind = 0; kind < REGION_KINDS; kind++)
        add_scaled((float *)gradients->region[kind], total, 1, COUNT);
}

void optimiser_step(Optimiser *optimiser, Model *model, Parameters *gradients, int batch,
                    float rate)
{
    share_between_regions(&gradients->heads[BLACK]);
    share_between_regions(&gradients->heads[WHITE]);
    const float steps = (float)++optimiser->steps;
    const Step step = {1.0F / (float)batch, 1 / (1 - powf(MEAN_MEMORY, steps)),
                       1 / (1 - powf(SQUARE_MEMORY, steps)), rate};
    for (size_t i = 0; i < sizeof FAMILIES / sizeof *FAMILIES; i++)
        update_on(model->simd, (float *)&model->parameters, (float *)gradients,
                  (float *)&optimiser->means, (float *)&optimiser->squares, FAMILIES[i], step);
    model_bake(model, true);
}
