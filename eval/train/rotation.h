/* Axes along which a layer's gradients are uncorrelated. A layer's inputs rise and fall together,
 * so Adam learns much faster along these than weight by weight (SOAP: Vyas and others, 2024). */
#ifndef EVAL_TRAIN_ROTATION_H
#define EVAL_TRAIN_ROTATION_H

#include "eval/network/weights.h"
#include "eval/train/vectorised.h"

/* The largest layer's rows, its bias included, in whole vectors. */
enum { MAX_AXES = (JOINT_INPUTS + LANES) / LANES * LANES };

typedef struct {
    float moments[MAX_AXES][MAX_AXES]; /* Recent products of the gradients, summed. */
    float axes[MAX_AXES][MAX_AXES];    /* Orthonormal rows. */
} Basis;

/* Start from all zeros. */
typedef struct {
    Basis of_inputs, of_outputs;
} Rotation;

/* A number for each weight of a layer. */
typedef struct {
    float (*rows)[WIDTH];
    int count;
} Matrix;

typedef enum { ONTO_AXES, ONTO_WEIGHTS } Turn;

/* Moves the axes towards those of the recent gradients. Steps count from 1. */
void rotation_learn(Rotation *rotation, Simd simd, Matrix gradients, int64_t step);

void rotation_apply(const Rotation *rotation, Simd simd, Matrix matrix, Turn turn);

#endif
