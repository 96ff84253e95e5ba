#include "engine/search/inquiry.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"
#include "engine/search/allowance.h"

/* A limit of 0 is none. */
static int64_t tighter(int64_t a, int64_t b)
{
    return a > 0 && b > 0 ? min_int64(a, b) : max_int64(a, b);
}

Inquiry inquiry_start(const Judge *judge, const Position *position, const SearchRequest *request)
{
    const Limits *const whole = &request->limits;
    Limits limits = {.turn_ms = whole->turn_ms,
                     .nodes = whole->nodes,
                     .depth = whole->depth,
                     .started_us = whole->started_us ? whole->started_us : clock_now_us()};
    const Allowance allowance = allowance_plan(whole, grid_count(&position->grid, STONE_NONE));
    if (allowance.planned_us != INT64_MAX)
        limits.turn_ms = tighter(limits.turn_ms, max_int64(allowance.planned_us / 1000, 1));
    return (Inquiry){.judge = *judge, .request = request, .limits = limits};
}

bool inquiry_search(Inquiry *inquiry, const Position *position, SearchRequest part,
                    SearchResult *result)
{
    const Limits *const whole = &inquiry->limits;
    const int64_t nodes_left = whole->nodes > 0 ? max_int64(whole->nodes - inquiry->nodes, 1) : 0;
    part.limits = (Limits){.turn_ms = tighter(part.limits.turn_ms, whole->turn_ms),
                           .nodes = tighter(part.limits.nodes, nodes_left),
                           .depth = (int)tighter(part.limits.depth, whole->depth),
                           .started_us = whole->started_us};
    part.is_analysis = true;
    part.stop = inquiry->request->stop;
    if (!inquiry->judge.think(inquiry->judge.context, position, &part, result))
        return false;
    inquiry->nodes += result->nodes;
    return true;
}

bool inquiry_is_over(const Inquiry *inquiry)
{
    const Limits *const limits = &inquiry->limits;
    const atomic_bool *const stop = inquiry->request->stop;
    return (stop && atomic_load(stop)) || (limits->nodes > 0 && inquiry->nodes >= limits->nodes) ||
           clock_now_us() - limits->started_us >= allowance_plan(limits, 0).hard_us;
}

SearchResult inquiry_result(const Inquiry *inquiry, const Variation *variation, int depth)
{
    return (SearchResult){.depth = depth,
                          .nodes = inquiry->nodes,
                          .elapsed_us = clock_now_us() - inquiry->limits.started_us,
                          .count = 1,
                          .variations = variation};
}
