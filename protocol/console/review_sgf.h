/* A reviewed game as SGF: the player's own tree, with verdicts and better lines added. */
#ifndef PROTOCOL_CONSOLE_REVIEW_SGF_H
#define PROTOCOL_CONSOLE_REVIEW_SGF_H

#include "engine/game/tree.h"
#include "engine/platform/buffer.h"
#include "engine/platform/error.h"
#include "engine/player/review.h"

/* The tree's main line is `game`. False when memory has run out. */
bool review_sgf_write(Buffer *out, const GameReview *review, const Game *game, GameTree *tree);

/* An earlier review may be the only copy of the notes that came with its games. Fails unless the
 * new one has the same. */
bool review_sgf_check_notes_stay(const char *path, const Buffer *reviews, Error *error);

#endif
