/* One game of a player against itself, labelled by its own searches, and the branches that leave it
 * for positions which those searches evaluated. */
#ifndef TOURNAMENTS_TRAINER_SELFPLAY_GAME_H
#define TOURNAMENTS_TRAINER_SELFPLAY_GAME_H

#include "engine/platform/buffer.h"
#include "engine/player/player.h"
#include "eval/train/record.h"

typedef struct {
    Rule rule;
    int width, height;
    int64_t nodes; /* For each move. */
} SelfplayRecipe;

typedef struct Selfplayer Selfplayer;

/* Takes the source over, also when it returns NULL because memory has run out. */
Selfplayer *selfplayer_create(const PlayerSettings *settings, EvaluatorSource source);
void selfplayer_destroy(Selfplayer *selfplayer);

/* Start from all zeros, and free the bytes. */
typedef struct {
    Buffer bytes; /* The branches' records and then the game's, so a file with it has them all. */
    RecordResult result;
    int64_t positions; /* That have a score, in the game and its branches. */
} SelfplayGame;

/* The game's branches have its id. */
static inline uint32_t selfplay_game_id(uint64_t seed)
{
    return (uint32_t)random_mix(seed);
}

/* The same seed gives the same game. False when memory has run out, or an interrupt has come. */
bool selfplay_game(Selfplayer *selfplayer, const SelfplayRecipe *recipe, uint64_t seed,
                   SelfplayGame *game);

#endif
