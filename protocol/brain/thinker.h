/* The player, with all that lasts from one request to the next, and the answers that take
 * thought. */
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

typedef struct {
    Thinker *thinker;
    Layout *layout; /* A copy, kept only if the command succeeds; or the stones of its block. */
    const Layout *cells; /* What a block of cells lists. */
    const char *arguments;
    int64_t read_us;
    Error *error;
} Call;

/* Takes what follows an INFO that arrived at `read_us`. */
void thinker_set(Thinker *thinker, const char *text, int64_t read_us);

void thinker_forget(Thinker *thinker);

/* If it was asked to ponder, fills the table on the opponent's time until `stop` is set. */
void thinker_ponder(Thinker *thinker, const Layout *layout, const atomic_bool *stop);

/* Each answer plays for the side to move. It replies and adds its stones to the layout, or fails
 * without a reply. */
bool answer_move(const Call *call);

/* Scores this many best moves, or with MAX_POINTS every legal one, and plays the first. */
bool answer_best_moves(const Call *call, int count);

/* One stone or two, after which the score for the side now to move is closest to this one. */
bool answer_balance(const Call *call, int stone_count, int score);

/* Both require layout_begins_turn. The second answers as Yixin-Board's steps ask. */
bool answer_swap2(const Call *call);
bool answer_swap2_step(const Call *call);

#endif
