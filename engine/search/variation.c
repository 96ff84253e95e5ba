/* Reads a line of best play back from the table. */
#include "engine/search/horizon.h"
#include "engine/search/root.h"

static Cell first_of(const CellSet *set)
{
    CellList list;
    cellset_list(set, &list);
    return list.cells[0];
}

static Cell forced_move(Board *board)
{
    const Blocks blocks = tactics_blocks(board);
    if (blocks.count > 0)
        return blocks.cells[0];
    CellSet fives;
    board_find(board, opponent(board->to_move), THREAT_FIVE, &fives);
    fouls_remove(board, &fives);
    return first_of(&fives);
}

/* NO_CELL where nothing is known. In a decided line, tactics fill the table's gaps. */
static Cell next_move(Worker *worker, bool is_decided)
{
    Board *const board = worker->board;
    const QuickWin win = tactics_quick_win(board);
    if (win.plies)
        return win.move;
    if (board_all_threats(board, opponent(board->to_move)) & THREAT_FIVE)
        return forced_move(board);
    const Cell move = table_probe(&worker->shared->table, board_key(board), board->ply).move;
    if (board_is_empty(board, move) && !foul_at(board, board->to_move, move))
        return move;
    return is_decided ? horizon_recall(worker->board).move : NO_CELL;
}

void root_variation(Worker *worker, const RootMove *move, Variation *variation)
{
    Board *const board = worker->board;
    const bool is_decided = score_is_mate(move->score);
    const int longest =
        is_decided ? min_int(score_mate_plies(move->score), MAX_LINE_LENGTH) : MAX_LINE_LENGTH;
    variation->score = move->score;
    variation->line.count = 0;
    for (Cell cell = move->cell; cell != NO_CELL; cell = next_move(worker, is_decided)) {
        variation->line.points[variation->line.count++] = cell_point(cell);
        if (variation->line.count == longest ||
            (board_threats(board, board->to_move, cell) & THREAT_FIVE))
            break;
        board_make(board, cell);
    }
    while (board->ply > 0)
        board_undo(board);
}
