#include "tournaments/trainer/own_games.h"

#include "engine/platform/file.h"
#include "engine/player/limits.h"
#include "eval/network/weights.h"
#include "protocol/formats/names.h"

bool own_games_parse(Invocation *invocation, const Flag *own, OwnGames *games, ExitStatus *status)
{
    const char *size = "15";
    int evaluator = EVALUATOR_NETWORK;
    const Flag flags[] = {
        {"-rule", "RULE", "a rule's name or number (freestyle)", .rule = &games->recipe.rule},
        {"-boardsize", "SIZE", "such as 15 or 20x15 (15)", .text = &size},
        {"-games", "N", "how many games", .integer = &games->games, .min = 1, .max = INT32_MAX},
        {"-nodes", "N", "nodes for each move", .integer = &games->recipe.nodes, .min = 1,
         .max = INT32_MAX},
        {"-seed", "N", "decides the games; give each process its own", .integer = &games->seed},
        {"-evaluator", "network|shapes", "the evaluator (network)", .choice = &evaluator},
        {"-weights", "FILE", "use these in place of the built-in weights", .text = &games->weights},
        {"-json", NULL, "print the outcome as JSON", .is_given = &games->is_json},
        {0}};
    if (!invocation_parse_flags_only(invocation, (const Flag *const[]){flags, own, NULL}, status))
        return false;
    games->evaluator = (EvaluatorKind)evaluator;
    Error error;
    if (size_parse(size, &games->recipe.width, &games->recipe.height, &error))
        return true;
    *status = invocation_misuse(invocation, "%s", error.message);
    return false;
}

PlayerSettings own_games_settings(const OwnGames *games, const Params *params)
{
    const size_t bytes =
        budget_table_bytes((MemoryBudget){0}, &(Limits){.nodes = games->recipe.nodes}, 0);
    return (PlayerSettings){.search = games->search,
                            .evaluator = games->evaluator,
                            .table_bytes = bytes,
                            .params = params};
}

bool own_games_player_key(const OwnGames *games, uint64_t *key, Error *error)
{
    if (games->weights && file_kind(games->weights) == FILE_STREAM)
        return error_set(error, "cannot use %s: it must be a plain file", games->weights);
    Weights *const named = games->weights ? weights_read(games->weights, error) : NULL;
    if (games->weights && !named)
        return false;
    const Weights *const weights = named ? named : weights_built_in(games->recipe.rule);
    const uint64_t network = games->evaluator == EVALUATOR_NETWORK ? weights->header.checksum : 0;
    *key = random_mix(network << 32 | (uint64_t)games->recipe.nodes);
    weights_free(named);
    return true;
}
