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

bool evaluators_load(const char *path, EvaluatorSource *source, Error *error)
{
    Weights *const weights = path ? weights_read(path, error) : NULL;
    *source = (EvaluatorSource){create, release, weights};
    return weights || !path;
}

Player *player_open(const PlayerSettings *settings, const char *path, Error *error)
{
    EvaluatorSource source;
    if (!evaluators_load(path, &source, error))
        return NULL;
    Player *player = player_create(settings, source);
    if (!player)
        error_set(error, "out of memory");
    return player;
}
