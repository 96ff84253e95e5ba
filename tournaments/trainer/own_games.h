/* The flags of the commands that play our own engine in this process. */
#ifndef TOURNAMENTS_TRAINER_OWN_GAMES_H
#define TOURNAMENTS_TRAINER_OWN_GAMES_H

#include "protocol/terminal/program.h"
#include "tournaments/trainer/selfplay_game.h"

typedef struct {
    SelfplayRecipe recipe;
    int64_t games, seed;
    SearchMaker *search; /* NULL for the default. */
    EvaluatorKind evaluator;
    const char *weights; /* NULL for the built-in ones. */
    bool is_json;
} OwnGames;

/* Parses these flags and the command's own. `games` comes with its default counts. False when
 * the command must return `status` at once. */
bool own_games_parse(Invocation *invocation, const Flag *own, OwnGames *games, ExitStatus *status);

/* `params` may be NULL. */
PlayerSettings own_games_settings(const OwnGames *games, const Params *params);

/* A key of all that decides a game beside its seed, rule and size: the nodes and the evaluator,
 * whose weights are known by their contents. */
bool own_games_player_key(const OwnGames *games, uint64_t *key, Error *error);

/* Each game of each run gets a seed of its own. */
static inline uint64_t own_games_seed(const OwnGames *games, int64_t number)
{
    return random_mix(random_mix((uint64_t)games->seed) + (uint64_t)number);
}

#endif
