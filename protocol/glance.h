/* Level 1: the move whose own shapes score best, with no look at the replies. */
#ifndef PROTOCOL_GLANCE_H
#define PROTOCOL_GLANCE_H

#include "engine/evaluator.h"
#include "protocol/player.h"

/* Takes a five or an open four and blocks a five, and otherwise follows the evaluator's priors.
 * The board is scratch. False when no move is legal and allowed. */
bool glance_choose(Board *board, Evaluator *evaluator, const PlayerSettings *settings,
                   const Position *position, const SearchRequest *request, Variation *chosen);

#endif
