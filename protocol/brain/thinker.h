/* Answers requests for moves: prepares the player, searches, keeps the time and replies. */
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
    PlayerSettings plan; /* What the player was last told. */
    bool has_learned;    /* It has searched since it last forgot. */
    Random random;

    /* Nothing may answer INFO, so its problems wait here for the next request. Empty for none. */
    Error setting_problem;
    Error weights_problem;
} Thinker;

/* False when memory has run out. */
bool thinker_open(Thinker *thinker, Output output, const atomic_bool *stop);
void thinker_close(Thinker *thinker);

/* Takes what follows INFO. */
void thinker_set(Thinker *thinker, const char *text);

void thinker_forget(Thinker *thinker);

/* Each answers a request that arrived at `read_us` and adds its stones to the layout, or fails
 * without a reply. For Swap2 the stones alternate, with the brain to move. */
bool thinker_move(Thinker *thinker, Layout *layout, int64_t read_us, Error *error);
bool thinker_swap2(Thinker *thinker, Layout *layout, int64_t read_us, Error *error);

#endif
