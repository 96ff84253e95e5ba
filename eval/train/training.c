#include "eval/train/training.h"

#include "engine/platform/memory.h"
#include "eval/train/revival.h"

#include <math.h>
#include <stdlib.h>

enum { POINTS_PER_EPOCH = 2, WARM_UP_STEPS = 50 };

/* Positions are shuffled in runs, whose members share most of their board and rows. */
enum { RUN_LENGTH = 4 };

/* Revival stops in time for the new units to learn. */
enum { STEPS_PER_REVIVAL = 100, REVIVAL_PERCENT = 60 };

/* One thread's part of a batch. */
typedef struct {
    Gradient gradient;
    Boards boards;
    bool has_failed;
    Loss loss;
} Share;

struct Training {
    Checkpoint state;
    Model model;
    Parameters gradients;
    const Dataset *dataset;
    Sample *shuffled;
    int64_t shuffled_epoch;
    Loss recent;
    int threads;
    Share *shares[MAX_TRAINING_THREADS];
};

Training *training_create(const Plan *plan, const Dataset *dataset, const Weights *start,
                          int threads)
{
    Training *const training = memory_reserve(sizeof *training);
    if (!training)
        return NULL;
    training->state.plan = *plan;
    training->state.plan.data = dataset->fingerprint;
    training->state.plan.start = start ? start->header.checksum : 0;
    training->dataset = dataset;
    training->shuffled = malloc(dataset->training.count * sizeof(Sample));
    training->shuffled_epoch = -1;
    training->threads = clamp_int(threads, 1, MAX_TRAINING_THREADS);
    training->model.crew = crew_create(training->threads);
    bool has_memory = training->shuffled && training->model.crew;
    for (int i = 0; i < training->threads; i++)
        has_memory &= (training->shares[i] = memory_reserve(sizeof(Share))) != NULL;
    if (!has_memory) {
        training_destroy(training);
        return NULL;
    }
    model_start(&training->model, (Rule)plan->rule, start, plan->seed);
    return training;
}

void training_destroy(Training *training)
{
    if (!training)
        return;
    for (int i = 0; i < training->threads; i++) {
        if (training->shares[i])
            boards_free(&training->shares[i]->boards);
        memory_release(training->shares[i], sizeof(Share));
    }
    crew_destroy(training->model.crew);
    free(training->shuffled);
    memory_release(training, sizeof *training);
}

static int64_t steps_per_epoch(const Training *training)
{
    const uint32_t batch = training->state.plan.batch;
    return (int64_t)((training->dataset->training.count + batch - 1) / batch);
}

int64_t training_steps_done(const Training *training)
{
    return training->state.optimiser.steps;
}

int64_t training_steps_planned(const Training *training)
{
    return steps_per_epoch(training) * training->state.plan.epochs;
}

typedef struct {
    const Training *training;
    const Sample *samples;
    size_t count;
    bool learns;
} Batch;

static void run_share(void *context, int index)
{
    const Batch *const batch = context;
    const Training *const training = batch->training;
    Share *const share = training->shares[index];
    const size_t first = batch->count * (size_t)index / (size_t)training->threads;
    const size_t end = batch->count * (size_t)(index + 1) / (size_t)training->threads;
    share->loss = (Loss){0};
    for (size_t i = first; i < end && !share->has_failed; i++) {
        const Sample *const sample = &batch->samples[i];
        Board *const board =
            dataset_load(training->dataset, sample, i > first ? sample - 1 : NULL, &share->boards);
        share->has_failed = !board;
        if (board)
            gradient_add(&training->model, board, sample, &share->loss,
                         batch->learns ? &share->gradient : NULL);
    }
}

static void add_loss(Loss *total, Loss part)
{
    total->value += part.value;
    total->policy += part.policy;
    total->first_stage += part.first_stage;
    total->doubt += part.doubt;
    total->positions += part.positions;
    total->choices += part.choices;
    total->agreements += part.agreements;
}

static bool run_samples(Training *training, const Sample *samples, size_t count, bool learns,
                        Loss *loss)
{
    crew_run(training->model.crew, training->threads, run_share,
             &(Batch){training, samples, count, learns});
    Gradient *gradients[MAX_TRAINING_THREADS];
    bool has_failed = false;
    for (int i = 0; i < training->threads; i++) {
        Share *const share = training->shares[i];
        gradients[i] = &share->gradient;
        add_loss(loss, share->loss);
        has_failed |= share->has_failed;
    }
    if (learns)
        gradients_collect(&training->model, gradients, training->threads, &training->gradients);
    return !has_failed;
}

/* The order depends only on the seed and the epoch, so a resumed run sees the same batches. */
static void shuffle(Training *training, int64_t epoch)
{
    const Samples *const samples = &training->dataset->training;
    Random random = {random_mix(training->state.plan.seed) + (uint64_t)epoch};
    memcpy(training->shuffled, samples->items, samples->count * sizeof(Sample));
    for (size_t left = samples->count / RUN_LENGTH; left > 1; left--) {
        Sample *const chosen = &training->shuffled[random_next(&random) % left * RUN_LENGTH];
        Sample *const last = &training->shuffled[(left - 1) * RUN_LENGTH];
        for (size_t i = 0; i < RUN_LENGTH; i++) {
            const Sample swapped = last[i];
            last[i] = chosen[i];
            chosen[i] = swapped;
        }
    }
    training->shuffled_epoch = epoch;
}

static float rate_at(const Training *training, int64_t step)
{
    const double angle = acos(-1) * (double)step / (double)training_steps_planned(training);
    const double warmth = fmin(1, (double)(step + 1) / WARM_UP_STEPS);
    return (float)(training->state.plan.rate * warmth * (1 + cos(angle)) / 2);
}

static void revive_if_due(Training *training, int64_t step, int batch)
{
    if (batch < REVIVAL_SMALLEST_BATCH || step % STEPS_PER_REVIVAL != 0 ||
        100 * step >= REVIVAL_PERCENT * training_steps_planned(training))
        return;
    Random random = {random_mix(training->state.plan.seed) - (uint64_t)step};
    for (int head = 0; head < head_count(training->model.rule); head++)
        revive_units(&training->model.parameters.heads[head], &training->gradients.heads[head],
                     &random);
}

static float mean(double sum, int64_t count)
{
    return count > 0 ? (float)(sum / (double)count) : NAN;
}

static bool add_point(Training *training)
{
    const Samples *const samples = &training->dataset->held_out;
    Loss held_out = {0};
    if (samples->count && !run_samples(training, samples->items, samples->count, false, &held_out))
        return false;
    Checkpoint *const state = &training->state;
    state->curve[state->point_count++] = (CurvePoint){
        .epoch = mean((double)training_steps_done(training), steps_per_epoch(training)),
        .value = mean(training->recent.value, training->recent.positions),
        .policy = mean(training->recent.policy, training->recent.choices),
        .held_out_value = mean(held_out.value, held_out.positions),
        .held_out_policy = mean(held_out.policy, held_out.choices),
        .held_out_agreement = mean((double)held_out.agreements, held_out.choices)};
    training->recent = (Loss){0};
    return true;
}

static int64_t points_after(const Training *training, int64_t steps)
{
    const int64_t epochs = training->state.plan.epochs;
    const int64_t points = min_int64(epochs * POINTS_PER_EPOCH, MAX_CURVE_POINTS);
    return min_int64(steps, steps * points / training_steps_planned(training));
}

StepResult training_step(Training *training)
{
    const Plan *const plan = &training->state.plan;
    const int64_t step = training_steps_done(training), per_epoch = steps_per_epoch(training);
    if (training->shuffled_epoch != step / per_epoch)
        shuffle(training, step / per_epoch);
    const int64_t samples = (int64_t)training->dataset->training.count;
    const int64_t first = step % per_epoch * plan->batch;
    const int count = (int)min_int64(plan->batch, samples - first);
    if (!run_samples(training, training->shuffled + first, (size_t)count, true, &training->recent))
        return STEP_OUT_OF_MEMORY;
    revive_if_due(training, step, count);
    optimiser_step(&training->state.optimiser, &training->model, &training->gradients,
                   (int)plan->batch, rate_at(training, step));

    if (points_after(training, step + 1) == points_after(training, step))
        return STEP_TAKEN;
    return add_point(training) ? STEP_REACHED_POINT : STEP_OUT_OF_MEMORY;
}

static bool is_of_this_run(const Training *training, const Checkpoint *saved, Error *error)
{
    const char *const plan = (const char *)&training->state.plan;
    if (memcmp((const char *)&saved->plan, plan, sizeof(Plan)) != 0)
        return error_set(error, "it is of a run with other records, options or first weights");
    /* Both counts index arrays. */
    const int64_t steps = saved->optimiser.steps;
    if (steps < 0 || steps > training_steps_planned(training) ||
        saved->point_count != points_after(training, steps))
        return error_set(error, "it is corrupt: a number is out of range");
    return true;
}

bool training_resume(Training *training, const void *bytes, size_t size, Error *error)
{
    Checkpoint *const saved = memory_reserve(sizeof *saved);
    if (!saved)
        return error_set(error, "out of memory");
    saved->parameters = training->model.parameters;
    const bool is_sound =
        checkpoint_decode(bytes, size, saved, error) && is_of_this_run(training, saved, error);
    if (is_sound) {
        training->state = *saved;
        training->model.parameters = saved->parameters;
        model_bake(&training->model, true);
    }
    memory_release(saved, sizeof *saved);
    return is_sound;
}

const Checkpoint *training_checkpoint(Training *training)
{
    training->state.parameters = training->model.parameters;
    checkpoint_seal(&training->state);
    return &training->state;
}

const Model *training_model(const Training *training)
{
    return &training->model;
}
