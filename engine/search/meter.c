#include "engine/search/meter.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"

/* Few, because a node that first touches a huge page of the table can take a millisecond. */
enum { NODES_PER_POLL = 64, NODES_PER_EARLY_POLL = 4, EARLY_NODES = 1024 };

void quota_start(Quota *quota, const SearchRequest *request, int empty_points)
{
    quota->request = request;
    quota->allowance = allowance_plan(&request->limits, empty_points);
    quota->started_us = request->limits.started_us ? request->limits.started_us : clock_now_us();
    atomic_store(&quota->nodes, 0);
    atomic_store(&quota->is_over, false);
}

int64_t quota_elapsed_us(const Quota *quota)
{
    return clock_now_us() - quota->started_us;
}

void meter_poll(Meter *meter)
{
    Quota *const quota = meter->quota;
    const SearchRequest *const request = quota->request;
    const int64_t fresh = meter->nodes - meter->nodes_shared;
    const int64_t total =
        atomic_fetch_add_explicit(&quota->nodes, fresh, memory_order_relaxed) + fresh;
    meter->nodes_shared = meter->nodes;

    const int64_t nodes_left =
        request->limits.nodes > 0 ? request->limits.nodes - total : INT64_MAX;
    const int interval = meter->nodes < EARLY_NODES ? NODES_PER_EARLY_POLL : NODES_PER_POLL;
    meter->next_poll = meter->nodes + min_int64(nodes_left, interval);
    meter->is_stopped |= nodes_left <= 0 || atomic_load(&quota->is_over) ||
                         (request->stop && atomic_load(request->stop)) ||
                         (quota->allowance.hard_us != INT64_MAX &&
                          quota_elapsed_us(quota) >= quota->allowance.hard_us);
}
