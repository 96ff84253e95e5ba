/* A network's integer weights, and the file that holds them. */
#ifndef EVAL_NETWORK_WEIGHTS_H
#define EVAL_NETWORK_WEIGHTS_H

#include "engine/platform/error.h"
#include "engine/rules/rules.h"

#include <stddef.h>

#define WEIGHTS_MAGIC "SenteNet"

enum {
    WEIGHTS_VERSION = 3,
    FIRST_VERSION_WITH_REFINER = 3,

    SIGHT = 4,        /* How far a cell sees along each line. */
    HALF_CODES = 121, /* Up to SIGHT cells, each empty, black or white, before a wall. */
    LINE_CODES = HALF_CODES * (HALF_CODES + 1) / 2, /* A line and its mirror image share one. */
    LINE_ROWS = 2 * LINE_CODES, /* The straight lines', and then the diagonal ones'. */
    CORNER_SIDE_CODES = 27,     /* See corners.h. A square and its mirror image share a row. */
    CORNER_DIAGONAL_CODES = 9,
    CORNER_ROWS = CORNER_SIDE_CODES * (CORNER_SIDE_CODES + 1) / 2 * CORNER_DIAGONAL_CODES,
    ZERO_ROW = LINE_ROWS + CORNER_ROWS,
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

    /* The refiner looks closer at a few moves, if their first priors are near the best. It reads
     * the move's cell, and then the sum of what its neighbours pass on. */
    REFINED_MOVES = 8,
    REFINED_LOGITS = 4,
    REFINER_INPUTS = 2 * CHANNELS,

    /* Fixed-point: what 1.0 is in each kind of number. */
    ROW_ONE = 64,
    LINE_LIMIT = 63,   /* So that the rows of two lines add up in a byte. */
    CORNER_LIMIT = 31, /* Likewise those of four corners. */
    CELL_LIMIT = 127,
    UNIT_ONE = 256,   /* A layer's input. A region's sum of cells is read at this scale. */
    BOARD_SHIFT = 2,  /* The whole board's sum is scaled down by this much more. */
    DENSE_SHIFT = 10, /* A layer's weights. */
    /* The layers of the regions and the refiner have most of the work, so they multiply bytes. */
    BYTE_WEIGHT_SHIFT = 6,
    BYTE_WEIGHT_ONE = 1 << BYTE_WEIGHT_SHIFT,
    BYTE_BIAS_LIMIT = 1 << 24, /* So that no total overflows. */
    REGION_INPUT_SHIFT = 3,
    REGION_INPUT_LIMIT = 127,
    REGION_OUTPUT_SHIFT = BYTE_WEIGHT_SHIFT - REGION_INPUT_SHIFT,
    CELL_SHIFT = 2, /* From a cell's value to a unit. */
    REFINER_OUTPUT_SHIFT = BYTE_WEIGHT_SHIFT - CELL_SHIFT,
    POLICY_ONE = 16
};
_Static_assert(ROW_ONE << CELL_SHIFT == UNIT_ONE, "the shift makes a unit of a cell's value");

static inline int row_limit(int row)
{
    return row < LINE_ROWS ? LINE_LIMIT : row < ZERO_ROW ? CORNER_LIMIT : 0;
}

/* What a colour has towards the best five that it could make through two cells. */
typedef enum { TIE_NONE, TIE_BARE, TIE_ONE_STONE, TIE_TWO_STONES, TIES } Tie;
enum { LINKS = SIGHT * TIES * TIES }; /* See links.h. */

/* The value is the log-odds that the mover wins. The others are the logarithms of how far below
 * and above it a search is expected to end. */
typedef enum { OUTPUT_VALUE, OUTPUT_FALL, OUTPUT_RISE, OUTPUT_COUNT } Output;

/* The weights of two neighbouring inputs, side by side for each output. */
typedef int16_t WeightPairs[WIDTH][2];

/* The same for four inputs that are bytes. */
typedef int8_t WeightQuads[WIDTH][4];

/* The policy's second stage. */
typedef struct {
    _Alignas(64) uint8_t gates[LINKS][CHANNELS]; /* A neighbour passes on what exceeds these. */
    WeightQuads layer[REFINER_INPUTS / 4];
    WeightPairs steering[SUMMARY_INPUTS / 2]; /* Makes a weight for each output of the layer. */
    int32_t layer_bias[WIDTH];
    int32_t steering_bias[WIDTH];
} Refiner;

/* All that depends on who is to move, and on whether a threat must be met. Its inputs take the
 * mover's view first. */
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
    Refiner refiner;
} Head;

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* Of all that follows this field. */
    uint32_t rule;     /* The Rule that it was trained for. */
    uint32_t unused[11];
} WeightsHeader;

/* A mover under threat is judged by other signs than a free one, and has a head of its own. Only
 * renju has another pair for White; other rules repeat Black's. */
enum { HEADS_PER_SIDE = 2, HEADS = 2 * HEADS_PER_SIDE };

static inline int head_count(Rule trained_for)
{
    return trained_for == RULE_RENJU ? HEADS : HEADS_PER_SIDE;
}

/* The file is this struct, little-endian. */
typedef struct {
    WeightsHeader header;
    Head heads[HEADS]; /* See head_index. */
    _Alignas(64) int8_t rows[ROW_COUNT][CHANNELS];
} Weights;

/* Fills in the header, once all else is final. */
void weights_seal(Weights *weights, Rule rule);

/* Takes a file of this or an earlier version, whose header it keeps. */
bool weights_decode(const void *bytes, size_t size, Weights *weights, Error *error);

/* The result is for weights_free. */
Weights *weights_read(const char *path, Error *error);
void weights_free(Weights *weights);

const Weights *weights_built_in(Rule rule);

#endif
