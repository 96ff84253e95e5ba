#include "engine/search/mcts/mcts.h"

#include "engine/platform/memory.h"
#include "engine/platform/minmax.h"
#include "engine/platform/thread.h"
#include "engine/search/mcts/root.h"

#include <string.h>

/* A depth is a number of playouts, half as many again as the one before. The last fits a counter.
 */
enum { FIRST_PLAYOUTS = 32, LAST_DEPTH = 42, MOST_PLAYOUTS = 1 << 29 };

/* The wanted moves share at least one part in so many of the playouts equally. */
enum { WANTED_PARTS = 3 };

typedef struct {
    _Alignas(64) Walker walker;
    MctsRoot *root;
    const RootWatcher *watcher; /* NULL for a helper. */
    Thread *handle;
} Searcher;

typedef struct {
    Search interface;
    Simd simd;
    size_t table_bytes;
    Graph graph;
    Quota quota;
    MctsRoot root;
    int depth, playouts; /* The last that was finished. */
    Searcher searchers[MAX_SEARCH_THREADS];
    Variation variations[MAX_POINTS];
} Mcts;

static void free_walkers_from(Mcts *mcts, int first)
{
    for (int i = first; i < MAX_SEARCH_THREADS; i++) {
        Walker *const walker = &mcts->searchers[i].walker;
        board_destroy(walker->board);
        free(walker->corrections);
        *walker = (Walker){0};
    }
}

static void destroy(Search *self)
{
    Mcts *const mcts = (Mcts *)self;
    free_walkers_from(mcts, 0);
    graph_free(&mcts->graph);
    memory_release(mcts, sizeof *mcts);
}

static void forget(Search *self)
{
    Mcts *const mcts = (Mcts *)self;
    graph_forget(&mcts->graph);
    for (int i = 0; i < MAX_SEARCH_THREADS && mcts->searchers[i].walker.corrections; i++)
        memset(mcts->searchers[i].walker.corrections, 0, sizeof(Corrections));
}

/* Returns how many threads have the memory that they need, and are ready to start. */
static int prepare(Mcts *mcts, const SearchSetup *setup, const Position *position)
{
    free_walkers_from(mcts, setup->threads);
    if ((!mcts->graph.slots || mcts->table_bytes != setup->table_bytes) &&
        !graph_resize(&mcts->graph, setup->table_bytes))
        return 0;
    mcts->table_bytes = setup->table_bytes;
    graph_begin_search(&mcts->graph);
    for (int i = 0; i < setup->threads; i++) {
        Searcher *const searcher = &mcts->searchers[i];
        Walker *const walker = &searcher->walker;
        *walker = (Walker){.graph = &mcts->graph,
                           .params = &setup->params,
                           .board = walker->board ? walker->board : board_create(mcts->simd),
                           .evaluator = setup->evaluators[i],
                           .corrections = walker->corrections ? walker->corrections
                                                              : calloc(1, sizeof(Corrections)),
                           .meter.quota = &mcts->quota};
        if (!walker->board || !walker->corrections)
            return i;
        searcher->root = &mcts->root;
        searcher->watcher = i == 0 ? mcts->quota.request->watcher : NULL;
        board_load(walker->board, position);
        walker->evaluator->reset(walker->evaluator, walker->board);
    }
    return setup->threads;
}

static void try_move(Searcher *searcher, Edge *edge, int most)
{
    const RootWatcher *const watcher = searcher->watcher;
    if (watcher)
        watcher->on_move(watcher->context, cell_point(edge->cell), ROOT_MOVE_BEGUN);
    playout_run(&searcher->walker, edge, most);
    if (watcher)
        watcher->on_move(watcher->context, cell_point(edge->cell),
                         score_is_loss(edge->value) ? ROOT_MOVE_LOSES : ROOT_MOVE_DONE);
}

/* Until the root has had so many playouts, or all that was asked is proved. */
static void explore(Searcher *searcher, int playouts)
{
    MctsRoot *const root = searcher->root;
    const Params *const params = searcher->walker.params;
    while (!searcher->walker.meter.is_stopped) {
        const Prospect *prospect = &root->near;
        Tally tally = puct_tally(params, prospect, root->edges, false);
        if (!tally.is_open)
            tally = puct_tally(params, prospect = &root->all, root->edges, false);
        searcher->walker.par = tally.best;
        Edge *const edge = puct_select(params, prospect, root->edges, tally, tally.mean);
        if (!edge || tally.visits >= playouts || (root->wanted == 1 && score_is_win(tally.value)))
            return;
        try_move(searcher, edge, (int)(playouts - tally.visits));
    }
}

/* A move that ranks among the wanted on few playouts must bear more, or give way to the next. */
static void confirm(Searcher *searcher, int playouts)
{
    MctsRoot *const root = searcher->root;
    const int least = max_int(playouts / WANTED_PARTS / root->wanted, 1);
    for (bool has_tried = true; has_tried;) {
        has_tried = false;
        mcts_root_rank(root, searcher->walker.params);
        for (int i = 0; i < root->wanted && !searcher->walker.meter.is_stopped; i++) {
            Edge *const edge = root->ranking[i];
            const int missing = least - edge->visits;
            if (missing > 0 && !score_is_mate(edge->value)) {
                searcher->walker.par = edge->value;
                try_move(searcher, edge, missing);
                has_tried = true;
            }
        }
    }
}

static void help(void *argument)
{
    Searcher *const searcher = argument;
    explore(searcher, MOST_PLAYOUTS);
    meter_poll(&searcher->walker.meter);
}

static SearchResult report(Mcts *mcts)
{
    Walker *const walker = &mcts->searchers[0].walker;
    mcts_root_variations(&mcts->root, walker, mcts->variations);
    return (SearchResult){.depth = mcts->depth,
                          .nodes = meter_total(&walker->meter),
                          .elapsed_us = quota_elapsed_us(&mcts->quota),
                          .count = mcts->root.wanted,
                          .variations = mcts->variations};
}

/* True when the wanted moves are proved or, in play, when no other is left to choose. */
static bool is_settled(const MctsRoot *root, bool is_analysis)
{
    int proved = 0, open = 0;
    for (int i = 0; i < root->wanted; i++)
        proved += score_is_mate(root->ranking[i]->value);
    for (int i = 0; i < root->near.count; i++)
        open += !score_is_loss(root->edges[i].value);
    return proved == root->wanted || (!is_analysis && root->wanted == 1 && open == 1);
}

static void deepen(Mcts *mcts)
{
    Searcher *const leader = &mcts->searchers[0];
    const SearchRequest *const request = mcts->quota.request;
    const int last = request->limits.depth > 0 ? request->limits.depth : LAST_DEPTH;
    const Edge *favourite = NULL;
    int old_score = 0;
    Trend trend = {0};
    for (int playouts = FIRST_PLAYOUTS; mcts->depth < min_int(last, LAST_DEPTH);
         playouts += playouts / 2) {
        explore(leader, playouts);
        confirm(leader, playouts);
        if (leader->walker.meter.is_stopped)
            return;
        mcts->depth++;
        mcts->playouts = playouts;
        if (request->on_iteration) {
            const SearchResult result = report(mcts);
            request->on_iteration(request->context, &result);
        }

        const Edge *const best = mcts->root.ranking[0];
        const int score = score_of_value(leader->walker.params, best->value);
        trend.stable_iterations = best == favourite ? trend.stable_iterations + 1 : 0;
        trend.score_drop = favourite ? trend.score_drop / 2 + old_score - score : 0;
        favourite = best;
        old_score = score;
        if (is_settled(&mcts->root, request->is_analysis) ||
            !allowance_fits_iteration(mcts->quota.allowance, quota_elapsed_us(&mcts->quota), trend))
            return;
    }
}

/* Helpers change the ranking until they stop, and give back visits that they counted in advance. */
static void dismiss_helpers(Mcts *mcts, int threads)
{
    atomic_store(&mcts->quota.is_over, true);
    for (int i = 1; i < threads; i++)
        if (mcts->searchers[i].handle)
            thread_join(mcts->searchers[i].handle);
    atomic_store(&mcts->quota.is_over, false);
    confirm(&mcts->searchers[0], mcts->playouts);
}

static bool run(Search *self, const SearchSetup *setup, const Position *position,
                const SearchRequest *request, SearchResult *result)
{
    Mcts *const mcts = (Mcts *)self;
    const int empty_points = grid_count(&position->grid, STONE_NONE);
    quota_start(&mcts->quota, request, empty_points);
    const int threads = empty_points > 0 ? prepare(mcts, setup, position) : 0;
    if (threads == 0)
        return false;
    Walker *const leader = &mcts->searchers[0].walker;
    mcts->depth = 0;
    mcts_root_generate(&mcts->root, leader);

    for (int i = 1; i < threads; i++)
        mcts->searchers[i].handle = thread_start(help, &mcts->searchers[i]);
    deepen(mcts);
    dismiss_helpers(mcts, threads);
    mcts_root_remember_win(&mcts->root, leader);
    *result = report(mcts);
    return true;
}

Search *mcts_create(Simd simd)
{
    Mcts *const mcts = memory_reserve(sizeof *mcts);
    if (!mcts)
        return NULL;
    mcts->interface = (Search){run, forget, destroy};
    mcts->simd = simd;
    return &mcts->interface;
}
