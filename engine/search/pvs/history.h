/* What a thread has learned of moves, apart from their positions. */
#ifndef ENGINE_SEARCH_PVS_HISTORY_H
#define ENGINE_SEARCH_PVS_HISTORY_H

#include "engine/board/board.h"
#include "engine/search/params.h"

enum { HISTORY_LIMIT = 1 << 13, MOVE_PAIR_BITS = 13, LARGEST_ERROR = 300 };

/* Start from all zeros. Each table is by mover first. */
typedef struct {
    int16_t success[2][2][CELL_COUNT];     /* By whether under threat, and move. */
    uint16_t counter_moves[2][CELL_COUNT]; /* By the opponent's last move. */
    /* Moving averages of how far searches ended above the corrected evaluation. */
    int16_t errors_by_move[2][CELL_COUNT];          /* By the last move. */
    int16_t errors_by_pair[2][1 << MOVE_PAIR_BITS]; /* By a hash of the last two. */
} History;

/* The move that refuted the opponent's, and those tried before it. */
typedef struct {
    Cell best;
    const Cell *failed;
    int failed_count;
    bool is_threatened;
} Cutoff;

void history_record_cutoff(History *history, const Board *board, int depth, Cutoff cutoff);

/* An error counts for at most LARGEST_ERROR, and for more the deeper it was found. */
void history_record_error(History *history, const Board *board, int depth, int error);

/* What to add to the evaluation. An evaluator that misjudges a move does so in most of the
 * positions in which the tree plays it. */
int history_correction(const History *history, const Board *board, const Params *params);

#endif
