#include "engine/search/pvs/worker.h"

#include "engine/platform/clock.h"

/* Few, because a node that first touches a huge page of the table can take a millisecond. */
enum { NODES_PER_POLL = 64, NODES_PER_EARLY_POLL = 4, EARLY_NODES = 1024 };

void worker_poll(Worker *worker)
{
    Shared *const shared = worker->shared;
    const SearchRequest *const request = shared->request;
    const int64_t fresh = worker->nodes - worker->nodes_shared;
    const int64_t total =
        atomic_fetch_add_explicit(&shared->nodes, fresh, memory_order_relaxed) + fresh;
    worker->nodes_shared = worker->nodes;

    const int64_t nodes_left =
        request->limits.nodes > 0 ? request->limits.nodes - total : INT64_MAX;
    const int interval = worker->nodes < EARLY_NODES ? NODES_PER_EARLY_POLL : NODES_PER_POLL;
    worker->next_poll = worker->nodes + min_int64(nodes_left, interval);
    worker->is_stopped |= nodes_left <= 0 || atomic_load(&shared->is_over) ||
                          (request->stop && atomic_load(request->stop)) ||
                          (shared->allowance.hard_us != INT64_MAX &&
                           clock_now_us() - shared->started_us >= shared->allowance.hard_us);
}

static void make_counted(void *worker, Cell move)
{
    worker_make(worker, move);
}

QuickWin worker_horizon_win(Worker *worker)
{
    return horizon_win(worker->board, worker->shared->params.horizon_fours,
                       &(NodeCounter){make_counted, worker});
}
