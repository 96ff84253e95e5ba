#include "engine/player/series.h"

#include "engine/platform/clock.h"
#include "engine/platform/minmax.h"
#include "engine/player/limits.h"
#include "engine/search/allowance.h"

Series series_start(Player *player, const Position *position, const SearchRequest *request)
{
    const Limits *const whole = &request->limits;
    Limits limits = {.turn_ms = whole->turn_ms,
                     .nodes = whole->nodes,
                     .depth = whole->depth,
                     .started_us = whole->started_us ? whole->started_us : clock_now_us()};
    const Allowance allowance = allowance_plan(whole, grid_count(&position->grid, STONE_NONE));
    if (allowance.planned_us != INT64_MAX)
        limits.turn_ms = limit_tighter(limits.turn_ms, max_int64(allowance.planned_us / 1000, 1));
    return (Series){.player = player, .request = request, .limits = limits};
}

bool series_search(Series *series, const Position *position, SearchRequest part,
                   SearchResult *result)
{
    const Limits *const whole = &series->limits;
    const int64_t nodes_left = whole->nodes > 0 ? max_int64(whole->nodes - series->nodes, 1) : 0;
    part.limits = (Limits){.turn_ms = limit_tighter(part.limits.turn_ms, whole->turn_ms),
                           .nodes = limit_tighter(part.limits.nodes, nodes_left),
                           .depth = (int)limit_tighter(part.limits.depth, whole->depth),
                           .started_us = whole->started_us};
    part.is_analysis = true;
    part.stop = series->request->stop;
    if (!player_think(series->player, position, &part, result))
        return false;
    series->nodes += result->nodes;
    return true;
}

bool series_is_over(const Series *series)
{
    const Limits *const limits = &series->limits;
    const atomic_bool *const stop = series->request->stop;
    return (stop && atomic_load(stop)) || (limits->nodes > 0 && series->nodes >= limits->nodes) ||
           clock_now_us() - limits->started_us >= allowance_plan(limits, 0).hard_us;
}

static int64_t share_of(int64_t limit, int percent)
{
    return limit > 0 ? max_int64(limit / 100 * percent + limit % 100 * percent / 100, 1) : 0;
}

Series series_until(const Series *series, int percent)
{
    Series stage = *series;
    stage.limits.turn_ms = share_of(series->limits.turn_ms, percent);
    stage.limits.nodes = share_of(series->limits.nodes, percent);
    return stage;
}

void series_resume(Series *series, const Series *stage)
{
    const Limits limits = series->limits;
    *series = *stage;
    series->limits = limits;
}

SearchResult series_result(const Series *series, const Variation *answer)
{
    return (SearchResult){.depth = series->depth,
                          .nodes = series->nodes,
                          .elapsed_us = clock_now_us() - series->limits.started_us,
                          .count = 1,
                          .variations = answer};
}
