/* The trained evaluator. */
#ifndef EVAL_NETWORK_NETWORK_H
#define EVAL_NETWORK_NETWORK_H

#include "engine/evaluator.h"
#include "eval/network/weights.h"

/* `weights` must outlive it; NULL takes the built-in ones for each board's rule. Returns NULL when
 * memory has run out. */
Evaluator *network_create(const Weights *weights, Simd simd);

#endif
