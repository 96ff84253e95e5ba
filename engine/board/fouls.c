#include "engine/board/fouls.h"

/* The recursion places stones in the line bitboards only, so it reads shapes from there. */
static Verdict judge(Board *board, Cell cell);

/* With a stone on `cell`: can this line legally become a straight four through it? */
static bool is_real_three(Board *board, Cell cell, Direction direction)
{
    const Window window = board_window(board, cell, direction);
    for (int sign = -1; sign <= 1; sign += 2) {
        int offset = sign;
        while (window_stone(window, offset) == STONE_BLACK)
            offset += sign;
        if (window_stone(window, offset) == STONE_NONE &&
            window_shape(&board->patterns, window, offset, BLACK) == SHAPE_OPEN_FOUR &&
            judge(board, cell + offset * direction_step(direction)) == VERDICT_CONTINUES)
            return true;
    }
    return false;
}

/* Calls two fours in one line an overline; callers only tell fouls from the rest. */
static Verdict judge(Board *board, Cell cell)
{
    Direction threes[DIRECTION_COUNT];
    int three_count = 0, four_count = 0;
    unsigned shapes = 0;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Shape shape =
            window_shape(&board->patterns, board_window(board, cell, direction), 0, BLACK);
        shapes |= shape;
        four_count += (shape & SHAPE_FOUR) != 0;
        if (shape == SHAPE_OPEN_THREE)
            threes[three_count++] = direction;
    }
    if (shapes & SHAPE_FIVE)
        return VERDICT_WINS;
    if (shapes & SHAPE_FOUL)
        return VERDICT_OVERLINE;
    if (four_count >= 2)
        return VERDICT_DOUBLE_FOUR;
    if (three_count < 2)
        return VERDICT_CONTINUES;

    int real_count = 0;
    board_toggle_lines(board, cell, STONE_BLACK);
    for (int i = 0; i < three_count && real_count < 2; i++)
        real_count += is_real_three(board, cell, threes[i]);
    board_toggle_lines(board, cell, STONE_BLACK);
    return real_count >= 2 ? VERDICT_DOUBLE_THREE : VERDICT_CONTINUES;
}

bool foul_test(Board *board, Cell cell)
{
    return verdict_is_foul(judge(board, cell));
}

void fouls_remove(Board *board, CellSet *moves)
{
    if (!rules_restrict(board->rule, board->to_move) ||
        !(board_all_threats(board, BLACK) & THREATS_OF_FOUL))
        return;
    CellList suspects;
    board_list(board, BLACK, THREATS_OF_FOUL, &suspects);
    for (int i = 0; i < suspects.count; i++)
        if (cellset_has(moves, suspects.cells[i]) && foul_test(board, suspects.cells[i]))
            cellset_remove(moves, suspects.cells[i]);
}
