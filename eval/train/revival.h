/* A rectified unit that is shut for every position has no gradient, so it never opens again. Over
 * generations that takes up to a quarter of a layer. */
#ifndef EVAL_TRAIN_REVIVAL_H
#define EVAL_TRAIN_REVIVAL_H

#include "engine/platform/random.h"
#include "eval/train/model.h"

/* In a smaller batch a useful unit may be idle by chance. */
enum { REVIVAL_SMALLEST_BATCH = 1024 };

/* Gives new inputs to each unit that had no gradient in a batch, and returns how many did. The
 * head's outputs for that batch do not change, since nothing reads a revived unit yet. */
int revive_units(FloatHead *head, const FloatHead *gradients, Random *random);

#endif
