/* Playouts: walks down the graph that each end at a new position, and bring its value back. No
 * estimate becomes a mate score, and a node is lost only once every move in it has been refuted. */
#ifndef ENGINE_SEARCH_MCTS_PLAYOUT_H
#define ENGINE_SEARCH_MCTS_PLAYOUT_H

#include "engine/search/correction.h"
#include "engine/search/mcts/puct.h"
#include "engine/search/meter.h"

/* One thread's state during a search. */
typedef struct {
    Graph *graph;
    const Params *params;
    Board *board;
    Evaluator *evaluator;
    Corrections *corrections;
    Meter meter;
    int par; /* The value that matters at the root. */
} Walker;

/* Makes edges of the likeliest of these moves, at most `room`, and returns what the evaluator
 * expects. Only moves within `widest` of the best prior count as likely. */
Prospect playout_list(Walker *walker, const CellList *moves, int widest, Edge *edges, int room);

/* The key of the node that holds the moves which this one has no room for. */
uint64_t playout_key_of_rest(uint64_t key, const Node *node);

/* Sends a batch of at most so many playouts through a root move. Returns how many it took. */
int playout_run(Walker *walker, Edge *edge, int most);

#endif
