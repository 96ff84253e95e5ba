/* Picks one of the positions that a search evaluates, by standing between it and its evaluator. */
#ifndef TOURNAMENTS_TRAINER_LEAF_SAMPLER_H
#define TOURNAMENTS_TRAINER_LEAF_SAMPLER_H

#include "engine/evaluator.h"

/* Serves one thread. */
typedef struct {
    EvaluatorSource inner;
    Random random;
    int root_value;
    uint64_t total_weight;
    MoveList line; /* From the root of the last search; empty if that evaluated too little. */
} LeafSampler;

/* Takes `inner` over, and gives a source whose evaluators answer as its own do. The sampler must
 * stay in place until that source is released. */
EvaluatorSource leaf_sampler_start(LeafSampler *sampler, EvaluatorSource inner);

#endif
