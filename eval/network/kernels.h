/* The network's arithmetic, once for each instruction set. All agree to the bit; sums wrap. */
#ifndef EVAL_NETWORK_KERNELS_H
#define EVAL_NETWORK_KERNELS_H

#include "engine/evaluator.h"
#include "eval/network/corners.h"
#include "eval/network/links.h"

#include <string.h>

enum {
    KNIGHT_MOVES = 8,
    MAX_SLOTS = 1 + MAX_POINTS * (1 + NEIGHBOURS + KNIGHT_MOVES),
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

/* A rectified layer whose inputs and weights are bytes. The products of the first two inputs of
 * every four are summed in 16 bits, and those of the other two likewise. */
typedef struct {
    const WeightQuads *weights;
    const int32_t *bias;
    int inputs;
} ByteLayer;

/* A cell to work out afresh. */
typedef struct {
    uint16_t cell, old_slot;
} Change;

/* Their new activations go into the slots from `fresh` on. */
typedef struct {
    const Change *first, *end;
    Activation *fresh;
} Changes;

/* How many slots and awake cells there are. */
typedef struct {
    int slots, awake;
} Counts;

/* A cell's activation is never overwritten: a change takes the next slot, so undoing it only
 * restores an index. Slot 0 is all zeros, for the cells that are occupied or see no stone. */
typedef struct {
    Activation activations[MAX_SLOTS];
    uint16_t rows[CELL_COUNT * DIRECTION_COUNT]; /* Each cell's lines, by Direction. */
    CornerKeys corner_keys;
    CornerCodes corner_codes;
    uint16_t slots[CELL_COUNT];
    uint8_t regions[CELL_COUNT];
    /* The cells that have had a slot, oldest first. Any cell may be searched for peaks, so a kernel
     * may round their count up to a multiple of PEAK_RUN. */
    uint16_t awake[MAX_POINTS + PEAK_RUN];
    Counts counts;
} Cells;

typedef struct {
    /* The row of each neighbour's line through a cell, from that cell's windows. */
    void (*neighbour_rows)(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                           uint16_t rows[NEIGHBOURS]);
    /* Works out the changed cells from the weights' rows, and makes new sums from the old. */
    void (*activate)(const int8_t *table, const Cells *cells, const Changes *changes,
                     const Sums *old_sums, Sums *sums);
    /* Fills the units before FACT_UNITS. */
    void (*pool)(const Head *head, const Cells *cells, const Sums *sums, Colour mover,
                 int16_t *units);
    void (*layer)(const Layer *layer, const int16_t *inputs, int16_t outputs[WIDTH]);
    /* Each move's product with these weights, which are in the board's order of channels. May
     * write up to DOT_LANES - 1 results more. */
    void (*policy)(const int8_t weights[CHANNELS], const Cells *cells, const CellList *moves,
                   int32_t *products);
    /* The outputs of the refiner's layer for one move. */
    void (*refine)(const Refiner *refiner, const Cells *cells, Colour mover, Cell move,
                   const Links *links, int16_t outputs[WIDTH]);
} NetworkKernels;

enum { DOT_LANES = 4, REGION_ROUNDING = 1 << (REGION_INPUT_SHIFT - 1) };

extern const NetworkKernels NETWORK_KERNELS_SCALAR;
void neighbour_rows_scalar(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                           uint16_t rows[NEIGHBOURS]);
#if CPU_X86_64
void neighbour_rows_avx2(const HalfCodes *codes, const Window windows[DIRECTION_COUNT],
                         uint16_t rows[NEIGHBOURS]);
void refine_avx2(const Refiner *refiner, const Cells *cells, Colour mover, Cell move,
                 const Links *links, int16_t outputs[WIDTH]);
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

static inline ByteLayer region_layer(const Head *head, int region)
{
    const int kind = region_kind(region);
    return (ByteLayer){head->region[kind], head->region_bias[kind], CHANNELS};
}

static inline ByteLayer refiner_layer(const Refiner *refiner)
{
    return (ByteLayer){refiner->layer, refiner->layer_bias, REFINER_INPUTS};
}

/* What a kernel needs for one cell. Vector code adds its rows as three bytes: two pairs of lines,
 * and the corners. If the larger pair comes last, saturation does not change the clamped sum. */
typedef struct {
    size_t lines[DIRECTION_COUNT], corners[CORNERS]; /* Where the rows lie in the table. */
    const uint8_t *old;
    size_t region;
} Update;

static ALWAYS_INLINE Update update_of(const Cells *cells, const Change *change)
{
    _Static_assert((int)CORNERS == DIRECTION_COUNT, "a cell's lines and corners have like indices");
    const size_t cell = change->cell;
    Update update = {.old = cells->activations[change->old_slot].channels,
                     .region = cells->regions[cell]};
    const uint16_t *const lines = &cells->rows[cell * DIRECTION_COUNT];
    const uint16_t *const keys = &cells->corner_keys.keys[cell * CORNERS];
#pragma GCC unroll 4
    for (size_t i = 0; i < CORNERS; i++) {
        update.lines[i] = (size_t)lines[i] * CHANNELS;
        update.corners[i] = (size_t)cells->corner_codes.rows[keys[i]] * CHANNELS;
    }
    return update;
}

/* Two neighbouring inputs as one word, to multiply with WeightPairs. */
static inline int32_t input_pair(const int16_t *inputs)
{
    int32_t pair = 0;
    memcpy(&pair, inputs, sizeof pair);
    return pair;
}

/* Four of a ByteLayer's inputs as one word, to multiply with WeightQuads. */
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
