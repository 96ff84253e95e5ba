#include "engine/search/mcts/playout.h"

#include "engine/platform/minmax.h"
#include "engine/search/candidates.h"
#include "engine/search/horizon.h"

enum { LONGEST_PLAYOUT = 160, LIKELY_PRIORS = 5 * PRIOR_PER_LOGIT };
enum { PRIOR_PER_GAP = 11 }; /* A quarter of ln 2. */

/* The value of a position whose likely moves are all refuted, until another is found to hold. */
enum { ALL_BUT_LOST = -VALUE_ONE * 7 / 8 };

/* The playouts that have come this way before, and those that come now. */
typedef struct {
    int earlier, count;
} Batch;

typedef struct {
    int value, playouts;
} Finding;

/* A node, and those of the same position that came before it. */
typedef struct Page {
    uint64_t key;
    Node *node;
    const struct Page *previous;
} Page;

static Finding visit_position(Walker *walker, Batch batch);
static Finding visit_node(Walker *walker, Page page, Batch batch);

static Edge edge_of(const Walker *walker, Cell cell, int below_best)
{
    const int sharpness = board_threatens_to_win(walker->board, opponent(walker->board->to_move))
                              ? walker->params->defence_sharpness
                              : walker->params->policy_sharpness;
    const int gap = (below_best * sharpness / SHARES + PRIOR_PER_GAP / 2) / PRIOR_PER_GAP;
    return (Edge){.cell = (unsigned)cell & (CELL_COUNT - 1U),
                  .gap = (unsigned)min_int(gap, WIDEST_GAP) & (unsigned)WIDEST_GAP};
}

static int estimate_score(Walker *walker)
{
    const int correction = corrections_sum(walker->corrections, walker->board, walker->params);
    return walker->evaluator->value(walker->evaluator, walker->board) +
           correction * walker->params->correction_share / SHARES;
}

/* How far apart the values lie at which a search is expected to end. */
static int doubt_of(Walker *walker, int score)
{
    const Doubt doubt = walker->evaluator->doubt(walker->evaluator, walker->board);
    return value_of_score(walker->params, score + doubt_score(doubt.rise)) -
           value_of_score(walker->params, score - doubt_score(doubt.fall));
}

Prospect playout_list(Walker *walker, const CellList *moves, int widest, Edge *edges, int room)
{
    Evaluator *const evaluator = walker->evaluator;
    const Params *const params = walker->params;
    int16_t priors[PRIORS_WITH_ROOM];
    evaluator->priors(evaluator, walker->board, moves, priors);
    int best = INT16_MIN, count = 0, keys[MAX_POINTS];
    for (int i = 0; i < moves->count; i++)
        best = max_int(best, priors[i]);
    for (int i = 0; i < moves->count; i++) {
        keys[count] = (best - priors[i]) * CELL_COUNT + moves->cells[i];
        count += best - priors[i] <= widest;
    }

    const int score = estimate_score(walker);
    Prospect prospect = {.count = (int16_t)min_int(count, room),
                         .estimate = (int16_t)value_of_score(params, score),
                         .doubt = (int16_t)doubt_of(walker, score),
                         .unlisted = (int16_t)score_loss_in(1)};
    for (int place = 0, last = -1; place < prospect.count; place++) {
        int next = INT32_MAX;
        for (int i = 0; i < count; i++)
            next = min_int(next, keys[i] > last ? keys[i] : INT32_MAX);
        edges[place] = edge_of(walker, next % CELL_COUNT, next / CELL_COUNT);
        prospect.odds += edge_odds(&edges[place]);
        last = next;
    }
    return prospect;
}

/* The priors depend on the order of the last moves, so the key tells which moves are left. */
uint64_t playout_key_of_rest(uint64_t key, const Node *node)
{
    for (int i = 0; i < node->prospect.count; i++)
        key += stone_hash(node->edges[i].cell, STONE_DEAD);
    return key;
}

static int loss_within(const Board *board, int plies)
{
    return score_loss_in(min_int(plies, board->empty_count));
}

/* The moves that may not lose at once. Returns whether a threat has narrowed them. */
static bool find_moves(Board *board, bool looks_far, CellSet *moves)
{
    if (board_has_five(board, opponent(board->to_move))) {
        *moves = candidates_in_time(board);
        return true;
    }
    if (tactics_defences(board, moves))
        return true;
    *moves = board->empty;
    if (!looks_far)
        cellset_intersect(moves, &board_frame(board)->near);
    fouls_remove(board, moves);
    return false;
}

static void expand(Walker *walker, const Page *previous, Node *node)
{
    Board *const board = walker->board;
    CellSet set;
    const bool is_threatened = find_moves(board, previous != NULL, &set);
    for (const Page *page = previous; page; page = page->previous)
        for (int i = 0; i < page->node->prospect.count; i++)
            cellset_remove(&set, page->node->edges[i].cell);
    CellList moves;
    board_list_many(board, &set, &moves);

    Prospect *const prospect = &node->prospect;
    *prospect = playout_list(walker, &moves, LIKELY_PRIORS, node->edges, NODE_EDGES);
    if (previous)
        prospect->estimate = ALL_BUT_LOST;
    if (is_threatened && !board_has_five(board, opponent(board->to_move)))
        prospect->unlisted = (int16_t)loss_within(board, candidates_plies_without(board, true));
    if (prospect->count == (is_threatened || previous ? moves.count : board->empty_count))
        return;
    if (prospect->count < NODE_EDGES) {
        node->edges[prospect->count] = edge_of(walker, NO_CELL, LIKELY_PRIORS);
        prospect->odds += edge_odds(&node->edges[prospect->count++]);
    }
    node->edges[prospect->count - 1].cell = NO_CELL;
}

static void make_counted(void *context, Cell move)
{
    Walker *const walker = context;
    board_make(walker->board, move);
    meter_count(&walker->meter);
}

static Finding visit_move(Walker *walker, Cell move, Batch batch)
{
    graph_prefetch(walker->graph, board_key_after(walker->board, move));
    make_counted(walker, move);
    Finding finding = visit_position(walker, batch);
    board_undo(walker->board);
    finding.value = score_is_win(finding.value) - score_is_loss(finding.value) - finding.value;
    return finding;
}

/* The page is NULL at the root. */
static int visit_edge(Walker *walker, const Page *page, Edge *edge, int most)
{
    const Params *const params = walker->params;
    const int64_t visits = edge->visits;
    const int64_t more =
        visits > 0 ? (visits * params->batch_share + params->batch_base) / SHARES : 0;
    const int count = (int)min_int64(1 + more, most);
    /* Counting the visits in advance turns other threads to other moves. */
    const Batch batch = {atomic_fetch_add(&edge->visits, count), count};
    const Finding finding =
        page && edge->cell == NO_CELL
            ? visit_node(walker, (Page){playout_key_of_rest(page->key, page->node), NULL, page},
                         batch)
            : visit_move(walker, edge->cell, batch);
    if (finding.playouts != count)
        edge->visits += finding.playouts - count;

    /* Another thread's proof must stand. */
    int16_t old = edge->value;
    while (!score_is_mate(old) &&
           !atomic_compare_exchange_weak(&edge->value, &old, (int16_t)finding.value)) {
    }
    return finding.playouts;
}

int playout_run(Walker *walker, Edge *edge, int most)
{
    return visit_edge(walker, NULL, edge, most);
}

/* A node tells of its estimate's error each time that its visits double, and when it is proved. */
static void learn_error(Walker *walker, const Prospect *prospect, int64_t old_visits, Tally tally)
{
    const int doublings = doublings_to(tally.visits);
    const bool is_news =
        old_visits == 0 || doublings > doublings_to(old_visits) || score_is_mate(tally.value);
    if (is_news && tally.visits > old_visits && !walker->meter.is_stopped)
        corrections_record(walker->corrections, walker->board, doublings * ONE_PLY / 2,
                           score_of_value(walker->params, tally.value) -
                               score_of_value(walker->params, prospect->estimate));
}

static Finding visit_node(Walker *walker, Page page, Batch batch)
{
    const Board *const board = walker->board;
    Node draft;
    if (page.previous)
        page.node = graph_find(walker->graph, page.key);
    if (!page.node) {
        expand(walker, page.previous, &draft);
        page.node = graph_add(walker->graph, page.key, &draft);
    }
    const Prospect *const prospect = &page.node->prospect;
    Edge *const edges = page.node->edges;
    const bool trusts_estimate = !page.previous && !board_has_five(board, opponent(board->to_move));
    const int par = board->ply % 2 ? -walker->par : walker->par;
    Tally tally = puct_tally(walker->params, prospect, edges, trusts_estimate);

    /* Playouts that came by another way, or in an earlier search, need not be repeated. A position
     * whose tried moves are all refuted has no value, so it goes on through its likely ones. */
    const int64_t old_visits = tally.visits;
    int playouts = (int)min_int64(max_int64(old_visits - batch.earlier, 0), batch.count);
    while (!score_is_mate(tally.value) && !walker->meter.is_stopped &&
           (playouts < batch.count || (tally.open_visits == 0 && !page.previous))) {
        Edge *const edge = puct_select(walker->params, prospect, edges, tally, par);
        if (edge)
            playouts += visit_edge(walker, &page, edge, max_int(batch.count - playouts, 1));
        tally = puct_tally(walker->params, prospect, edges, trusts_estimate);
    }
    if (trusts_estimate)
        learn_error(walker, prospect, old_visits, tally);
    return (Finding){tally.value, clamp_int(playouts, 1, batch.count)};
}

/* False when the estimate is too doubtful for a playout to end on. */
static bool judge_leaf(Walker *walker, int *value)
{
    const Params *const params = walker->params;
    const QuickWin win =
        horizon_win(walker->board, params->horizon_fours, &(NodeCounter){make_counted, walker});
    const int score = win.plies ? score_win_in(win.plies) : estimate_score(walker);
    *value = value_of_score(params, score);
    return win.plies || doubt_of(walker, score) * SHARES <= params->quiet_doubt * VALUE_ONE;
}

/* A position gets a node only at its second visit, which most never have. */
static Finding visit_position(Walker *walker, Batch batch)
{
    Board *const board = walker->board;
    if (board->empty_count == 0 || board->ply >= LONGEST_PLAYOUT)
        return (Finding){0, batch.count};
    const QuickWin win = tactics_quick_win(board);
    if (win.plies)
        return (Finding){score_win_in(win.plies), 1};
    const bool must_block = board_has_five(board, opponent(board->to_move));
    if (must_block) {
        const Blocks blocks = tactics_blocks(board);
        if (blocks.count == 0)
            return (Finding){loss_within(board, 2), 1};
        if (blocks.count == 1)
            return visit_move(walker, blocks.cells[0], batch);
    }
    const uint64_t key = board_key(board);
    Node *const node = graph_find(walker->graph, key);
    int value;
    if (!node && batch.earlier == 0 && !must_block && judge_leaf(walker, &value))
        return (Finding){value, 1};
    return visit_node(walker, (Page){key, node, NULL}, batch);
}
