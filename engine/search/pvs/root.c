#include "engine/search/pvs/root.h"

#include "engine/search/candidates.h"
#include "engine/search/pvs/alpha_beta.h"
#include "engine/search/variation.h"

#include <string.h>

/* The root prunes as a much deeper node would, since an oversight here is final. */
enum { ROOT_PRUNING_BONUS = 3 * ONE_PLY, FIRST_ASPIRATION_DEPTH = 4 };

static int score_root_move(Worker *worker, const Node *node, const RootMove *move, int rank)
{
    Board *const board = worker->board;
    if (board_threats(board, board->to_move, move->cell) & THREAT_FIVE)
        return score_win_in(1);
    if (foul_at(board, board->to_move, move->cell))
        return score_loss_in(1);
    return alpha_beta_score_move(worker, node, (Pick){move->cell, move->gap}, rank);
}

static bool is_pruned(const Root *root, const Params *params, Node node, const RootMove *move,
                      int rank)
{
    if (move->is_far || score_is_loss(move->score))
        return true;
    node.depth = 2 * node.depth + ROOT_PRUNING_BONUS;
    return root->wanted == 1 && (node_has_tried_enough(&node, params, rank) ||
                                 move->gap > node_widest_gap(&node, params));
}

static void promote(Root *root, int from, int to)
{
    const RootMove move = root->moves[from];
    memmove(&root->moves[to + 1], &root->moves[to], (size_t)(from - to) * sizeof move);
    root->moves[to] = move;
}

/* Puts a move with an exact score in its place among those before it. */
static void rank_move(Root *root, int index)
{
    int place = 0;
    while (place < min_int(index, root->wanted) &&
           root->moves[place].score >= root->moves[index].score)
        place++;
    promote(root, index, place);
}

/* The same position may be asked again, with less time. */
static void remember_win(Worker *worker, RootMove move)
{
    if (score_is_win(move.score))
        table_store(
            &worker->shared->table, board_key(worker->board), 0,
            (Entry){move.score, worker->evals[0], move.cell, 0, BOUND_LOWER, worker->doubts[0]});
}

static void announce(const Root *root, const RootMove *move, RootProgress progress)
{
    if (root->watcher)
        root->watcher->on_move(root->watcher->context, cell_point(move->cell), progress);
}

/* One pass over the moves. Returns the best score, which may lie outside the window. */
static int search_window(Root *root, Worker *worker, int alpha, int beta, int depth)
{
    Node node = {.beta = beta,
                 .depth = depth,
                 .kind = NODE_PV,
                 .is_improving = true,
                 .is_threatened = root->is_threatened};
    int best = -SCORE_INFINITE, rank = 1;
    for (int index = 0; index < root->count && best < beta; index++) {
        const bool is_wanted = index < root->wanted;
        const int to_beat = is_wanted ? -SCORE_INFINITE : root->moves[root->wanted - 1].score;
        const bool has_safe_move = !score_is_loss(root->wanted == 1 ? best : to_beat);
        RootMove *const move = &root->moves[index];
        if (!is_wanted && has_safe_move &&
            is_pruned(root, &worker->shared->params, node, move, rank + 1))
            continue;

        rank += !is_wanted;
        node.alpha = max_int(alpha, to_beat);
        announce(root, move, ROOT_MOVE_BEGUN);
        const int score = score_root_move(worker, &node, move, rank);
        if (worker->meter.is_stopped)
            break;
        announce(root, move, score_is_loss(score) ? ROOT_MOVE_LOSES : ROOT_MOVE_DONE);
        best = max_int(best, score);
        /* Failing to beat a win proves none. A proven result stands, unless it is shortened. */
        const int known = score > node.alpha ? score : min_int(score, SCORE_ESTIMATE_MAX);
        if (!score_is_mate(move->score) || abs(known) > abs(move->score))
            move->score = known;
        if (score > node.alpha) {
            move->is_far = false;
            remember_win(worker, *move);
            rank_move(root, index);
        }
    }
    return best;
}

/* An interrupted search may have refuted its best move before finding another. */
static void prefer_unrefuted(Root *root)
{
    for (int index = 1; index < root->count && score_is_loss(root->moves[0].score); index++)
        if (root->moves[index].score > root->moves[0].score)
            promote(root, index, 0);
}

void root_search(Root *root, Worker *worker, int depth)
{
    const int node_depth = ONE_PLY + (depth - 1) * worker->shared->params.iteration_step;
    worker->root_depth = node_depth / ONE_PLY;
    const int guess = root->moves[0].score;
    const bool aspires =
        depth >= FIRST_ASPIRATION_DEPTH && root->wanted == 1 && !score_is_mate(guess);
    int width = worker->shared->params.aspiration_window + abs(guess) / 8;
    int alpha = aspires ? guess - width : -SCORE_INFINITE;
    int beta = aspires ? guess + width : SCORE_INFINITE;
    for (;;) {
        const int score = search_window(root, worker, alpha, beta, node_depth);
        if (worker->meter.is_stopped) {
            prefer_unrefuted(root);
            return;
        }
        if (score > alpha && score < beta)
            break;
        width *= 2;
        const bool is_wide = score_is_mate(score) || width > SCORE_ESTIMATE_MAX;
        if (score <= alpha)
            alpha = is_wide ? -SCORE_INFINITE : score - width;
        else
            beta = is_wide ? SCORE_INFINITE : score + width;
    }
    root->depth = depth;
}

static Cell table_move(void *table, const Board *board)
{
    return table_probe(table, board_key(board), board->ply).move;
}

void root_variation(Worker *worker, const RootMove *move, Variation *variation)
{
    variation_read(worker->board, move->cell, move->score, table_move, &worker->shared->table,
                   variation);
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
    const QuickWin win = horizon_root_win(board);
    if (!win.plies || (entry_is_win(entry) && entry.score >= score_win_in(win.plies)))
        return entry;
    return (Entry){.score = score_win_in(win.plies), .move = win.move, .bound = BOUND_LOWER};
}

/* Puts a five first, then the recalled move, and last those that let a five stand. */
static int first_guess(const Board *board, Cell move, int eval, Entry entry, const CellSet *in_time)
{
    if (board_threats(board, board->to_move, move) & THREAT_FIVE)
        return score_win_in(1);
    if (!cellset_has(in_time, move))
        return score_loss_in(2);
    if (move != entry.move)
        return eval;
    return entry_is_win(entry) ? entry.score : eval + 1;
}

void root_generate(Root *root, Worker *worker)
{
    Board *const board = worker->board;
    const SearchRequest *const request = worker->shared->quota.request;
    CellSet moves = candidates_allowed(board, request);
    const bool wants_best_only = request->variation_count <= 1 && !request->considers_all;
    root->is_threatened = wants_best_only && candidates_narrow_to_forced(board, &moves);
    const CellSet near =
        root->is_threatened || request->considers_all ? moves : candidates_near(board);

    CellList list;
    int16_t priors[PRIORS_WITH_ROOM];
    cellset_list(&moves, &list);
    worker->evaluator->priors(worker->evaluator, board, &list, priors);
    worker->evals[0] = worker->evaluator->value(worker->evaluator, board);
    worker->doubts[0] = worker->evaluator->doubt(worker->evaluator, board);
    int best_prior = INT16_MIN;
    for (int i = 0; i < list.count; i++)
        if (cellset_has(&near, list.cells[i]))
            best_prior = max_int(best_prior, priors[i]);

    const Entry entry = recall(worker);
    const CellSet in_time = candidates_in_time(board);
    for (int i = 0; i < list.count; i++) {
        const Cell cell = list.cells[i];
        root->moves[i] =
            (RootMove){.cell = cell,
                       .gap = max_int(best_prior - priors[i], 0),
                       .is_far = !cellset_has(&near, cell),
                       .score = first_guess(board, cell, worker->evals[0], entry, &in_time)};
    }
    qsort(root->moves, (size_t)list.count, sizeof *root->moves, compare_promise);
    root->count = list.count;
    root->wanted = clamp_int(request->variation_count, 1, list.count);
    root->depth = 0;
}
