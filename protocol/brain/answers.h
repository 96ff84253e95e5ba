/* The answers that take thought. Each replies and adds its stones to the layout, or fails without
 * a reply. They play for the side to move. */
#ifndef PROTOCOL_BRAIN_ANSWERS_H
#define PROTOCOL_BRAIN_ANSWERS_H

#include "protocol/brain/thinker.h"

typedef struct {
    Thinker *thinker;
    Layout *layout; /* A copy, kept only if the command succeeds; or the stones of its block. */
    const Layout *cells; /* What a block of cells lists. */
    const char *arguments;
    int64_t read_us;
    Error *error;
} Call;

bool answer_move(const Call *call);

/* Scores this many best moves, or with MAX_POINTS every legal one, and plays the first. */
bool answer_best_moves(const Call *call, int count);

/* One stone or two, after which the score for the side now to move is closest to this one. */
bool answer_balance(const Call *call, int stone_count, int score);

/* Both require layout_begins_turn. The second answers as Yixin-Board's
 * steps ask. */
bool answer_swap2(const Call *call);
bool answer_swap2_step(const Call *call);

#endif
