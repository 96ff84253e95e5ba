/* One conversation with a manager: lines in, lines out. */
#ifndef PROTOCOL_BRAIN_BRAIN_H
#define PROTOCOL_BRAIN_BRAIN_H

#include "protocol/brain/line.h"
#include "protocol/brain/reply.h"

typedef struct Brain Brain;

/* While `stop` is set, moves are made at once. NULL when memory has run out. */
Brain *brain_create(Output output, const atomic_bool *stop);
void brain_destroy(Brain *brain);

/* Returns when the line has been answered. */
void brain_receive(Brain *brain, const Line *line);

/* Call it between lines. Returns when `stop` is set, or at once if there is nothing to ponder. */
void brain_ponder(Brain *brain, const atomic_bool *stop);

/* Reports a block that still awaits its DONE. Call it after the last line. */
void brain_abandon_block(Brain *brain);

#endif
