/* A training run: shuffled batches, on one or more threads, that can be saved and resumed. */
#ifndef EVAL_TRAIN_TRAINING_H
#define EVAL_TRAIN_TRAINING_H

#include "eval/train/gradient.h"
#include "eval/train/optimiser.h"

#define CHECKPOINT_MAGIC "SenteRun"

enum { CHECKPOINT_VERSION = 3, MAX_TRAINING_THREADS = MAX_CREW, MAX_CURVE_POINTS = 64 };

/* Everything that decides a run's result, but for rounding. It has no padding. */
typedef struct {
    uint64_t seed;
    uint32_t rule;
    uint32_t epochs, batch;
    float rate; /* The peak; it falls along a cosine. */
    float lookahead;
    uint32_t data, start; /* The dataset's fingerprint, and the first weights' checksum or 0. */
    uint32_t unused;
} Plan;

/* Mean losses, on the batches since the previous point and on the held-out games. */
typedef struct {
    float epoch;
    float value, policy;
    float held_out_value, held_out_policy, held_out_agreement;
} CurvePoint;

/* A checkpoint file is this struct, little-endian. */
typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* Of all that follows this field. */
    Plan plan;
    int64_t point_count;
    CurvePoint curve[MAX_CURVE_POINTS];
    Parameters parameters;
    Optimiser optimiser;
} Checkpoint;

typedef struct Training Training;

/* The dataset must have training samples, and outlive the run. `start` may be NULL. Returns NULL
 * when memory has run out. */
Training *training_create(const Plan *plan, const Dataset *dataset, const Weights *start,
                          int threads);
void training_destroy(Training *training);

/* Fails, changing nothing, unless these bytes are a checkpoint of this run. */
bool training_resume(Training *training, const void *bytes, size_t size, Error *error);

int64_t training_steps_done(const Training *training);
int64_t training_steps_planned(const Training *training);

typedef enum { STEP_TAKEN, STEP_REACHED_POINT, STEP_OUT_OF_MEMORY } StepResult;

/* Learns from one batch. The last step of a run, and some before, add a point to the curve. */
StepResult training_step(Training *training);

/* The run as it stands, until its next step. */
const Checkpoint *training_checkpoint(Training *training);
const Model *training_model(const Training *training);

#endif
