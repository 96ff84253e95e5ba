/* What an engine said of its search for one move. */
#ifndef TOURNAMENTS_ARENA_GAME_THOUGHT_H
#define TOURNAMENTS_ARENA_GAME_THOUGHT_H

#include "engine/platform/buffer.h"

#include <stdint.h>

typedef enum { CLAIM_NONE, CLAIM_SCORE, CLAIM_WIN, CLAIM_LOSS } Claim;

/* All zeros is silence. */
typedef struct {
    Claim claim;
    int depth;
    double score; /* For the mover, in the engine's own unit; or how far off its win or loss is. */
    int64_t nodes;
} Thought;

/* Takes over the depth, score and nodes that a text names, as in "depth 9 score +M5 nodes 812" or
 * "Depth 9-17 | Eval -35 | Node 1.2M". The rest stays as it was. */
void thought_read(Thought *thought, const char *text);

/* What is known, in the first of those forms, with a space before each part. */
void thought_write(Buffer *out, const Thought *thought);

/* For a thought with a claim. A win or a loss is infinite. */
double thought_value(const Thought *thought);

#endif
