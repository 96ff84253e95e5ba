/* Levels of play. They are set in nodes or depth, so each is the same on every machine. */
#ifndef ENGINE_PLAYER_LEVEL_H
#define ENGINE_PLAYER_LEVEL_H

#include "engine/player/settings.h"

/* The settings with the evaluator, table and threads that their level allows. */
PlayerSettings level_settings(const PlayerSettings *settings);

/* The request, cut down to the level's limits. */
SearchRequest level_request(int level, const SearchRequest *request);

/* The search's numbers, with the level's sight of fours. */
Params level_params(const PlayerSettings *settings, Rule rule);

/* True when this move is to be chosen greedily. Always the same for one seed and position. */
bool level_only_glances(const PlayerSettings *settings, const Position *position);

/* The points too far from the stones for levels 2 to 6 to think of. False for the others. */
bool level_list_overlooked(int level, const Position *position, MoveList *overlooked);

/* True when the request only asks which move to play. Variety, and level 1's greedy choice, leave
 * all other requests to the plain search. */
static inline bool request_is_for_play(const SearchRequest *request)
{
    return !request->is_analysis && !request->considers_all && request->variation_count <= 1;
}

/* A glance looks at no reply. It takes a five or an open four and blocks a five, and otherwise
 * follows the evaluator's priors. The board is scratch. False when the board is full. */
bool level_choose_greedily(Board *board, Evaluator *evaluator, const PlayerSettings *settings,
                           const Position *position, const SearchRequest *request,
                           Variation *chosen);

#endif
