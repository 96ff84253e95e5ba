/* The arithmetic of one node: what it is worth, and which of its moves to try next. */
#ifndef ENGINE_SEARCH_MCTS_PUCT_H
#define ENGINE_SEARCH_MCTS_PUCT_H

#include "engine/evaluator.h"
#include "engine/search/mcts/graph.h"
#include "engine/search/params.h"

enum { SHARES = 64 };

/* What a node's edges say at one moment. Open edges are those without a proof. */
typedef struct {
    int64_t visits, open_visits;
    int best;     /* Of the open edges, or the estimate while none is tried. */
    int mean;     /* Of the open edges and the estimate. */
    int value;    /* That, or the proof of a win or a loss. */
    bool is_open; /* Some edge is. */
} Tally;

/* Both leave a mate score as it is. */
int value_of_score(const Params *params, int score);
int score_of_value(const Params *params, int value);

/* The logarithm to base 2, rounded down. */
static inline int doublings_to(int64_t visits)
{
    return 63 - __builtin_clzll((uint64_t)visits | 1);
}

static inline int edge_odds(const Edge *edge)
{
    static const int QUARTER_HALVINGS[] = {32768, 27554, 23170, 19484};
    return QUARTER_HALVINGS[edge->gap % 4] >> edge->gap / 4;
}

/* The estimate has no say unless it is trusted, or there is nothing else. */
Tally puct_tally(const Params *params, const Prospect *prospect, const Edge *edges,
                 bool trusts_estimate);

/* The open edge with the best sum of value and curiosity, or NULL. `par` is the value that matters
 * at the root, for this node's mover. */
Edge *puct_select(const Params *params, const Prospect *prospect, Edge *edges, Tally tally,
                  int par);

/* For the final choice: wins, then values less their uncertainty, then the untried, then losses. */
int puct_merit(const Params *params, const Edge *edge);

#endif
