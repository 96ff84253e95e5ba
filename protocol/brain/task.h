/* One request for thought, from the preparation of its search to its report. */
#ifndef PROTOCOL_BRAIN_TASK_H
#define PROTOCOL_BRAIN_TASK_H

#include "protocol/brain/display.h"
#include "protocol/brain/thinker.h"

typedef struct {
    Game game;
    SearchRequest request;
    Display display;
    MoveList blocked;
} Task;

/* Prepares the player and the task for a request that arrived at `read_us`. */
bool task_begin(Task *task, Thinker *thinker, const Layout *layout, int64_t read_us, Error *error);

/* Reports the result and charges the clock. Call it before the reply, after which a manager may
 * suspend the process with the clock running. */
void task_end(const Task *task, Thinker *thinker, const SearchResult *result);

#endif
