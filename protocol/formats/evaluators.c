#include "protocol/formats/evaluators.h"

#include "eval/network/network.h"
#include "eval/shapes.h"

static Evaluator *create(const void *weights, EvaluatorKind kind, Simd simd)
{
    return kind == EVALUATOR_SHAPES ? shapes_create(simd) : network_create(weights, simd);
}

static void release(void *weights)
{
    weights_free(weights);
}

EvaluatorSource evaluators_built_in(void)
{
    return (EvaluatorSource){create, release, NULL};
}

const char *evaluators_load(const char *path, EvaluatorSource *source)
{
    const char *refusal = NULL;
    *source = (EvaluatorSource){create, release, path ? weights_read(path, &refusal) : NULL};
    return refusal;
}

Player *player_open(const PlayerSettings *settings, const char *path, Error *error)
{
    EvaluatorSource source;
    const char *refusal = evaluators_load(path, &source);
    Player *player = refusal ? NULL : player_create(settings, source);
    if (refusal)
        error_set(error, "cannot use %s: %s", path, refusal);
    else if (!player)
        error_set(error, "out of memory");
    return player;
}
