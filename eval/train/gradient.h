/* One position's loss, and its gradient. */
#ifndef EVAL_TRAIN_GRADIENT_H
#define EVAL_TRAIN_GRADIENT_H

#include "eval/train/dataset.h"
#include "eval/train/objective.h"

/* Adds to the loss, and to the gradient unless it is NULL. The board holds the sample's position.
 */
void gradient_add(const Model *model, Board *board, const Sample *sample, Loss *loss,
                  Gradient *gradient);

/* Adds these gradients to that of the parameters, and zeroes them. */
void gradients_collect(const Model *model, Gradient *const *gradients, int count,
                       Parameters *total);

#endif
