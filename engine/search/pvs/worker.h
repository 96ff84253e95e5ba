/* One thread's state during a search. Private to the search. */
#ifndef ENGINE_SEARCH_PVS_WORKER_H
#define ENGINE_SEARCH_PVS_WORKER_H

#include "engine/evaluator.h"
#include "engine/platform/minmax.h"
#include "engine/search/correction.h"
#include "engine/search/horizon.h"
#include "engine/search/meter.h"
#include "engine/search/pvs/history.h"
#include "engine/search/pvs/shortlist.h"
#include "engine/search/pvs/table.h"

enum { MAX_PLY = 160, MAX_DEPTH = 100, LOG_SCALE = 64 };

/* What all threads of a search have in common. */
typedef struct {
    Table table;
    Params params;
    int16_t logarithms[MAX_POINTS + 1]; /* Natural, times LOG_SCALE. */
    Quota quota;
} Shared;

typedef struct {
    Shared *shared;
    Board *board;
    Evaluator *evaluator;
    Meter meter; /* Once it has stopped, every score returned is meaningless. */
    int root_depth;
    int evals[MAX_PLY + 2]; /* Corrected, except at the root. */
    Doubt doubts[MAX_PLY + 2];
    Cell killers[MAX_PLY + 2]; /* The move that last refuted a line at each ply. */
    History history;
    Corrections corrections;
    Shortlists shortlists;
} Worker;

#endif
