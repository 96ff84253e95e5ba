/* A network's integer weights, and the file that holds them. */
#ifndef EVAL_NETWORK_WEIGHTS_H
#define EVAL_NETWORK_WEIGHTS_H

#include "engine/platform/error.h"
#include "engine/rules/rules.h"

#include <stddef.h>

#define WEIGHTS_MAGIC "SenteNet"

enum {
    WEIGHTS_VERSION = 2,

    SIGHT = 4,        /* How far a cell sees along each line. */
    HALF_CODES = 121, /* Up to SIGHT cells, each empty, black or white, before a wall. */
    LINE_CODES = HALF_CODES * (HALF_CODES + 1) / 2, /* A line and its mirror image share one. */
    ZERO_ROW = 2 * LINE_CODES,                      /* After the straight and diagonal rows. */
    ROW_COUNT = ZERO_ROW + 1,

    VIEW_CHANNELS = 32,
    CHANNELS = 2 * VIEW_CHANNELS, /* Black's view, then White's. */
    REGIONS = 9,
    REGION_KINDS = 3, /* Corner, edge and centre. */
    WIDTH = 32,       /* Of every hidden layer. */
    FACTS = 24,       /* See board_facts. */
    OFFSET_CLASSES = 16,
    DANGERS = 3, /* See board_danger. */
    THREAT_SETS = 256,

    /* The head's units lie in one array. The joint layer reads all those before its own outputs.
     * The later layers read the summary: the facts and those outputs. */
    REGIONAL_UNITS = 0,
    WHOLE_UNITS = REGIONAL_UNITS + WIDTH, /* Each channel's sum over the board. */
    PEAK_UNITS = WHOLE_UNITS + CHANNELS,  /* Each channel's largest value in any cell. */
    FACT_UNITS = PEAK_UNITS + CHANNELS,
    JOINT_UNITS = FACT_UNITS + FACTS,
    UNIT_COUNT = JOINT_UNITS + WIDTH,
    JOINT_INPUTS = JOINT_UNITS,
    SUMMARY_INPUTS = UNIT_COUNT - FACT_UNITS,

    /* The steering layer makes the policy's weights for this position: one for each channel, and
     * then the priors by distance from the last move and from the one before. */
    STEERING_OUTPUTS = CHANNELS + 2 * OFFSET_CLASSES,
    STEERING_BLOCKS = STEERING_OUTPUTS / WIDTH,

    /* Fixed-point: what 1.0 is in each kind of number. */
    ROW_ONE = 64,
    ROW_LIMIT = 63, /* So that two rows add up without saturating. */
    CELL_LIMIT = 127,
    UNIT_ONE = 256,   /* A layer's input. A region's sum of cells is read at this scale. */
    BOARD_SHIFT = 2,  /* The whole board's sum is scaled down by this much more. */
    DENSE_SHIFT = 10, /* A layer's weights. */
    /* The regions' layer has most of the work, so it multiplies bytes. */
    REGION_INPUT_SHIFT = 3,
    REGION_INPUT_LIMIT = 127,
    REGION_WEIGHT_SHIFT = 6,
    REGION_WEIGHT_ONE = 1 << REGION_WEIGHT_SHIFT,
    REGION_BIAS_LIMIT = 1 << 24, /* So that no total overflows. */
    REGION_OUTPUT_SHIFT = REGION_WEIGHT_SHIFT - REGION_INPUT_SHIFT,
    POLICY_ONE = 16
};

/* The value is the log-odds that the mover wins. The others are the logarithms of how far below
 * and above it a search is expected to end. */
typedef enum { OUTPUT_VALUE, OUTPUT_FALL, OUTPUT_RISE, OUTPUT_COUNT } Output;

/* The weights of two neighbouring inputs, side by side for each output. */
typedef int16_t WeightPairs[WIDTH][2];

/* The same for four inputs of a region. */
typedef int8_t WeightQuads[WIDTH][4];

/* All that depends on who is to move. Its inputs take the mover's view first. */
typedef struct {
    _Alignas(64) WeightQuads region[REGION_KINDS][CHANNELS / 4];
    WeightPairs joint[JOINT_INPUTS / 2];
    WeightPairs hidden[SUMMARY_INPUTS / 2];
    WeightPairs steering[STEERING_BLOCKS][SUMMARY_INPUTS / 2];
    int32_t region_bias[REGION_KINDS][WIDTH];
    int32_t joint_bias[WIDTH];
    int32_t hidden_bias[WIDTH];
    int32_t steering_bias[STEERING_BLOCKS][WIDTH];
    int16_t output[OUTPUT_COUNT][WIDTH];
    /* By danger, and the Threats that the mover and then the opponent would make on the cell. */
    int16_t threat_priors[DANGERS][2][THREAT_SETS];
    int32_t output_bias[OUTPUT_COUNT];
    int32_t unused[13];
} Head;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* Of all that follows this field. */
    uint32_t rule;     /* The Rule that it was trained for. */
    uint32_t unused[11];
} WeightsHeader;

/* Only renju has a second head, for White. */
static inline int head_index(Rule trained_for, Colour mover)
{
    return trained_for == RULE_RENJU ? (int)mover : 0;
}

/* The file is this struct, little-endian. */
typedef struct {
    WeightsHeader header;
    Head heads[2]; /* See head_index. */
    _Alignas(64) int8_t rows[ROW_COUNT][CHANNELS];
} Weights;

/* Fills in the header, once all else is final. */
void weights_seal(Weights *weights, Rule rule);

/* Takes the start of a file of `size` bytes. */
bool weights_check(const Weights *weights, size_t size, Error *error);

/* The result is for weights_free. */
Weights *weights_read(const char *path, Error *error);
void weights_free(Weights *weights);

const Weights *weights_built_in(Rule rule);

#endif
