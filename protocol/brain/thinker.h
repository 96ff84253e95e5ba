/* The player, with all that lasts from one request to the next, and the answers that take
 * thought. */
#ifndef PROTOCOL_BRAIN_THINKER_H
#define PROTOCOL_BRAIN_THINKER_H

#include "engine/platform/random.h"
#include "protocol/brain/database.h"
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
    ShownDatabase database;

    /* Nothing may answer INFO, so its problems wait here for the next request. Empty for none. */
    Error setting_problem;
    Error weights_problem;
} Thinker;

typedef struct {
    Thinker *thinker;
    const char *command;
    Layout *layout; /* A copy, kept only if the command succeeds; or the stones of its block. */
    const Layout *cells;    /* What a block of cells lists. */
    int number;             /* That followed the command of a block, or 0. */
    const MoveList *offers; /* That followed its DONE. */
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

/* For a command of opening_requests. */
bool answer_opening(const Call *call);

/* Decides the turn that such a command asks for, and leaves the reply to the caller. `game` is as
 * it was before the turn. */
bool decide_opening(const Call *call, Game *game, GameTurn *turn);

/* Adds stones to the layout, and leaves the move to the opponent. */
bool place_stones(const Call *call, const MoveList *stones);

#endif
