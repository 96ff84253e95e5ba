/* What the opponent threatens, and which moves survive it. */
#ifndef ENGINE_PLAYER_DEFENCE_H
#define ENGINE_PLAYER_DEFENCE_H

#include "engine/player/player.h"
#include "engine/player/ranking.h"

typedef enum {
    FATE_NONE, /* The point is taken or forbidden, or there is no threat. */
    FATE_UNKNOWN,
    FATE_LOSES,
    FATE_DELAYS, /* It holds by making a four, but after the block there is still a threat. */
    FATE_HOLDS
} Fate;

typedef struct {
    Solved threat;                     /* Whether the opponent wins if the mover passes. */
    Variation threat_line;             /* Of a threat, with the opponent's score. */
    uint8_t fates[MAX_SIDE][MAX_SIDE]; /* A Fate, by row and then column. */
    Analysis defences;                 /* The moves that hold or delay, as a search ranks them. */
    MoveList unknown;
    int64_t nodes, elapsed_us; /* The nodes are the solver's. */
} Defence;

/* A move survives when the solver, in this mode, finds for certain that the opponent has no win
 * after it. Requires an empty point. False when memory has run out. */
bool defence_find(Player *player, const Position *position, SolveMode mode, Limits limits,
                  const atomic_bool *stop, Defence *defence);

#endif
