#include "engine/search/pvs/alpha_beta.h"

#include "engine/search/candidates.h"

#include <assert.h>

enum { MAX_REMEMBERED_FAILURES = 16 };

/* Larger differences in score say no more than these. */
enum { LARGEST_SURPLUS = 200, LARGEST_LETDOWN = 300, LARGEST_MARGIN = 400 };

typedef struct {
    int score;
    Cell move;
} Outcome;

static int search(Worker *worker, int alpha, int beta, int depth, NodeKind kind);

static NodeKind first_child_kind(NodeKind kind)
{
    return kind == NODE_PV ? NODE_PV : kind == NODE_CUT ? NODE_ALL : NODE_CUT;
}

/* A loss within this many plies, or sooner if the board fills first. */
static int loss_within(const Board *board, int plies)
{
    return score_loss_in(board->ply + min_int(plies, board->empty_count));
}

/* Extensions stop once a line is twice as long as was asked, so that they cannot feed each other.
 */
static int capped_extension(const Worker *worker, int extension)
{
    return worker->board->ply < 2 * worker->root_depth + 4 ? extension : min_int(extension, 0);
}

static void make_counted(void *context, Cell move)
{
    Worker *const worker = context;
    board_make(worker->board, move);
    meter_count(&worker->meter);
}

/* GCC drops a call that only prefetches, unless it is inlined first. */
static ALWAYS_INLINE void prefetch_after(const Worker *worker, Cell move)
{
    table_prefetch(&worker->shared->table, board_key_after(worker->board, move));
}

static void play(Worker *worker, Cell move)
{
    /* The reply to a four does not look at the table. */
    if (!(board_threats(worker->board, worker->board->to_move, move) & THREAT_FOUR))
        prefetch_after(worker, move);
    make_counted(worker, move);
}

int alpha_beta_score_move(Worker *worker, const Node *node, Pick pick, int rank)
{
    const int alpha = node->alpha, depth = node->depth - ONE_PLY;
    assert(!foul_at(worker->board, worker->board->to_move, pick.cell) || worker->board->ply == 0);
    const int reduction = rank > 1 && depth > 0 ? node_reduction(node, worker, pick, rank) : 0;
    play(worker, pick.cell);
    int score = alpha + 1;
    if (reduction > 0)
        score = -search(worker, -alpha - 1, -alpha, depth - reduction, NODE_CUT);
    if (rank > 1 && score > alpha && (reduction == 0 || !score_is_win(score))) {
        const int surplus = min_int(score - alpha, LARGEST_SURPLUS);
        const int extension = worker->shared->params.extension_surplus * surplus / 32;
        score = -search(worker, -alpha - 1, -alpha, depth + capped_extension(worker, extension),
                        node->kind == NODE_CUT ? NODE_ALL : NODE_CUT);
    }
    if (rank == 1 || (node->kind == NODE_PV && score > alpha))
        score = -search(worker, -node->beta, -alpha, depth, first_child_kind(node->kind));
    board_undo(worker->board);
    return score;
}

/* The reply to a four costs no depth, and needs neither the table nor an evaluation. */
static int search_blocks(Worker *worker, Node *node)
{
    Board *const board = worker->board;
    const Blocks blocks = tactics_blocks(board);
    const Params *const params = &worker->shared->params;
    const bool was_put_off = board_threatens_to_win(board, board->to_move);
    const int extension = params->extension_block - params->reduction_counter_four * was_put_off;
    const int depth = node->depth + capped_extension(worker, extension);
    worker->evals[board->ply] = -worker->evals[board->ply - 1];
    int best = loss_within(board, 2);
    for (int i = 0; i < blocks.count && best < node->beta; i++) {
        play(worker, blocks.cells[i]);
        best = max_int(best, -search(worker, -node->beta, -max_int(node->alpha, best), depth,
                                     first_child_kind(node->kind)));
        board_undo(board);
    }
    return best;
}

/* How much too shallow an entry may be. */
static int slack_of(const Node *node, const Params *params, Entry entry)
{
    if (entry.depth <= 0)
        return 0;
    if (score_is_mate(entry.score) || score_is_mate(node->beta))
        return params->table_slack;
    const int margin = min_int(abs(entry.score - node->beta), LARGEST_MARGIN);
    return params->table_slack + params->table_slack_by_margin * margin / 32;
}

/* A proof holds at any depth. Other entries leave PV nodes alone, so that the line is searched. */
static bool entry_settles(const Node *node, const Params *params, Entry entry)
{
    const bool is_high = (entry.bound & BOUND_LOWER) && entry.score >= node->beta;
    const bool is_low = (entry.bound & BOUND_UPPER) && entry.score <= node->alpha;
    if ((is_high && score_is_win(entry.score)) || (is_low && score_is_loss(entry.score)))
        return true;
    if (node->depth <= 0 && entry.bound == BOUND_EXACT)
        return true;
    return (is_high || is_low) && entry.depth + slack_of(node, params, entry) >= node->depth &&
           (node->kind != NODE_PV || node->depth <= 0);
}

/* An earlier search's bound is a better estimate than the bare evaluation. */
static int refined_eval(int eval, Entry entry)
{
    const Bound useful = entry.score > eval ? BOUND_LOWER : BOUND_UPPER;
    return (entry.bound & useful) && !score_is_mate(entry.score) ? entry.score : eval;
}

static void store(Worker *worker, const Node *node, Outcome outcome, int depth, Bound bound)
{
    const Board *const board = worker->board;
    assert(worker->meter.is_stopped || abs(outcome.score) < SCORE_MATE);
    assert(outcome.move == NO_CELL || board_is_empty(board, outcome.move));
    if (!worker->meter.is_stopped)
        table_store(&worker->shared->table, board_key(board), board->ply,
                    (Entry){outcome.score, node->raw_eval, outcome.move, depth, bound,
                            worker->doubts[board->ply]});
}

/* The mover stands on the evaluation or wins by fours. */
static int search_horizon(Worker *worker, const Node *node, Entry entry)
{
    const bool stands = node->eval >= node->beta;
    const QuickWin win = stands ? (QuickWin){0, NO_CELL}
                                : horizon_win(worker->board, worker->shared->params.horizon_fours,
                                              &(NodeCounter){make_counted, worker});
    const int score = win.plies ? score_win_in(worker->board->ply + win.plies) : node->eval;
    if (win.plies)
        worker->killers[worker->board->ply] = win.move;
    if (win.plies || entry.depth <= 0)
        store(worker, node, (Outcome){score, win.move}, 0,
              stands || win.plies ? BOUND_LOWER : BOUND_EXACT);
    return score;
}

static Outcome search_moves(Worker *worker, Node node, Picker *picker)
{
    const Params *const params = &worker->shared->params;
    Outcome best = {-SCORE_INFINITE, NO_CELL};
    Cell failed[MAX_REMEMBERED_FAILURES];
    int rank = 0, failed_count = 0;
    for (;;) {
        const bool is_lost = score_is_loss(best.score);
        if (!is_lost && node_has_tried_enough(&node, params, rank + 1))
            break;
        const Pick pick = picker_next(picker, is_lost ? ANY_GAP : node_widest_gap(&node, params));
        if (pick.cell == NO_CELL)
            break;
        const int score = alpha_beta_score_move(worker, &node, pick, ++rank);
        if (worker->meter.is_stopped)
            return best;
        /* While all moves lose, the longest defence is the one to remember. */
        if (score > best.score)
            best = (Outcome){score, score_is_loss(score) ? pick.cell : NO_CELL};
        node.letdown = clamp_int(node.eval - best.score, 0, LARGEST_LETDOWN);
        if (score <= node.alpha) {
            if (failed_count < MAX_REMEMBERED_FAILURES)
                failed[failed_count++] = pick.cell;
            continue;
        }
        best.move = pick.cell;
        if (score >= node.beta) {
            history_record_cutoff(&worker->history, worker->board, node.depth,
                                  (Cutoff){pick.cell, failed, failed_count, node.is_threatened});
            worker->killers[worker->board->ply] = pick.cell;
            break;
        }
        node.alpha = score;
        /* With one good move in hand, the rest deserve less. */
        if (node.depth > 2 * ONE_PLY)
            node.depth -= params->reduction_after_alpha;
    }
    if (rank == 0)
        best.score =
            loss_within(worker->board, candidates_plies_without(worker->board, node.is_threatened));
    return best;
}

/* A bound shows an error only if the evaluation lies on its wrong side. */
static void learn_error(Worker *worker, int score, int depth, Bound bound)
{
    const int error = score - worker->evals[worker->board->ply];
    if (!worker->meter.is_stopped && (bound & (error > 0 ? BOUND_LOWER : BOUND_UPPER)))
        corrections_record(&worker->corrections, worker->board, depth, error);
}

static int search_interior(Worker *worker, Node *node, Entry entry)
{
    const Params *const params = &worker->shared->params;
    if (entry.move != NO_CELL)
        prefetch_after(worker, entry.move);
    CellSet defence_set;
    node->is_threatened = tactics_defences(worker->board, &defence_set);
    const CellSet *const defences = node->is_threatened ? &defence_set : NULL;
    if (node_is_safely_above_beta(node, params)) {
        if (entry.bound == BOUND_NONE)
            store(worker, node, (Outcome){node->eval, NO_CELL}, 0, BOUND_LOWER);
        return (node->eval + node->beta) / 2;
    }

    const int nominal_depth = node->depth;
    const int bare_eval = worker->evals[worker->board->ply];
    node->depth += capped_extension(worker, node_extension_by_surprise(node, params, bare_eval));
    node->depth -= node_reduction_by_margin(node, params);
    node->depth -= node_reduction_by_novelty(node, params, entry);
    if (node->is_threatened)
        node->depth += capped_extension(worker, params->extension_threat);
    Picker picker;
    picker_start(&picker, worker, defences, entry.move);
    const int extension = node_extension_by_spread(params, picker_spread(&picker));
    node->depth = max_int(node->depth + capped_extension(worker, extension), 1);

    Outcome best = search_moves(worker, *node, &picker);
    best.score = node_tempered_score(node, params, best.score);
    const Bound bound = best.score >= node->beta   ? BOUND_LOWER
                        : best.score > node->alpha ? BOUND_EXACT
                                                   : BOUND_UPPER;
    learn_error(worker, best.score, nominal_depth, bound);
    store(worker, node, best, nominal_depth, bound);
    return best.score;
}

/* A search that is too shallow to repeat a proof must not overrule it. */
static int respect_proof(int score, Entry entry)
{
    if (entry_is_win(entry))
        return max_int(score, entry.score);
    if (entry_is_loss(entry))
        return min_int(score, entry.score);
    return score;
}

static void evaluate(Worker *worker, Node *node, Entry entry)
{
    Evaluator *const evaluator = worker->evaluator;
    const Board *const board = worker->board;
    const bool is_known = entry.bound != BOUND_NONE;
    node->raw_eval = is_known ? entry.eval : evaluator->value(evaluator, board);
    assert(abs(node->raw_eval) <= SCORE_ESTIMATE_MAX); /* No estimate may pass for a proof. */
    const Params *const params = &worker->shared->params;
    const int correction = corrections_sum(&worker->corrections, board, params);
    const int eval =
        clamp_int(node->raw_eval + correction, -SCORE_ESTIMATE_MAX, SCORE_ESTIMATE_MAX);
    const Doubt doubt = is_known ? entry.doubt : evaluator->doubt(evaluator, board);
    worker->evals[board->ply] = eval;
    worker->doubts[board->ply] = doubt;
    node->eval = refined_eval(eval, entry);
    const int distrust = node_distrust(params, eval, correction);
    node->fall = max_int(doubt_score(doubt.fall) + distrust, 0);
    node->rise = max_int(doubt_score(doubt.rise) + distrust, 0);
    node->is_improving = board->ply >= 2 && eval > worker->evals[board->ply - 2];
}

static int search(Worker *worker, int alpha, int beta, int depth, NodeKind kind)
{
    Board *const board = worker->board;
    const int ply = board->ply;
    assert(-SCORE_INFINITE <= alpha && alpha < beta && beta <= SCORE_INFINITE);
    assert(kind == NODE_PV || beta == alpha + 1);
    if (worker->meter.is_stopped || board->empty_count == 0 || ply >= MAX_PLY)
        return 0;
    const QuickWin win = tactics_quick_win(board);
    if (win.plies)
        return score_win_in(ply + win.plies);
    Node node = {.alpha = alpha, .beta = beta, .depth = depth, .kind = kind};
    if (board_has_five(board, opponent(board->to_move)))
        return search_blocks(worker, &node);
    /* No win from here can be shorter than one already found, so an estimate will do. */
    if (alpha >= score_win_in(ply + 3) || beta <= score_loss_in(ply + 4))
        node.depth = 0;

    const Params *const params = &worker->shared->params;
    const Entry entry = table_probe(&worker->shared->table, board_key(board), ply);
    if (entry_settles(&node, params, entry)) {
        if (entry.score >= beta && entry.move != NO_CELL)
            worker->killers[ply] = entry.move;
        return entry.score;
    }
    if (node.depth > 0)
        __builtin_prefetch(shortlists_slot(&worker->shortlists, board_key(board)));
    evaluate(worker, &node, entry);
    if (node.depth <= 0)
        node.depth += capped_extension(worker, node_extension_by_doubt(&node, params));
    if (node.depth <= 0 || node_is_far_below_alpha(&node, params))
        return respect_proof(search_horizon(worker, &node, entry), entry);
    return respect_proof(search_interior(worker, &node, entry), entry);
}
