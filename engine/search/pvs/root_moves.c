/* Which moves the root considers. */
#include "engine/search/pvs/root.h"

/* Early on, or beside an edge, the best move can be further out than the tree's candidates. */
enum { ROOT_RADIUS = 3 };

static bool is_empty_set(const CellSet *set)
{
    CellList list;
    cellset_list(set, &list);
    return list.count == 0;
}

/* Narrows the moves to those in `wanted`, unless that would leave none. */
static bool narrow(CellSet *moves, const CellSet *wanted)
{
    CellSet kept = *moves;
    cellset_intersect(&kept, wanted);
    if (is_empty_set(&kept))
        return false;
    *moves = kept;
    return true;
}

static CellSet allowed_moves(Board *board, const SearchRequest *request)
{
    CellSet moves = board->empty, legal = board->empty;
    fouls_remove(board, &legal);
    narrow(&moves, &legal);
    CellSet included = moves;
    for (int i = 0; i < request->excluded_count; i++) {
        const Point point = request->excluded[i];
        if (point.x >= 0 && point.x < board->width && point.y >= 0 && point.y < board->height)
            cellset_remove(&included, cell_of(point));
    }
    narrow(&moves, &included);
    return moves;
}

/* Keeps only a quick win if there is one, or else only the moves that meet the opponent's. */
static bool narrow_to_forced(Board *board, CellSet *moves)
{
    CellSet forced = {0};
    const QuickWin win = tactics_quick_win(board);
    if (win.plies) {
        cellset_add(&forced, win.move);
        return narrow(moves, &forced);
    }
    if (!(board_all_threats(board, opponent(board->to_move)) & THREAT_FIVE))
        return tactics_defences(board, &forced) && narrow(moves, &forced);

    const Blocks blocks = tactics_blocks(board);
    for (int i = 0; i < blocks.count; i++)
        cellset_add(&forced, blocks.cells[i]);
    /* When lost, still block one five: the opponent may miss the other. */
    if (blocks.count == 0)
        board_find(board, opponent(board->to_move), THREAT_FIVE, &forced);
    return narrow(moves, &forced);
}

static void add_square(CellSet *set, Cell centre, int radius)
{
    for (int row = cell_row(centre) - radius; row <= cell_row(centre) + radius; row++)
        set->rows[row] |= ((2U << 2 * radius) - 1) << (cell_column(centre) - radius);
}

static CellSet near_moves(const Board *board)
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

static int compare_promise(const void *left, const void *right)
{
    const RootMove *const a = left, *const b = right;
    if (a->score != b->score)
        return b->score - a->score;
    if (a->is_far != b->is_far)
        return a->is_far - b->is_far;
    return a->gap != b->gap ? a->gap - b->gap : a->cell - b->cell;
}

/* What is known before the search. A win proved earlier stands, so it cannot slip even if this
 * search has no time at all. */
static Entry recall(Worker *worker)
{
    Board *const board = worker->board;
    const Entry entry = table_probe(&worker->shared->table, board_key(board), 0);
    QuickWin win = tactics_quick_win(board);
    if (!win.plies)
        win = horizon_recall(board);
    if (!win.plies || (entry_is_win(entry) && entry.score >= score_win_in(win.plies)))
        return entry;
    return (Entry){.score = score_win_in(win.plies), .move = win.move, .bound = BOUND_LOWER};
}

/* Puts a five first, and then the recalled move. */
static int first_guess(const Board *board, Cell move, int eval, Entry entry)
{
    if (board_threats(board, board->to_move, move) & THREAT_FIVE)
        return score_win_in(1);
    if (move != entry.move)
        return eval;
    return entry_is_win(entry) ? entry.score : eval + 1;
}

void root_generate(Root *root, Worker *worker)
{
    Board *const board = worker->board;
    const SearchRequest *const request = worker->shared->request;
    CellSet moves = allowed_moves(board, request);
    const bool wants_best_only = request->variation_count <= 1 && !request->considers_all;
    root->is_threatened = wants_best_only && narrow_to_forced(board, &moves);
    const CellSet near = root->is_threatened || request->considers_all ? moves : near_moves(board);

    CellList list;
    int16_t priors[MAX_POINTS];
    cellset_list(&moves, &list);
    worker->evaluator->priors(worker->evaluator, board, &list, priors);
    worker->evals[0] = worker->evaluator->value(worker->evaluator, board);
    worker->doubts[0] = worker->evaluator->doubt(worker->evaluator, board);
    int best_prior = INT16_MIN;
    for (int i = 0; i < list.count; i++)
        if (cellset_has(&near, list.cells[i]))
            best_prior = max_int(best_prior, priors[i]);

    const Entry entry = recall(worker);
    for (int i = 0; i < list.count; i++) {
        const Cell cell = list.cells[i];
        root->moves[i] = (RootMove){.cell = cell,
                                    .gap = max_int(best_prior - priors[i], 0),
                                    .is_far = !cellset_has(&near, cell),
                                    .score = first_guess(board, cell, worker->evals[0], entry)};
    }
    qsort(root->moves, (size_t)list.count, sizeof *root->moves, compare_promise);
    root->count = list.count;
    root->wanted = clamp_int(request->variation_count, 1, list.count);
    root->depth = 0;
}
