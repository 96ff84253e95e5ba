/* The moves at the root, and iterative deepening over them. */
#ifndef ENGINE_SEARCH_PVS_ROOT_H
#define ENGINE_SEARCH_PVS_ROOT_H

#include "engine/search/pvs/worker.h"

typedef struct {
    Cell cell;
    int gap;
    bool is_far; /* Searched only when every other move loses. */
    int score;   /* Exact for the first `wanted` moves; otherwise an upper bound or a guess. */
} RootMove;

typedef struct {
    int count;
    int wanted; /* How many best moves get exact scores. */
    int depth;  /* Of the last finished iteration. */
    bool is_threatened;
    const RootWatcher *watcher; /* NULL for a helper. */
    RootMove moves[MAX_POINTS]; /* Best first. */
} Root;

/* Lists at least one move, in the order of the priors. The board needs an empty cell. */
void root_generate(Root *root, Worker *worker);

/* Searches one iteration. If the worker stops, the moves keep what was learned until then. */
void root_search(Root *root, Worker *worker, int depth);

/* The move with the best play that follows it, as far as the table remembers. */
void root_variation(Worker *worker, const RootMove *move, Variation *variation);

#endif
