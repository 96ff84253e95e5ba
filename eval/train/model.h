/* The network in floating point, as training sees it. */
#ifndef EVAL_TRAIN_MODEL_H
#define EVAL_TRAIN_MODEL_H

#include "eval/train/crew.h"
#include "eval/train/factors.h"

#define ROW_MAX ((float)ROW_LIMIT / ROW_ONE)

/* A layer has one row for each input, and then its bias. */
typedef struct {
    _Alignas(32) float region[REGION_KINDS][CHANNELS + 1][WIDTH];
    float joint[JOINT_INPUTS + 1][WIDTH];
    float hidden[SUMMARY_INPUTS + 1][WIDTH];
    float output[OUTPUT_COUNT][WIDTH];
    float output_bias[8]; /* By Output; the rest is padding. */
    float threat_priors[DANGERS][2][THREAT_SETS];
    float steering[STEERING_BLOCKS][SUMMARY_INPUTS + 1][WIDTH];
} FloatHead;

/* Nothing but floats, so that the optimiser can treat it as one array. */
typedef struct {
    _Alignas(32) float factors[FACTOR_COUNT][VIEW_CHANNELS];
    FloatHead heads[2];
} Parameters;

typedef struct {
    _Alignas(64) float by_row[ROW_COUNT][CHANNELS];
} FloatRows;

/* The layers' weights by output and then input, for passing gradients back. */
typedef struct {
    _Alignas(32) float region[REGION_KINDS][WIDTH][CHANNELS];
    float joint[WIDTH][JOINT_INPUTS];
    float hidden[WIDTH][SUMMARY_INPUTS];
    float steering[STEERING_BLOCKS][WIDTH][SUMMARY_INPUTS];
} TransposedHead;

typedef struct {
    Parameters parameters;
    int8_t base[ROW_COUNT]
               [CHANNELS]; /* The rows that training started from; factors add to them. */
    Rule rule;
    Simd simd;
    Crew *crew; /* Or NULL. */
    HalfCodes codes;
    RowFactors row_factors[ZERO_ROW];
    /* Derived from the parameters by model_bake. */
    FloatRows rows;
    _Alignas(32) float regions[2][REGION_KINDS][CHANNELS + 1][WIDTH];
    bool rounds;
    TransposedHead transposed[2];
} Model;

/* Starts a zeroed model from these weights or, if they are NULL, from random ones. */
void model_start(Model *model, Rule rule, const Weights *weights, uint64_t seed);

/* Must follow each change of the parameters. Training rounds the bytes as play will; a numerical
 * check of the gradient cannot. */
void model_bake(Model *model, bool rounds);

/* Work on the rows is shared out in this many parts. */
enum { ROW_PARTS = 32 };

static inline int first_row_of(int part)
{
    return ZERO_ROW * part / ROW_PARTS;
}

void model_export(const Model *model, Weights *weights);

#endif
