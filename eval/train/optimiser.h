/* AdamW, with a rate and a decay for each family of parameters. The layers learn along rotated
 * axes. */
#ifndef EVAL_TRAIN_OPTIMISER_H
#define EVAL_TRAIN_OPTIMISER_H

#include "eval/train/model.h"
#include "eval/train/rotation.h"

typedef struct {
    Rotation region[REGION_KINDS], joint, hidden, steering[STEERING_BLOCKS];
    Rotation refiner, refiner_steering;
} HeadRotations;

/* Start from all zeros. */
typedef struct {
    Parameters means, squares; /* For a layer, along its axes. */
    HeadRotations rotations[HEADS];
    int64_t steps;
} Optimiser;

/* The gradients are sums over `batch` positions; they are left zeroed. */
void optimiser_step(Optimiser *optimiser, Model *model, Parameters *gradients, int batch,
                    float rate);

#endif
