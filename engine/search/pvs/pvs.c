#include "engine/search/pvs/pvs.h"

#include "engine/platform/memory.h"
#include "engine/platform/thread.h"
#include "engine/search/pvs/alpha_beta.h"
#include "engine/search/pvs/root.h"

#include <assert.h>
#include <string.h>

/* How long a decided position is searched on, for a shorter win or a longer defence. */
enum {
    FEWEST_ITERATIONS_AFTER_MATE = 2,
    MOST_ITERATIONS_AFTER_MATE = 16,
    ALLOWANCE_SHARE_AFTER_MATE = 8
};

typedef struct {
    Worker worker;
    Root root;
    int index;
    Thread *handle;
} SearchThread;

typedef struct {
    Search interface;
    Shared shared;
    Simd simd;
    size_t table_bytes;
    SearchThread *threads[MAX_SEARCH_THREADS];
    Variation variations[MAX_POINTS];
} Pvs;

static void free_threads_from(Pvs *pvs, int first)
{
    for (int i = first; i < MAX_SEARCH_THREADS && pvs->threads[i]; i++) {
        board_destroy(pvs->threads[i]->worker.board);
        memory_release(pvs->threads[i], sizeof(SearchThread));
        pvs->threads[i] = NULL;
    }
}

static void destroy(Search *self)
{
    Pvs *const pvs = (Pvs *)self;
    free_threads_from(pvs, 0);
    table_free(&pvs->shared.table);
    memory_release(pvs, sizeof *pvs);
}

static void forget(Search *self)
{
    Pvs *const pvs = (Pvs *)self;
    table_clear(&pvs->shared.table);
    for (int i = 0; i < MAX_SEARCH_THREADS && pvs->threads[i]; i++) {
        memset(&pvs->threads[i]->worker.history, 0, sizeof(History));
        memset(&pvs->threads[i]->worker.corrections, 0, sizeof(Corrections));
        shortlists_forget(&pvs->threads[i]->worker.shortlists);
    }
}

static SearchThread *create_thread(Pvs *pvs, int index)
{
    SearchThread *const thread = memory_reserve(sizeof *thread);
    Board *const board = board_create(pvs->simd);
    if (!thread || !board) {
        memory_release(thread, sizeof *thread);
        board_destroy(board);
        return NULL;
    }
    thread->index = index;
    thread->worker.shared = &pvs->shared;
    thread->worker.board = board;
    return thread;
}

/* Returns how many threads have the memory that they need. */
static int provide(Pvs *pvs, const SearchSetup *setup)
{
    free_threads_from(pvs, setup->threads);
    if (!pvs->shared.table.buckets || pvs->table_bytes != setup->table_bytes) {
        pvs->table_bytes = setup->table_bytes;
        if (!table_resize(&pvs->shared.table, setup->table_bytes))
            return 0;
    }
    int count = 0;
    while (count < setup->threads &&
           (pvs->threads[count] || (pvs->threads[count] = create_thread(pvs, count))))
        count++;
    return count;
}

static void prepare_thread(SearchThread *thread, Evaluator *evaluator, const Position *position)
{
    Worker *const worker = &thread->worker;
    worker->evaluator = evaluator;
    worker->meter = (Meter){.quota = &worker->shared->quota};
    memset(worker->killers, NO_CELL, sizeof worker->killers);
    board_load(worker->board, position);
    evaluator->reset(evaluator, worker->board);
    root_generate(&thread->root, worker);
    thread->root.watcher = thread->index == 0 ? worker->shared->quota.request->watcher : NULL;
}

static int depth_limit(const Worker *worker)
{
    const int depth = worker->shared->quota.request->limits.depth;
    return depth > 0 ? min_int(depth, MAX_DEPTH) : MAX_DEPTH;
}

/* Helpers only fill the table. Every other one starts a ply ahead, so that their trees differ. */
static void help(void *argument)
{
    SearchThread *const thread = argument;
    Worker *const worker = &thread->worker;
    for (int depth = 1 + thread->index % 2;
         depth <= depth_limit(worker) && !worker->meter.is_stopped; depth++)
        root_search(&thread->root, worker, depth);
    meter_poll(&worker->meter);
}

static SearchResult report(Pvs *pvs, SearchThread *thread)
{
    for (int i = 0; i < thread->root.wanted; i++)
        root_variation(&thread->worker, &thread->root.moves[i], &pvs->variations[i]);
    return (SearchResult){.depth = thread->root.depth,
                          .nodes = meter_total(&thread->worker.meter),
                          .elapsed_us = quota_elapsed_us(&pvs->shared.quota),
                          .count = thread->root.wanted,
                          .variations = pvs->variations};
}

/* True when more search cannot change the move: all others are refuted, or the board is empty. */
static bool is_forced(const Root *root)
{
    if (score_is_loss(root->moves[0].score))
        return root->count == 1;
    for (int i = 1; i < root->count; i++)
        if (!root->moves[i].is_far && !score_is_loss(root->moves[i].score))
            return false;
    return root->wanted == 1;
}

static bool is_decided(const Root *root)
{
    for (int i = 0; i < root->wanted; i++)
        if (!score_is_mate(root->moves[i].score))
            return false;
    return true;
}

static bool has_refined_enough(const Shared *shared, const Root *root, int iterations,
                               int64_t elapsed_us)
{
    const int plies = score_mate_plies(root->moves[root->wanted - 1].score);
    if (iterations > MOST_ITERATIONS_AFTER_MATE || (root->wanted == 1 && root->depth >= plies - 2))
        return true;
    const int64_t nodes = shared->quota.request->limits.nodes;
    const int64_t allowed_us =
        min_int64(shared->quota.allowance.planned_us, shared->quota.allowance.hard_us);
    return iterations > FEWEST_ITERATIONS_AFTER_MATE &&
           (elapsed_us > allowed_us / ALLOWANCE_SHARE_AFTER_MATE ||
            (nodes > 0 && atomic_load(&shared->quota.nodes) > nodes / ALLOWANCE_SHARE_AFTER_MATE));
}

static void deepen(Pvs *pvs, SearchThread *thread)
{
    const Shared *const shared = &pvs->shared;
    const SearchRequest *const request = shared->quota.request;
    Worker *const worker = &thread->worker;
    Root *const root = &thread->root;
    Trend trend = {0};
    int decided_iterations = 0;
    for (int depth = 1; depth <= depth_limit(worker); depth++) {
        const RootMove before = root->moves[0];
        root_search(root, worker, depth);
        assert(worker->board->ply == 0 && root->wanted >= 1 && root->wanted <= root->count);
        if (worker->meter.is_stopped)
            return;
        if (request->on_iteration) {
            const SearchResult result = report(pvs, thread);
            request->on_iteration(request->context, &result);
        }

        const RootMove best = root->moves[0];
        trend.stable_iterations = best.cell == before.cell ? trend.stable_iterations + 1 : 0;
        trend.score_drop = (trend.score_drop + 2 * (before.score - best.score)) / 2;
        decided_iterations = is_decided(root) ? decided_iterations + 1 : 0;
        const int64_t elapsed_us = quota_elapsed_us(&shared->quota);
        const bool is_finished =
            (decided_iterations &&
             has_refined_enough(shared, root, decided_iterations, elapsed_us)) ||
            (!request->is_analysis && is_forced(root));
        if (is_finished || !allowance_fits_iteration(shared->quota.allowance, elapsed_us, trend))
            return;
    }
}

/* A helper's answer counts if it has proved more, or finished a deeper iteration. */
static bool knows_more(const Root *helper, const Root *leader)
{
    const int score = helper->moves[0].score, leading = leader->moves[0].score;
    if (score_is_win(score) || score_is_win(leading))
        return score > leading && helper->wanted == 1;
    return helper->depth > leader->depth && !score_is_loss(leading);
}

static bool run(Search *self, const SearchSetup *setup, const Position *position,
                const SearchRequest *request, SearchResult *result)
{
    Pvs *const pvs = (Pvs *)self;
    Shared *const shared = &pvs->shared;
    const int empty_points = grid_count(&position->grid, STONE_NONE);
    quota_start(&shared->quota, request, empty_points);
    const int threads = empty_points > 0 ? provide(pvs, setup) : 0;
    if (threads == 0)
        return false;
    shared->params = setup->params;
    table_age(&shared->table);

    for (int i = 0; i < threads; i++) {
        prepare_thread(pvs->threads[i], setup->evaluators[i], position);
        pvs->threads[i]->handle = i > 0 ? thread_start(help, pvs->threads[i]) : NULL;
    }
    SearchThread *best = pvs->threads[0];
    deepen(pvs, best);
    meter_poll(&best->worker.meter);
    atomic_store(&shared->quota.is_over, true);
    for (int i = 1; i < threads; i++) {
        if (pvs->threads[i]->handle)
            thread_join(pvs->threads[i]->handle);
        if (knows_more(&pvs->threads[i]->root, &best->root))
            best = pvs->threads[i];
    }
    *result = report(pvs, best);
    return true;
}

Search *pvs_create(Simd simd)
{
    Pvs *const pvs = memory_reserve(sizeof *pvs);
    if (!pvs)
        return NULL;
    pvs->interface = (Search){run, forget, destroy};
    pvs->simd = simd;
    for (int n = 1; n <= MAX_POINTS; n++)
        pvs->shared.logarithms[n] = (int16_t)lround(LOG_SCALE * log(n));
    return &pvs->interface;
}
