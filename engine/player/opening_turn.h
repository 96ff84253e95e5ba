/* The turns of an opening that involve no choice of colours: stones, a declaration, the offers, and
 * the offer to keep. */
#ifndef ENGINE_PLAYER_OPENING_TURN_H
#define ENGINE_PLAYER_OPENING_TURN_H

#include "engine/game/game.h"
#include "engine/platform/random.h"
#include "engine/player/series.h"

/* Fills in the turn's points and number, with what is left of the series. Its answer then has the
 * score that the turn leads to, for the colour of the next stone. That is as even as can be if the
 * opponent may still take either colour, and otherwise as good. False when memory has run out. */
bool opening_turn_plan(Series *series, const Game *game, Random *random, GameTurn *turn);

#endif
