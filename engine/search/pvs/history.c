#include "engine/search/pvs/history.h"

#include "engine/platform/minmax.h"

#include <stdlib.h>

enum { ERROR_ONE = 64 };
_Static_assert(LARGEST_ERROR <= INT16_MAX / ERROR_ONE, "an error must fit its entry");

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

static uint32_t last_pair(const Board *board)
{
    const uint32_t pair =
        (uint32_t)(board_last_move(board) * CELL_COUNT + board_earlier_move(board));
    return pair * 0x9E3779B1U >> (32 - MOVE_PAIR_BITS);
}

static void approach(int16_t *average, int target, int depth)
{
    enum { DEEPEST = 8 * ONE_PLY, PLIES_REMEMBERED = 112 };
    const int weight = clamp_int(depth + ONE_PLY, 0, DEEPEST);
    *average = (int16_t)(*average + (target - *average) * weight / (PLIES_REMEMBERED * ONE_PLY));
}

void history_record_error(History *history, const Board *board, int depth, int error)
{
    const int target = clamp_int(error, -LARGEST_ERROR, LARGEST_ERROR) * ERROR_ONE;
    approach(&history->errors_by_move[board->to_move][board_last_move(board)], target, depth);
    approach(&history->errors_by_pair[board->to_move][last_pair(board)], target, depth);
}

int history_correction(const History *history, const Board *board, const Params *params)
{
    const int by_move = history->errors_by_move[board->to_move][board_last_move(board)];
    const int by_pair = history->errors_by_pair[board->to_move][last_pair(board)];
    return (params->correction_by_move * by_move + params->correction_by_pair * by_pair) /
           (16 * ERROR_ONE);
}
