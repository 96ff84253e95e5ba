/* A training run's state, and the file that holds it. */
#ifndef EVAL_TRAIN_CHECKPOINT_H
#define EVAL_TRAIN_CHECKPOINT_H

#include "eval/train/optimiser.h"

#define CHECKPOINT_MAGIC "SenteRun"

enum { CHECKPOINT_VERSION = 4, MAX_CURVE_POINTS = 64 };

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

/* Fills in the magic, the version and the checksum. */
void checkpoint_seal(Checkpoint *checkpoint);

/* Takes a file of this or an earlier version. What an earlier one lacks is left as it is. */
bool checkpoint_decode(const void *bytes, size_t size, Checkpoint *checkpoint, Error *error);

#endif
