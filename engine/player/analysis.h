/* The best moves of a position, each with its own score and line. The solver looks first for a win
 * and for the moves that lose to a threat, and checks the search's choice afterwards. */
#ifndef ENGINE_PLAYER_ANALYSIS_H
#define ENGINE_PLAYER_ANALYSIS_H

#include "engine/player/player.h"
#include "engine/player/ranking.h"

typedef struct {
    Limits limits;      /* With none, it runs until it is stopped or all is proved. */
    int wanted;         /* How many moves; MAX_POINTS for every legal one. */
    bool is_distinct;   /* Lists only one of the moves that the position's symmetry makes equal. */
    bool is_for_offers; /* The same, by the symmetry that binds renju's offers (game/twins.h). */
    const Variation *proven; /* NULL, or a legal move that is known to win or to lose. */
    const atomic_bool *stop;
    /* NULL, or hears of each depth as it is finished, on the caller's thread. */
    void (*on_depth)(void *context, const Analysis *so_far);
    void *context;
} AnalysisRequest;

/* Reads and adds to the player's store, if it has one. Requires an empty point. False when memory
 * has run out. */
bool analysis_run(Player *player, const Position *position, const AnalysisRequest *request,
                  Analysis *analysis);

#endif
