/* The network's arithmetic, once for each instruction set. All agree to the bit; sums wrap. */
#ifndef EVAL_NETWORK_KERNELS_H
#define EVAL_NETWORK_KERNELS_H

#include "engine/evaluator.h"
#include "eval/network/features.h"

#include <string.h>

enum {
    MAX_VERSIONS = MAX_POINTS + 1,
    MAX_SLOTS = 1 + MAX_POINTS * (2 + 2 * SIGHT * DIRECTION_COUNT)
};

typedef struct {
    _Alignas(64) uint8_t channels[CHANNELS];
} Activation;

typedef struct {
    _Alignas(64) int16_t by_region[REGIONS][CHANNELS];
} Sums;

/* Why a slot was taken, and how to give it back. */
typedef struct {
    uint16_t cell, old_slot;
    uint16_t line, old_row; /* A line is a cell times DIRECTION_COUNT, plus a direction. */
} Change;

/* A cell's activation is never overwritten: a change takes the next slot, so undoing it only
 * restores an index. Slot 0 is all zeros. */
typedef struct {
    Activation activations[MAX_SLOTS];
    Change changes[MAX_SLOTS + 1];
    uint16_t rows[CELL_COUNT * DIRECTION_COUNT]; /* By line. Those of NO_CELL are ZERO_ROW. */
    uint16_t slots[CELL_COUNT];
    uint8_t regions[CELL_COUNT];
} Cells;

typedef struct {
    /* Fills the slots from `first` up to `end`, and adds what they change to the sums. */
    void (*activate)(const Weights *weights, Cells *cells, int first, int end, Sums *sums);
    /* The log-odds that the mover wins, times UNIT_ONE << DENSE_SHIFT. */
    int32_t (*value)(const Head *head, const Sums *sums, Colour mover);
    /* Each move's product with the policy weights. May write up to DOT_LANES - 1 results more. */
    void (*policy)(const Head *head, const Cells *cells, Colour mover, const CellList *moves,
                   int32_t *products);
} NetworkKernels;

enum { DOT_LANES = 4 };

extern const NetworkKernels NETWORK_KERNELS_SCALAR;
#if CPU_X86_64
extern const NetworkKernels NETWORK_KERNELS_AVX2, NETWORK_KERNELS_AVX512;
#endif

/* The network with any kernels, which tests compare. See network_create. */
Evaluator *network_create_with(const Weights *weights, NetworkKernels kernels);

/* Where a head's input channel lies in the board's order. */
static inline int board_channel(int channel, Colour mover)
{
    return channel ^ ((int)mover * VIEW_CHANNELS);
}

static inline const uint16_t *changed_rows(const Cells *cells, Change change)
{
    return &cells->rows[change.line & -DIRECTION_COUNT];
}

/* Two neighbouring inputs as one word, to multiply with WeightPairs. */
static inline int32_t input_pair(const int16_t *inputs)
{
    int32_t pair = 0;
    memcpy(&pair, inputs, sizeof pair);
    return pair;
}

/* An index past the end repeats the last move. */
static inline const uint8_t *move_activation(const Cells *cells, const CellList *moves, int index)
{
    return cells->activations[cells->slots[moves->cells[min_int(index, moves->count - 1)]]]
        .channels;
}

#endif
