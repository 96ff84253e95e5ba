/* The quiescence search: a short, narrow look for a win by fours. */
#ifndef ENGINE_SEARCH_HORIZON_H
#define ENGINE_SEARCH_HORIZON_H

#include "engine/search/worker.h"

/* A win that it finds is certain; finding none proves nothing. Requires that the mover has no
 * five to play. */
QuickWin horizon_win(Worker *worker);

/* The same outside any search's limits, trying at most this many fours. */
QuickWin horizon_win_within(Board *board, int fours);

/* Finds again a win that was seen at the horizon, whose later moves the table does not hold. */
static inline QuickWin horizon_recall(Board *board)
{
    enum { RECALL_FOURS = 400 };
    return horizon_win_within(board, RECALL_FOURS);
}

#endif
