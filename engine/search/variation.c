#include "engine/search/variation.h"

#include "engine/platform/minmax.h"
#include "engine/search/horizon.h"

static Cell forced_move(Board *board)
{
    const Blocks blocks = tactics_blocks(board);
    if (blocks.count > 0)
        return blocks.cells[0];
    CellSet fives;
    board_find(board, opponent(board->to_move), THREAT_FIVE, &fives);
    fouls_remove(board, &fives);
    CellList legal;
    cellset_list(&fives, &legal);
    return legal.cells[0];
}

/* NO_CELL where nothing is known. In a decided line, tactics fill the table's gaps. */
static Cell next_move(Board *board, Cell remembered, bool is_decided)
{
    const QuickWin win = tactics_quick_win(board);
    if (win.plies)
        return win.move;
    if (board_has_five(board, opponent(board->to_move)))
        return forced_move(board);
    if (board_is_empty(board, remembered) && !foul_at(board, board->to_move, remembered))
        return remembered;
    return is_decided ? horizon_recall(board).move : NO_CELL;
}

void variation_read(Board *board, Cell move, int score, RememberedMove *remembered, void *table,
                    Variation *variation)
{
    const bool is_decided = score_is_mate(score);
    const int longest =
        is_decided ? min_int(score_mate_plies(score), MAX_LINE_LENGTH) : MAX_LINE_LENGTH;
    variation->score = score;
    variation->line.count = 0;
    for (; move != NO_CELL; move = next_move(board, remembered(table, board), is_decided)) {
        variation->line.points[variation->line.count++] = cell_point(move);
        if (variation->line.count == longest ||
            (board_threats(board, board->to_move, move) & THREAT_FIVE))
            break;
        board_make(board, move);
    }
    while (board->ply > 0)
        board_undo(board);
}
