/* A game's actions as words: a cell, "black", "white", "add", a number, "pass" or "resign". */
#ifndef PROTOCOL_LIBRARY_ACTIONS_H
#define PROTOCOL_LIBRARY_ACTIONS_H

#include "engine/game/game.h"
#include "engine/platform/error.h"

/* For an action that needs a point or a number, what it is called: "stone", "declare". */
const char *action_word(Action action);

/* Takes the action at the cursor, and moves past it and any spaces. Fails, saying why, for one that
 * the game does not allow. */
bool action_take_next(Game *game, const char **cursor, Error *error);

/* A turn that has not been taken yet. */
void actions_write_turn(Buffer *out, const Game *game, const GameTurn *turn);

#endif
