#include "engine/search/pvs/history.h"

#include "engine/platform/minmax.h"

#include <stdlib.h>

/* Moves the entry towards the limit, ever more slowly. */
static void nudge(int16_t *entry, int change)
{
    *entry = (int16_t)(*entry + change - *entry * abs(change) / HISTORY_LIMIT);
}

void history_record_cutoff(History *history, const Board *board, int depth, Cutoff cutoff)
{
    int16_t *const success = history->success[board->to_move][cutoff.is_threatened];
    const int change = min_int(80 + depth * 5, HISTORY_LIMIT / 4);
    nudge(&success[cutoff.best], change);
    for (int i = 0; i < cutoff.failed_count; i++)
        nudge(&success[cutoff.failed[i]], -change * 3 / 2);
    if (!cutoff.is_threatened)
        history->counter_moves[board->to_move][board_last_move(board)] = (uint16_t)cutoff.best;
}
