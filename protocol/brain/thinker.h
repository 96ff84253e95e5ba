/* The player, with all that lasts from one request to the next. */
#ifndef PROTOCOL_BRAIN_THINKER_H
#define PROTOCOL_BRAIN_THINKER_H

#include "engine/platform/random.h"
#include "protocol/brain/layout.h"
#include "protocol/brain/reply.h"
#include "protocol/brain/settings.h"

typedef struct {
    Settings settings;
    Output output;
    const atomic_bool *stop;
    Player *player;
    PlayerSettings plan;  /* What the player was last told. */
    bool has_learned;     /* It has searched since it last forgot. */
    bool awaits_opponent; /* It has moved in a game that goes on, and nothing has changed since. */
    Random random;
    MoveList blocked; /* Cells not to be played. */

    /* Nothing may answer INFO, so its problems wait here for the next request. Empty for none. */
    Error setting_problem;
    Error weights_problem;
} Thinker;

/* False when memory has run out. */
bool thinker_open(Thinker *thinker, Output output, const atomic_bool *stop);
void thinker_close(Thinker *thinker);

/* Takes what follows an INFO that arrived at `read_us`. */
void thinker_set(Thinker *thinker, const char *text, int64_t read_us);

void thinker_forget(Thinker *thinker);

/* If it was asked to ponder, fills the table on the opponent's time until `stop` is set. */
void thinker_ponder(Thinker *thinker, const Layout *layout, const atomic_bool *stop);

#endif
