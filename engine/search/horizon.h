/* The quiescence search: a short, narrow look for a win by fours. */
#ifndef ENGINE_SEARCH_HORIZON_H
#define ENGINE_SEARCH_HORIZON_H

#include "engine/search/worker.h"

/* A win that it finds is certain; finding none proves nothing. Requires that the mover has no
 * five to play. */
QuickWin horizon_win(Worker *worker);

/* The same with many more tries and outside the search's limits, to find again a win that was seen
 * at the horizon, whose later moves the table does not hold. */
QuickWin horizon_recall(Worker *worker);

#endif
