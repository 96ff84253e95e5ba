/* The quiescence search: a short, narrow look for a win by fours. */
#ifndef ENGINE_SEARCH_HORIZON_H
#define ENGINE_SEARCH_HORIZON_H

#include "engine/board/tactics.h"

#include <stddef.h>

/* Makes a move on the board and counts it as a search's node. */
typedef struct {
    void (*make)(void *context, Cell move);
    void *context;
} NodeCounter;

/* Tries at most this many fours. A win that it finds is certain; finding none proves nothing.
 * Requires that the mover has no five to play. The counter may be NULL. */
QuickWin horizon_win(Board *board, int fours, const NodeCounter *counter);

/* Finds again a win that was seen at the horizon, whose later moves the table does not hold. */
static inline QuickWin horizon_recall(Board *board)
{
    enum { RECALL_FOURS = 400 };
    return horizon_win(board, RECALL_FOURS, NULL);
}

/* The win that is known at a root before any search. */
static inline QuickWin horizon_root_win(Board *board)
{
    const QuickWin win = tactics_quick_win(board);
    return win.plies ? win : horizon_recall(board);
}

#endif
