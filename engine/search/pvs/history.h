/* What a thread has learned of moves, apart from their positions. */
#ifndef ENGINE_SEARCH_PVS_HISTORY_H
#define ENGINE_SEARCH_PVS_HISTORY_H

#include "engine/board/board.h"

enum { HISTORY_LIMIT = 1 << 13 };

/* Start from all zeros. Each table is by mover first. */
typedef struct {
    int16_t success[2][2][CELL_COUNT];     /* By whether under threat, and move. */
    uint16_t counter_moves[2][CELL_COUNT]; /* By the opponent's last move. */
} History;

/* The move that refuted the opponent's, and those tried before it. */
typedef struct {
    Cell best;
    const Cell *failed;
    int failed_count;
    bool is_threatened;
} Cutoff;

void history_record_cutoff(History *history, const Board *board, int depth, Cutoff cutoff);

#endif
