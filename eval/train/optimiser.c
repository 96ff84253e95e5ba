#include "eval/train/optimiser.h"

#include <math.h>

static const float MEAN_MEMORY = 0.9F;

/* Far below any real gradient. It keeps the moments of unused factors from becoming denormal. */
static const float FLOOR = 1e-15F;

typedef struct {
    float rate, decay;
    float epsilon; /* Gradients that are typically smaller than this move a parameter less. */
    float square_memory;
} Family;

/* The rarer a factor, the more slowly it learns and the sooner it forgets. */
static const Family SHARED_FACTORS = {0.5F, 0.02F, 1e-6F, 0.998F};
static const Family CODE_RESIDUALS = {0.25F, 0.5F, 1e-5F, 0.998F};
static const Family SLANT_RESIDUALS = {0.12F, 2.0F, 1e-5F, 0.998F};
static const Family CORNER_CODES = {0.4F, 0.2F, 5e-6F, 0.998F};
static const Family GATES = {1.0F, 0, 1e-7F, 0.998F};
static const Family OUTPUTS = {1.0F, 0.02F, 1e-7F, 0.998F};

/* A layer's memory is short, because its axes move. Steering is slow, because its outputs are
 * themselves weights. */
static const Family LAYERS = {1.3F, 0.02F, 1e-7F, 0.99F};
static const Family STEERING = {0.52F, 0.02F, 1e-7F, 0.99F};

enum { FACTOR_PARTS = 16 };

typedef struct {
    Optimiser *optimiser;
    Model *model;
    Parameters *gradients;
    float gradient_scale, rate;
} Step;

/* Some neighbouring parameters, and all that the optimiser has of them. */
typedef struct {
    float *values, *gradients, *means, *squares;
    int count;
} Span;

static Span span_of(const Step *step, float *values, size_t bytes)
{
    const ptrdiff_t first = values - (float *)&step->model->parameters;
    return (Span){values, (float *)step->gradients + first,
                  (float *)&step->optimiser->means + first,
                  (float *)&step->optimiser->squares + first, (int)(bytes / sizeof(float))};
}

/* Replaces each gradient by Adam's direction. */
static ALWAYS_INLINE void direct(const Step *step, Span span, Family family)
{
    const float steps = (float)step->optimiser->steps, scale = step->gradient_scale;
    const float mean_scale = 1 / (1 - powf(MEAN_MEMORY, steps));
    const float square_scale = 1 / (1 - powf(family.square_memory, steps));
    for (int i = 0; i < span.count; i++) {
        const float gradient = span.gradients[i] * scale + FLOOR;
        const float mean = span.means[i] += (1 - MEAN_MEMORY) * (gradient - span.means[i]);
        const float square = span.squares[i] +=
            (1 - family.square_memory) * (gradient * gradient - span.squares[i]);
        span.gradients[i] = mean_scale * mean / (sqrtf(square * square_scale) + family.epsilon);
    }
}
VECTORISED(direct, (const Step *step, Span span, Family family), (step, span, family))

static void descend(const Step *step, Span span, Family family)
{
    const float rate = step->rate * family.rate, kept = 1 - rate * family.decay;
    for (int i = 0; i < span.count; i++) {
        span.values[i] = span.values[i] * kept - rate * span.gradients[i];
        span.gradients[i] = 0;
    }
}

static void update_plainly(const Step *step, float *values, size_t bytes, Family family)
{
    const Span span = span_of(step, values, bytes);
    direct_on(step->model->simd, step, span, family);
    descend(step, span, family);
}

static void update_factors(const Step *step, int part, int first, int end, Family family)
{
    const int from = first + (end - first) * part / FACTOR_PARTS;
    const int to = first + (end - first) * (part + 1) / FACTOR_PARTS;
    Parameters *const parameters = &step->model->parameters;
    update_plainly(step, (float *)&parameters->factors[from],
                   (size_t)(to - from) * sizeof *parameters->factors, family);
}

static void update_layer(const Step *step, float (*layer)[WIDTH], int inputs, Rotation *rotation,
                         Family family)
{
    const Simd simd = step->model->simd;
    const Span span = span_of(step, (float *)layer, (size_t)(inputs + 1) * sizeof *layer);
    const Matrix gradients = {(float(*)[WIDTH])span.gradients, inputs + 1};
    rotation_learn(rotation, simd, gradients, step->optimiser->steps);
    rotation_apply(rotation, simd, gradients, ONTO_AXES);
    direct_on(simd, step, span, family);
    rotation_apply(rotation, simd, gradients, ONTO_WEIGHTS);
    descend(step, span, family);
}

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

/* A head's layers, the dearest first, and then the rest of it. */
enum {
    JOINT_JOB,
    REFINER_JOB,
    REGION_JOBS,
    STEERING_JOBS = REGION_JOBS + REGION_KINDS,
    HIDDEN_JOB = STEERING_JOBS + STEERING_BLOCKS,
    OUTPUT_JOB,
    HEAD_JOBS
};

static void update_head(const Step *step, int index, int job)
{
    FloatHead *const head = &step->model->parameters.heads[index];
    HeadRotations *const rotations = &step->optimiser->rotations[index];
    if (job == JOINT_JOB) {
        update_layer(step, head->joint, JOINT_INPUTS, &rotations->joint, LAYERS);
    } else if (job == REFINER_JOB) {
        FloatRefiner *const refiner = &head->refiner;
        update_layer(step, refiner->layer, REFINER_INPUTS, &rotations->refiner, LAYERS);
        update_layer(step, refiner->steering, SUMMARY_INPUTS, &rotations->refiner_steering,
                     STEERING);
        update_plainly(step, (float *)refiner->gates, sizeof refiner->gates, GATES);
    } else if (job < STEERING_JOBS) {
        const int kind = job - REGION_JOBS;
        update_layer(step, head->region[kind], CHANNELS, &rotations->region[kind], LAYERS);
    } else if (job < HIDDEN_JOB) {
        const int block = job - STEERING_JOBS;
        update_layer(step, head->steering[block], SUMMARY_INPUTS, &rotations->steering[block],
                     STEERING);
    } else if (job < OUTPUT_JOB) {
        update_layer(step, head->hidden, SUMMARY_INPUTS, &rotations->hidden, LAYERS);
    } else {
        update_plainly(step, (float *)head->output, sizeof head->output, OUTPUTS);
        update_plainly(step, head->output_bias, sizeof head->output_bias, OUTPUTS);
        update_plainly(step, (float *)head->threat_priors, sizeof head->threat_priors, OUTPUTS);
    }
}

static void update_part(void *context, int index)
{
    const Step *const step = context;
    const int heads = head_count(step->model->rule), part = index - heads * HEAD_JOBS;
    if (part < 0) {
        update_head(step, index % heads, index / heads);
        return;
    }
    update_factors(step, part, 0, CODE_FACTORS, SHARED_FACTORS);
    update_factors(step, part, CODE_FACTORS, SLANT_FACTORS, CODE_RESIDUALS);
    update_factors(step, part, SLANT_FACTORS, CORNER_FACTORS, SLANT_RESIDUALS);
    update_factors(step, part, CORNER_FACTORS, FACTOR_COUNT, CORNER_CODES);
}

void optimiser_step(Optimiser *optimiser, Model *model, Parameters *gradients, int batch,
                    float rate)
{
    optimiser->steps++;
    Step step = {optimiser, model, gradients, 1.0F / (float)batch, rate};
    for (int head = 0; head < head_count(model->rule); head++)
        share_between_regions(&gradients->heads[head]);
    crew_run(model->crew, head_count(model->rule) * HEAD_JOBS + FACTOR_PARTS, update_part, &step);
    model_bake(model, true);
}
