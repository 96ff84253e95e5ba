/* The moves at the root of MCTS, and their ranking. */
#ifndef ENGINE_SEARCH_MCTS_ROOT_H
#define ENGINE_SEARCH_MCTS_ROOT_H

#include "engine/search/mcts/playout.h"

typedef struct {
    Prospect near, all; /* The far edges come last, and wait until no near one is open. */
    int wanted;         /* How many best moves get scores that compare. */
    Edge edges[MAX_POINTS];
    Edge *ranking[MAX_POINTS];
} MctsRoot;

/* Lists at least one move, with what tactics and earlier searches know of each. */
void mcts_root_generate(MctsRoot *root, Walker *walker);

void mcts_root_rank(MctsRoot *root, const Params *params);

/* The wanted moves of the ranking, best score first. */
void mcts_root_variations(const MctsRoot *root, Walker *walker, Variation *variations);

/* The same position may be asked again, with less time. */
void mcts_root_remember_win(const MctsRoot *root, Walker *walker);

#endif
