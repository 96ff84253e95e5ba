/* One position's loss, and its gradient. */
#ifndef EVAL_TRAIN_GRADIENT_H
#define EVAL_TRAIN_GRADIENT_H

#include "eval/train/dataset.h"
#include "eval/train/model.h"

/* The objective is the sum of the three losses, with these weights. */
#define VALUE_LOSS_WEIGHT 4.0F
#define DOUBT_LOSS_WEIGHT 0.15F

/* A search needs the right move most where that move wins. Where all moves fail, the one that it
 * chose is mostly noise. Over a game this averages about 1. */
static inline float policy_loss_weight(float win_rate)
{
    return 0.05F + 2.5F * win_rate * win_rate;
}

/* Sums over positions. */
typedef struct {
    double value;  /* Cross-entropy in excess of the target's own entropy. */
    double policy; /* Cross-entropy over the moves that a search would generate. */
    double doubt;
    int64_t positions, choices;
    int64_t agreements; /* Choices where the policy's first move was the best. */
} Loss;

typedef struct {
    FloatRows rows;
    FloatHead heads[2];
    bool is_touched[ROW_COUNT];
} Gradient;

/* Adds to the loss, and to the gradient unless it is NULL. The board holds the sample's position.
 */
void gradient_add(const Model *model, Board *board, const Sample *sample, Loss *loss,
                  Gradient *gradient);

/* Adds these gradients to that of the parameters, and zeroes them. */
void gradients_collect(const Model *model, Gradient *const *gradients, int count,
                       Parameters *total);

#endif
