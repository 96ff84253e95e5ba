/* Comparisons of evaluators on seeded random games. */
#ifndef TESTS_UNIT_SUPPORT_EVALUATORS_H
#define TESTS_UNIT_SUPPORT_EVALUATORS_H

#include "engine/evaluator.h"
#include "eval/network/weights.h"

/* Weights over their whole ranges, which reach the limits that trained ones rarely do. */
Weights *random_weights(uint64_t seed);

/* Makes and undoes moves, asking `tested` only now and then, and each time compares it with
 * `reference` after a fresh load. Destroys both. */
void assert_evaluators_agree(Evaluator *tested, Evaluator *reference);

#endif
