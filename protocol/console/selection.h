/* Which games a command is given, and from where: --game, --player, --after and --then. */
#ifndef PROTOCOL_CONSOLE_SELECTION_H
#define PROTOCOL_CONSOLE_SELECTION_H

#include "engine/game/game.h"
#include "engine/game/tree.h"
#include "engine/platform/error.h"

/* All zeros is every game, whole. */
typedef struct {
    int64_t game;       /* In each file, from 1. */
    const char *player; /* Words of a name. */
    bool stops_early;
    int after;
    const char *then;
} Selection;

/* The name in the game that has all of `player`'s words, in any order and case; or NULL. */
const char *selection_find_player(const Selection *selection, const Game *game);

/* Cuts and extends the main line, of the game and of its tree alike. */
bool selection_apply(const Selection *selection, Game *game, GameTree *tree, Error *error);

#endif
