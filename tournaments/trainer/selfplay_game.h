/* One game of a player against itself, labelled by its own searches. */
#ifndef TOURNAMENTS_TRAINER_SELFPLAY_GAME_H
#define TOURNAMENTS_TRAINER_SELFPLAY_GAME_H

#include "engine/player/player.h"
#include "eval/train/record.h"

typedef struct {
    Rule rule;
    int width, height;
    int64_t nodes; /* For each move. */
} SelfplayRecipe;

static inline uint32_t selfplay_game_id(uint64_t seed)
{
    return (uint32_t)random_mix(seed);
}

/* The same seed gives the same game. False when memory has run out, or an interrupt has come. */
bool selfplay_game(Player *player, const SelfplayRecipe *recipe, uint64_t seed, Record *record);

#endif
