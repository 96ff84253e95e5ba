/* Principal variation search below the root. Mate scores are proofs: no estimate becomes one, and
 * a node is lost only once every move that might save it has been refuted. */
#ifndef ENGINE_SEARCH_PVS_ALPHA_BETA_H
#define ENGINE_SEARCH_PVS_ALPHA_BETA_H

#include "engine/search/pvs/node.h"

/* The score of a node's move, which must not make five. The move of rank 1 gets the node's whole
 * window and depth; a later one must first beat alpha in a reduced search. */
int alpha_beta_score_move(Worker *worker, const Node *node, Pick pick, int rank);

#endif
