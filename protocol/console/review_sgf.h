/* A reviewed game as SGF: the player's own tree, with verdicts and better lines added. */
#ifndef PROTOCOL_CONSOLE_REVIEW_SGF_H
#define PROTOCOL_CONSOLE_REVIEW_SGF_H

#include "engine/game/tree.h"
#include "engine/platform/buffer.h"
#include "engine/player/review.h"
#include "protocol/formats/sgf.h"

/* The tree's main line is `game`. False when memory has run out. */
bool review_sgf_write(Buffer *out, const GameReview *review, const Game *game, GameTree *tree);

/* True for a reviewed game to which nobody has added since, by the digest that it was given. */
bool review_sgf_is_as_written(const SgfTree *tree);

#endif
