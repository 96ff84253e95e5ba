/* What a thread has learned of its evaluator's errors. An evaluator that misjudges a move does so
 * in most of the positions in which the tree plays it. */
#ifndef ENGINE_SEARCH_CORRECTION_H
#define ENGINE_SEARCH_CORRECTION_H

#include "engine/board/board.h"
#include "engine/search/params.h"

enum { MOVE_PAIR_BITS = 13, LARGEST_ERROR = 300 };

/* Moving averages of how far searches ended above the corrected evaluation, by mover first. Start
 * from all zeros. */
typedef struct {
    int16_t errors_by_move[2][CELL_COUNT];          /* By the last move. */
    int16_t errors_by_pair[2][1 << MOVE_PAIR_BITS]; /* By a hash of the last two. */
} Corrections;

/* An error counts for at most LARGEST_ERROR, and for more the deeper it was found. */
void corrections_record(Corrections *corrections, const Board *board, int depth, int error);

/* What to add to the evaluation. */
int corrections_sum(const Corrections *corrections, const Board *board, const Params *params);

#endif
