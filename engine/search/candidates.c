#include "engine/search/candidates.h"

/* Early on, or beside an edge, the best move can be further out than the tree's candidates. */
enum { ROOT_RADIUS = 3 };

bool candidates_narrow(CellSet *moves, CellSet wanted)
{
    CellList kept;
    cellset_intersect(&wanted, moves);
    cellset_list(&wanted, &kept);
    if (kept.count > 0)
        *moves = wanted;
    return kept.count > 0;
}

CellSet candidates_allowed(Board *board, const SearchRequest *request)
{
    CellSet moves = board->empty, wanted = board->empty;
    fouls_remove(board, &wanted);
    candidates_narrow(&moves, wanted);
    wanted = moves;
    for (int i = 0; request->excluded && i < request->excluded->count; i++)
        cellset_remove(&wanted, cell_of(request->excluded->points[i]));
    candidates_narrow(&moves, wanted);
    return moves;
}

bool candidates_narrow_to_blocks(Board *board, CellSet *moves)
{
    if (!board_has_five(board, opponent(board->to_move)))
        return false;
    CellSet forced = {0};
    const Blocks blocks = tactics_blocks(board);
    for (int i = 0; i < blocks.count; i++)
        cellset_add(&forced, blocks.cells[i]);
    /* When lost, still block one five: the opponent may miss the other. */
    if (blocks.count == 0)
        board_find(board, opponent(board->to_move), THREAT_FIVE, &forced);
    return candidates_narrow(moves, forced);
}

bool candidates_narrow_to_forced(Board *board, CellSet *moves)
{
    CellSet forced = {0};
    const QuickWin win = tactics_quick_win(board);
    if (win.plies)
        cellset_add(&forced, win.move);
    else if (board_has_five(board, opponent(board->to_move)))
        return candidates_narrow_to_blocks(board, moves);
    return (win.plies || tactics_defences(board, &forced)) && candidates_narrow(moves, forced);
}

static void add_square(CellSet *set, Cell centre, int radius)
{
    for (int row = cell_row(centre) - radius; row <= cell_row(centre) + radius; row++)
        set->rows[row] |= ((2U << 2 * radius) - 1) << (cell_column(centre) - radius);
}

CellSet candidates_near(const Board *board)
{
    CellSet near = board_frame(board)->near;
    bool has_stones = false;
    for (Cell cell = PADDING * STRIDE; cell < (PADDING + board->height) * STRIDE; cell++) {
        const Stone stone = board_stone(board, cell);
        if (stone == STONE_BLACK || stone == STONE_WHITE) {
            add_square(&near, cell, ROOT_RADIUS);
            has_stones = true;
        }
    }
    if (!has_stones)
        cellset_add(&near, cell_of((Point){board->width / 2, board->height / 2}));
    return near;
}
