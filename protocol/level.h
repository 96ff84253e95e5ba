/* Levels of play. They are set in nodes or depth, so each is the same on every machine. */
#ifndef PROTOCOL_LEVEL_H
#define PROTOCOL_LEVEL_H

#include "protocol/player.h"

/* The settings with the evaluator, table and threads that their level allows. */
PlayerSettings level_settings(const PlayerSettings *settings);

/* The request, cut down to the level's limits. */
SearchRequest level_request(int level, const SearchRequest *request);

/* True when the request only asks which move to play. Variety, and level 1's glance, leave all
 * other requests to the plain search. */
static inline bool request_is_for_play(const SearchRequest *request)
{
    return !request->is_analysis && !request->considers_all && request->variation_count <= 1;
}

#endif
