/* A cell is the corner of four squares of 3x3 cells. Their stones tell what its lines cannot: how
 * the stones on them lie to each other, and what stands a knight's move away. */
#ifndef EVAL_NETWORK_CORNERS_H
#define EVAL_NETWORK_CORNERS_H

#include "engine/board/board.h"
#include "eval/network/weights.h"

enum {
    CORNERS = 4,
    CORNER_REACH = 2,
    /* A key has a digit for each of a square's other cells: no stone, black or white. */
    CORNER_KEYS = CORNER_SIDE_CODES * CORNER_SIDE_CODES * CORNER_DIAGONAL_CODES,
    STENCIL_ROWS = 2 * CORNER_REACH + 1,
    STENCIL_KEYS = (STENCIL_ROWS + 1) * CORNERS /* A cell more than needed makes whole vectors. */
};

typedef enum { STONE_PLACED, STONE_LIFTED } StoneChange;

/* What a stone adds to the keys of the cells around it. */
typedef struct {
    uint16_t rows[STENCIL_ROWS][STENCIL_KEYS];
} Stencil;

typedef struct {
    Stencil stencils[2][2];     /* By Colour and StoneChange. */
    uint16_t rows[CORNER_KEYS]; /* The weights' row for each key. */
} CornerCodes;

/* By a cell times CORNERS, plus a corner. */
typedef struct {
    uint16_t keys[CELL_COUNT * CORNERS];
} CornerKeys;

void corner_codes_build(CornerCodes *codes);

/* The key of the same square with the colours exchanged. */
int corner_key_swapped(int key);

void corner_keys_load(CornerKeys *keys, const CornerCodes *codes, const Board *board);

static inline void corner_keys_change(CornerKeys *keys, const Stencil *stencil, Cell cell)
{
    typedef uint16_t Keys __attribute__((vector_size(16), aligned(2), may_alias));
    enum { PER_VECTOR = sizeof(Keys) / sizeof(uint16_t) };
    uint16_t *const first = &keys->keys[(cell - CORNER_REACH * (STRIDE + 1)) * CORNERS];
#pragma GCC unroll 5
    for (int row = 0; row < STENCIL_ROWS; row++)
        for (int i = 0; i < STENCIL_KEYS; i += PER_VECTOR)
            *(Keys *)&first[row * STRIDE * CORNERS + i] += *(const Keys *)&stencil->rows[row][i];
}

#endif
