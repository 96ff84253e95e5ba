/* What training lowers, and the sums that it keeps of it. */
#ifndef EVAL_TRAIN_OBJECTIVE_H
#define EVAL_TRAIN_OBJECTIVE_H

#include "eval/train/model.h"

/* The objective is the sum of the three losses, with these weights. */
#define VALUE_LOSS_WEIGHT 4.0F
#define DOUBT_LOSS_WEIGHT 0.15F

/* The policy's first stage picks the moves to refine, so its own loss adds to the policy's. */
#define FIRST_STAGE_SHARE 0.15F

/* A search needs the right move most where that move wins. Where all moves fail, the one that it
 * chose is mostly noise. Over a game this averages about 1. */
static inline float policy_loss_weight(float win_rate)
{
    return 0.05F + 2.5F * win_rate * win_rate;
}

/* Sums over positions. */
typedef struct {
    double value;       /* Cross-entropy in excess of the target's own entropy. */
    double policy;      /* Cross-entropy over the moves that a search would generate. */
    double first_stage; /* The same, before refining. */
    double doubt;
    int64_t positions, choices;
    int64_t agreements; /* Choices where the policy's first move was the best. */
} Loss;

typedef struct {
    FloatRows rows;
    FloatHead heads[HEADS];
    bool is_touched[ROW_COUNT];
} Gradient;

#endif
