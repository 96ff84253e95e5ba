/* A player's whole turn in a game: a move, or a step of the opening rule. */
#ifndef ENGINE_PLAYER_DECISION_H
#define ENGINE_PLAYER_DECISION_H

#include "engine/game/game.h"
#include "engine/platform/random.h"
#include "engine/player/player.h"

typedef struct {
    GameTurn turn;
    SearchResult result; /* Behind it. In an opening its one variation is `line`, */
    Variation line; /* whose score is for the colour of the next stone, under the opening rule. */
} Decision;

/* For the actor of a game with an empty point. The request's limits cover the whole turn. False
 * when memory has run out. */
bool player_decide(Player *player, const Game *game, const SearchRequest *request, Random *random,
                   Decision *decision);

#endif
