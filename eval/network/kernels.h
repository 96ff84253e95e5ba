/* The network's arithmetic, once for each instruction set. All agree to the bit; sums wrap. */
#ifndef EVAL_NETWORK_KERNELS_H
#define EVAL_NETWORK_KERNELS_H

#include "engine/evaluator.h"
#include "eval/network/features.h"

#include <string.h>

enum {
    NEIGHBOURS = 2 * SIGHT * DIRECTION_COUNT,
    MAX_VERSIONS = MAX_POINTS + 1,
    MAX_SLOTS = 1 + MAX_POINTS * (2 + NEIGHBOURS),
    PEAK_RUN = 8
};

typedef struct {
    _Alignas(64) uint8_t channels[CHANNELS];
} Activation;

typedef struct {
    _Alignas(64) int16_t by_region[REGIONS][CHANNELS];
} Sums;

typedef enum { LAYER_LINEAR, LAYER_RECTIFIED } LayerKind;

typedef struct {
    const WeightPairs *weights;
    const int32_t *bias;
    int inputs; /* A multiple of 4. */
    LayerKind kind;
} Layer;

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
    /* The cells whose slot is not 0, oldest first. Any cell may be searched for peaks, so a kernel
     * may round their count up to a multiple of PEAK_RUN. */
    uint16_t awake[MAX_POINTS + PEAK_RUN];
    int awake_count;
} Cells;

typedef struct {
    /* The row of each neighbour's line through a cell, from that cell's windows. */
    void (*neighbour_rows)(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                           uint16_t rows[NEIGHBOURS]);
    /* Fills the slots from `first` up to `end`, wakes their cells, and makes new sums from the
     * old. */
    void (*activate)(const Weights *weights, Cells *cells, int first, int end, const Sums *old_sums,
                     Sums *sums);
    /* Fills the units before FACT_UNITS. In a region's layer, the products of the first two inputs
     * of every four are summed in 16 bits, and those of the other two likewise. */
    void (*pool)(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                 int16_t *units);
    void (*layer)(const Layer *layer, const int16_t *inputs, int16_t outputs[WIDTH]);
    /* Each move's product with these weights, which are in the board's order of channels. May
     * write up to DOT_LANES - 1 results more. */
    void (*policy)(const int8_t weights[CHANNELS], const Cells *cells, const CellList *moves,
                   int32_t *products);
} NetworkKernels;

enum { DOT_LANES = 4, PEAK_SHIFT = 2, REGION_ROUNDING = 1 << (REGION_INPUT_SHIFT - 1) };
_Static_assert(ROW_ONE << PEAK_SHIFT == UNIT_ONE, "a peak is a cell's value as a unit");

extern const NetworkKernels NETWORK_KERNELS_SCALAR;
void neighbour_rows_scalar(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                           uint16_t rows[NEIGHBOURS]);
#if CPU_X86_64
void neighbour_rows_avx2(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                         uint16_t rows[NEIGHBOURS]);
extern const NetworkKernels NETWORK_KERNELS_AVX2, NETWORK_KERNELS_AVX512;
#elif CPU_AARCH64
extern const NetworkKernels NETWORK_KERNELS_NEON;
#elif CPU_WASM
extern const NetworkKernels NETWORK_KERNELS_WASM;
#endif

/* The network with any kernels, which tests compare. See network_create. */
Evaluator *network_create_with(const Weights *weights, NetworkKernels kernels);

/* Where a head's input channel lies in the board's order. */
static inline int board_channel(int channel, Colour mover)
{
    return channel ^ ((int)mover * VIEW_CHANNELS);
}

static inline int32_t layer_floor(const Layer *layer)
{
    return layer->kind == LAYER_RECTIFIED ? 0 : INT32_MIN;
}

/* The neighbours before a cell come first, direction by direction, and then those after it. */
static inline Direction neighbour_direction(int neighbour)
{
    return (Direction)(neighbour / SIGHT % DIRECTION_COUNT);
}

static inline int neighbour_distance(int neighbour)
{
    return neighbour % SIGHT + (neighbour < NEIGHBOURS / 2 ? -SIGHT : 1);
}

static inline const uint16_t *changed_rows(const Cells *cells, Change change)
{
    return &cells->rows[change.line & -DIRECTION_COUNT];
}

/* Adds the cell to the awake ones if this is its first slot, and returns their new count. */
static inline int wake(Cells *cells, int awake_count, Change change)
{
    cells->awake[awake_count] = change.cell;
    return awake_count + (change.old_slot == 0);
}

/* Two neighbouring inputs as one word, to multiply with WeightPairs. */
static inline int32_t input_pair(const int16_t *inputs)
{
    int32_t pair = 0;
    memcpy(&pair, inputs, sizeof pair);
    return pair;
}

/* Four of a region's inputs as one word, to multiply with WeightQuads. */
static inline int32_t input_quad(const uint8_t *inputs)
{
    int32_t quad = 0;
    memcpy(&quad, inputs, sizeof quad);
    return quad;
}

static inline const uint8_t *cell_activation(const Cells *cells, Cell cell)
{
    return cells->activations[cells->slots[cell]].channels;
}

/* An index past the end repeats the last move. */
static inline const uint8_t *move_activation(const Cells *cells, const CellList *moves, int index)
{
    return cell_activation(cells, moves->cells[min_int(index, moves->count - 1)]);
}

#endif
