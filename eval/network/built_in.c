#include "eval/network/weights.h"

/* The build embeds these from eval/weights/. */
extern const Weights FREESTYLE_WEIGHTS, STANDARD_WEIGHTS, RENJU_WEIGHTS, CARO_WEIGHTS;

const Weights *weights_built_in(Rule rule)
{
    static const Weights *const BY_RULE[RULE_COUNT] = {[RULE_FREESTYLE] = &FREESTYLE_WEIGHTS,
                                                       [RULE_STANDARD] = &STANDARD_WEIGHTS,
                                                       [RULE_RENJU] = &RENJU_WEIGHTS,
                                                       [RULE_CARO] = &CARO_WEIGHTS,
                                                       [RULE_CARO6] = &CARO_WEIGHTS};
    return BY_RULE[rule];
}
