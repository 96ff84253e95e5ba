/* A network's integer weights, and the file that holds them. */
#ifndef EVAL_NETWORK_WEIGHTS_H
#define EVAL_NETWORK_WEIGHTS_H

#include "engine/rules/rules.h"

#include <stddef.h>

enum {
    WEIGHTS_VERSION = 1,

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
    JOINT_INPUTS = WIDTH + CHANNELS,
    OFFSET_CLASSES = 16,

    /* Fixed-point: what 1.0 is in each kind of number. */
    ROW_ONE = 64,
    ROW_LIMIT = 63, /* So that two rows add up without saturating. */
    CELL_LIMIT = 127,
    UNIT_ONE = 256,   /* A layer's input. A region's sum of cells is read at this scale. */
    BOARD_SHIFT = 2,  /* The whole board's sum is scaled down by this much more. */
    DENSE_SHIFT = 10, /* A layer's weights. */
    POLICY_ONE = 32
};

/* The weights of two neighbouring inputs, side by side for each output. */
typedef int16_t WeightPairs[WIDTH][2];

/* All that depends on who is to move. Its inputs take the mover's view first. */
typedef struct {
    _Alignas(64) WeightPairs region[REGION_KINDS][CHANNELS / 2];
    WeightPairs joint[JOINT_INPUTS / 2];
    WeightPairs hidden[WIDTH / 2];
    int32_t region_bias[REGION_KINDS][WIDTH];
    int32_t joint_bias[WIDTH];
    int32_t hidden_bias[WIDTH];
    int16_t output[WIDTH];
    int8_t policy[CHANNELS];
    int16_t offsets[2]
                   [OFFSET_CLASSES]; /* Priors by distance from the last move and the one before. */
    int32_t output_bias;
    int32_t unused[15];
} Head;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* Of all that follows this field. */
    uint32_t rule;     /* The Rule that it was trained for. */
    uint32_t unused[11];
} WeightsHeader;

/* The file is this struct, little-endian. */
typedef struct {
    WeightsHeader header;
    Head heads[2]; /* By the mover's colour. */
    _Alignas(64) int8_t rows[ROW_COUNT][CHANNELS];
} Weights;

/* Fills in the header, once all else is final. */
void weights_seal(Weights *weights, Rule rule);

/* NULL if a file of `size` bytes, whose start is in `weights`, is sound. Otherwise the reason. */
const char *weights_fault(const Weights *weights, size_t size);

/* Returns the weights, to be freed by weights_free, or NULL and the reason. */
Weights *weights_read(const char *path, const char **reason);
void weights_free(Weights *weights);

const Weights *weights_built_in(Rule rule);

#endif
