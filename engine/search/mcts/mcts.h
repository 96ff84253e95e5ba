/* Monte Carlo tree search: PUCT over the evaluator's policy and value, with proofs. */
#ifndef ENGINE_SEARCH_MCTS_MCTS_H
#define ENGINE_SEARCH_MCTS_MCTS_H

#include "engine/search/search.h"

Search *mcts_create(Simd simd);

#endif
