#include "engine/search/correction.h"

#include "engine/platform/minmax.h"

enum { ERROR_ONE = 64 };
_Static_assert(LARGEST_ERROR <= INT16_MAX / ERROR_ONE, "an error must fit its entry");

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

void corrections_record(Corrections *corrections, const Board *board, int depth, int error)
{
    const int target = clamp_int(error, -LARGEST_ERROR, LARGEST_ERROR) * ERROR_ONE;
    approach(&corrections->errors_by_move[board->to_move][board_last_move(board)], target, depth);
    approach(&corrections->errors_by_pair[board->to_move][last_pair(board)], target, depth);
}

int corrections_sum(const Corrections *corrections, const Board *board, const Params *params)
{
    const int by_move = corrections->errors_by_move[board->to_move][board_last_move(board)];
    const int by_pair = corrections->errors_by_pair[board->to_move][last_pair(board)];
    return (params->correction_by_move * by_move + params->correction_by_pair * by_pair) /
           (16 * ERROR_ONE);
}
