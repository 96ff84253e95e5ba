/* AdamW, with a rate and a decay for each family of parameters. */
#ifndef EVAL_TRAIN_OPTIMISER_H
#define EVAL_TRAIN_OPTIMISER_H

#include "eval/train/model.h"

/* Start from all zeros. */
typedef struct {
    Parameters means, squares;
    int64_t steps;
} Optimiser;

/* The gradients are sums over `batch` positions; they are left zeroed. */
void optimiser_step(Optimiser *optimiser, Model *model, Parameters *gradients, int batch,
                    float rate);

#endif
