/* The board that searches play on: making one, and making and undoing moves. */
#ifndef ENGINE_BOARD_BOARD_H
#define ENGINE_BOARD_BOARD_H

#include "engine/board/state.h"

#include <assert.h>

/* NULL when memory has run out. Load a position before any other use. */
Board *board_create(Simd simd);
void board_destroy(Board *board);

/* Rebuilds the pattern tables only when the rule changes. */
void board_load(Board *board, const Position *position);

/* The invariant that each move and undo keeps, along the lines through its cell: the lines, the
 * empty set and `vacancy` agree, and shapes and threats are what the lines would give afresh. */
bool board_is_consistent_at(const Board *board, Cell cell);

/* Puts the mover's stone on an empty cell. */
static inline void board_make(Board *board, Cell cell)
{
    assert(board->vacancy[cell] && cellset_has(&board->empty, cell));
    board->kernels.place(board, cell, board->to_move);
    assert(board_is_consistent_at(board, cell));
    board->to_move = opponent(board->to_move);
}

static inline void board_undo(Board *board)
{
    assert(board->ply > 0);
    board->kernels.lift(board);
    assert(board_is_consistent_at(board, board->frames[board->ply + 1].move));
    board->to_move = opponent(board->to_move);
}

#endif
