/* The best moves of a position, each with its own score and line. */
#ifndef ENGINE_PLAYER_ANALYSIS_H
#define ENGINE_PLAYER_ANALYSIS_H

#include "engine/player/player.h"

typedef struct {
    int depth;
    int64_t nodes, elapsed_us;
    int count;
    Variation moves[MAX_POINTS]; /* Legal moves, best first. */
} Analysis;

/* Of the moves that the position's symmetry makes equal, one is searched and the rest copy it.
 * Asking for MAX_POINTS gives every legal move. Requires an empty point; false when memory has run
 * out. */
bool analysis_run(Player *player, const Position *position, Limits limits, int wanted,
                  const atomic_bool *stop, Analysis *analysis);

#endif
