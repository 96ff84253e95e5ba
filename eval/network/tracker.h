/* Keeps the network's cells in step with a board, doing the work only when asked. */
#ifndef EVAL_NETWORK_TRACKER_H
#define EVAL_NETWORK_TRACKER_H

#include "eval/network/kernels.h"

enum { SEEN_ROWS = 2 * SIGHT + 1, SEEN_COLUMNS = 16, CHANGE_BITS = 2 * NEIGHBOURS };

/* The state at one position on the way to the board's, and what its last move overwrote. */
typedef struct {
    Sums sums;
    uint16_t old_slots[SEEN_ROWS][SEEN_COLUMNS];
    uint16_t old_rows[NEIGHBOURS];
    uint64_t hash;
    int ply;
    Counts counts;
    Cell move;
    Colour colour;
} Version;

typedef struct {
    NetworkKernels kernels;
    const Weights *weights;
    bool has_dead_points;
    HalfCodes codes;
    int16_t change_steps[CHANGE_BITS]; /* Neighbours have even bits, and knight's moves odd ones. */
    Version *version;
    Cells cells;
    Version versions[MAX_POINTS + 1];
} Tracker;

/* Takes all zeros. */
void tracker_start(Tracker *tracker, NetworkKernels kernels);

/* Must follow each board_load. */
void tracker_reset(Tracker *tracker, const Weights *weights, const Board *board);

/* Makes the cells and the newest version those of the board's position. */
void tracker_catch_up(Tracker *tracker, const Board *board);

#endif
