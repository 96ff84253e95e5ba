/* The network in floating point, as training sees it. */
#ifndef EVAL_TRAIN_MODEL_H
#define EVAL_TRAIN_MODEL_H

#include "eval/network/corners.h"
#include "eval/network/links.h"
#include "eval/train/crew.h"
#include "eval/train/factors.h"

#define CELL_MAX ((float)CELL_LIMIT / ROW_ONE)

static inline float row_max(int row)
{
    return (float)row_limit(row) / ROW_ONE;
}

/* A layer has one row for each input, and then its bias. */
typedef struct {
    _Alignas(32) float gates[LINKS][CHANNELS];
    float layer[REFINER_INPUTS + 1][WIDTH];
    float steering[SUMMARY_INPUTS + 1][WIDTH];
} FloatRefiner;

typedef struct {
    _Alignas(32) float region[REGION_KINDS][CHANNELS + 1][WIDTH];
    float joint[JOINT_INPUTS + 1][WIDTH];
    float hidden[SUMMARY_INPUTS + 1][WIDTH];
    float output[OUTPUT_COUNT][WIDTH];
    float output_bias[8]; /* By Output; the rest is padding. */
    float threat_priors[DANGERS][2][THREAT_SETS];
    float steering[STEERING_BLOCKS][SUMMARY_INPUTS + 1][WIDTH];
    FloatRefiner refiner;
} FloatHead;

/* Nothing but floats, so that the optimiser can treat it as one array. */
typedef struct {
    _Alignas(32) float factors[FACTOR_COUNT][VIEW_CHANNELS];
    FloatHead heads[HEADS];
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
    float refiner[WIDTH][REFINER_INPUTS];
    float refiner_steering[WIDTH][SUMMARY_INPUTS];
} TransposedHead;

/* The parts of a head that play keeps in bytes. */
typedef struct {
    _Alignas(32) float region[REGION_KINDS][CHANNELS + 1][WIDTH];
    float gates[LINKS][CHANNELS];
    float refiner[REFINER_INPUTS + 1][WIDTH];
} RoundedHead;

typedef struct {
    Parameters parameters;
    int8_t base[ROW_COUNT]
               [CHANNELS]; /* The rows that training started from; factors add to them. */
    Rule rule;
    Simd simd;
    Crew *crew; /* Or NULL. */
    HalfCodes codes;
    CornerCodes corner_codes;
    LinkCodes link_codes;
    RowFactors row_factors[ZERO_ROW];
    /* Derived from the parameters by model_bake. */
    FloatRows rows;
    RoundedHead rounded[HEADS];
    bool rounds;
    TransposedHead transposed[HEADS];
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
