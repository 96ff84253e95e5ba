/* The quiescence search: a short, narrow look for a win by fours. */
#ifndef ENGINE_SEARCH_HORIZON_H
#define ENGINE_SEARCH_HORIZON_H

#include "engine/search/worker.h"

/* A win that it finds is certain; finding none proves nothing. Requires that neither side has a
 * five to play. */
QuickWin horizon_win(Worker *worker);

#endif
