#include "engine/search/search.h"

#include "engine/platform/clock.h"
#include "engine/platform/memory.h"
#include "engine/platform/thread.h"
#include "engine/search/root.h"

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
    Thread *thread;
} Seat;

struct Search {
    Shared shared;
    Simd simd;
    size_t table_bytes;
    Seat *seats[MAX_SEARCH_THREADS];
    Variation variations[MAX_POINTS];
};

Search *search_create(Simd simd)
{
    Search *const search = memory_reserve(sizeof *search);
    if (!search)
        return NULL;
    search->simd = simd;
    for (int n = 1; n <= MAX_POINTS; n++)
        search->shared.logarithms[n] = (int16_t)lround(LOG_SCALE * log(n));
    return search;
}

static void free_seats_from(Search *search, int first)
{
    for (int i = first; i < MAX_SEARCH_THREADS && search->seats[i]; i++) {
        board_destroy(search->seats[i]->worker.board);
        memory_release(search->seats[i], sizeof(Seat));
        search->seats[i] = NULL;
    }
}

void search_destroy(Search *search)
{
    if (!search)
        return;
    free_seats_from(search, 0);
    table_free(&search->shared.table);
    memory_release(search, sizeof *search);
}

void search_forget(Search *search)
{
    table_clear(&search->shared.table);
    for (int i = 0; i < MAX_SEARCH_THREADS && search->seats[i]; i++) {
        memset(&search->seats[i]->worker.history, 0, sizeof(History));
        shortlists_forget(&search->seats[i]->worker.shortlists);
    }
}

static Seat *create_seat(Search *search, int index)
{
    Seat *const seat = memory_reserve(sizeof *seat);
    Board *const board = board_create(search->simd);
    if (!seat || !board) {
        memory_release(seat, sizeof *seat);
        board_destroy(board);
        return NULL;
    }
    seat->index = index;
    seat->worker.shared = &search->shared;
    seat->worker.board = board;
    return seat;
}

/* Returns how many threads have the memory that they need. */
static int provide(Search *search, const SearchSetup *setup)
{
    free_seats_from(search, setup->threads);
    if (!search->shared.table.buckets || search->table_bytes != setup->table_bytes) {
        search->table_bytes = setup->table_bytes;
        if (!table_resize(&search->shared.table, setup->table_bytes))
            return 0;
    }
    int count = 0;
    while (count < setup->threads &&
           (search->seats[count] || (search->seats[count] = create_seat(search, count))))
        count++;
    return count;
}

static void prepare_seat(Seat *seat, Evaluator *evaluator, const Position *position)
{
    Worker *const worker = &seat->worker;
    worker->evaluator = evaluator;
    worker->nodes = worker->nodes_shared = worker->next_poll = 0;
    worker->is_stopped = false;
    board_load(worker->board, position);
    evaluator->reset(evaluator, worker->board);
    root_generate(&seat->root, worker);
    seat->root.watcher = seat->index == 0 ? worker->shared->request->watcher : NULL;
}

static int depth_limit(const Worker *worker)
{
    const int depth = worker->shared->request->limits.depth;
    return depth > 0 ? min_int(depth, MAX_DEPTH) : MAX_DEPTH;
}

/* Helpers only fill the table. Every other one starts a ply ahead, so that their trees differ. */
static void help(void *argument)
{
    Seat *const seat = argument;
    Worker *const worker = &seat->worker;
    for (int depth = 1 + seat->index % 2; depth <= depth_limit(worker) && !worker->is_stopped;
         depth++)
        root_search(&seat->root, worker, depth);
    worker_poll(worker);
}

static SearchResult report(Search *search, Seat *seat)
{
    for (int i = 0; i < seat->root.wanted; i++)
        root_variation(&seat->worker, &seat->root.moves[i], &search->variations[i]);
    return (SearchResult){.depth = seat->root.depth,
                          .nodes = atomic_load(&search->shared.nodes) + seat->worker.nodes -
                                   seat->worker.nodes_shared,
                          .elapsed_us = clock_now_us() - search->shared.started_us,
                          .count = seat->root.wanted,
                          .variations = search->variations};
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
    const int64_t nodes = shared->request->limits.nodes;
    const int64_t allowed_us = min_int64(shared->allowance.planned_us, shared->allowance.hard_us);
    return iterations > FEWEST_ITERATIONS_AFTER_MATE &&
           (elapsed_us > allowed_us / ALLOWANCE_SHARE_AFTER_MATE ||
            (nodes > 0 && atomic_load(&shared->nodes) > nodes / ALLOWANCE_SHARE_AFTER_MATE));
}

static void deepen(Search *search, Seat *seat)
{
    const Shared *const shared = &search->shared;
    const SearchRequest *const request = shared->request;
    Worker *const worker = &seat->worker;
    Root *const root = &seat->root;
    Trend trend = {0};
    int decided_iterations = 0;
    for (int depth = 1; depth <= depth_limit(worker); depth++) {
        const RootMove before = root->moves[0];
        root_search(root, worker, depth);
        if (worker->is_stopped)
            return;
        if (request->on_iteration) {
            const SearchResult result = report(search, seat);
            request->on_iteration(request->context, &result);
        }

        const RootMove best = root->moves[0];
        trend.stable_iterations = best.cell == before.cell ? trend.stable_iterations + 1 : 0;
        trend.score_drop = (trend.score_drop + 2 * (before.score - best.score)) / 2;
        decided_iterations = is_decided(root) ? decided_iterations + 1 : 0;
        const int64_t elapsed_us = clock_now_us() - shared->started_us;
        const bool is_finished =
            (decided_iterations &&
             has_refined_enough(shared, root, decided_iterations, elapsed_us)) ||
            (!request->is_analysis && is_forced(root));
        if (is_finished || !allowance_fits_iteration(shared->allowance, elapsed_us, trend))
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

bool search_run(Search *search, const SearchSetup *setup, const Position *position,
                const SearchRequest *request, SearchResult *result)
{
    Shared *const shared = &search->shared;
    shared->started_us = request->limits.started_us ? request->limits.started_us : clock_now_us();
    const int empty_points = grid_count(&position->grid, STONE_NONE);
    const int threads = empty_points > 0 ? provide(search, setup) : 0;
    if (threads == 0)
        return false;
    shared->params = setup->params;
    shared->request = request;
    shared->allowance = allowance_plan(&request->limits, empty_points);
    atomic_store(&shared->nodes, 0);
    atomic_store(&shared->is_over, false);
    table_age(&shared->table);

    for (int i = 0; i < threads; i++) {
        prepare_seat(search->seats[i], setup->evaluators[i], position);
        search->seats[i]->thread = i > 0 ? thread_start(help, search->seats[i]) : NULL;
    }
    Seat *best = search->seats[0];
    deepen(search, best);
    worker_poll(&best->worker);
    atomic_store(&shared->is_over, true);
    for (int i = 1; i < threads; i++) {
        if (search->seats[i]->thread)
            thread_join(search->seats[i]->thread);
        if (knows_more(&search->seats[i]->root, &best->root))
            best = search->seats[i];
    }
    *result = report(search, best);
    return true;
}
