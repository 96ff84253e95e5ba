/* A training run: shuffled batches, on one or more threads, that can be saved and resumed. */
#ifndef EVAL_TRAIN_TRAINING_H
#define EVAL_TRAIN_TRAINING_H

#include "eval/train/checkpoint.h"
#include "eval/train/gradient.h"

enum { MAX_TRAINING_THREADS = MAX_CREW };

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
