#include "protocol/variety.h"

#include "engine/platform/clock.h"

/* The first search gets one part in three of the limits. */
enum { FIRST_LOOK_PARTS = 3 };

/* In an even position the margins are 3 and 8 points of win rate. */
static const struct {
    int candidates, margin;
} VARIETIES[] = {[VARIETY_FIXED] = {1, 0}, [VARIETY_MODERATE] = {3, 24}, [VARIETY_RICH] = {5, 64}};

int variety_margin(Variety variety)
{
    return VARIETIES[variety].margin;
}

int variety_draw(uint64_t seed, const Position *position, int count)
{
    Random random = {seed};
    for (int y = 0; y < position->grid.height; y++)
        for (int x = 0; x < position->grid.width; x++)
            random.state = random_next(&random) + position->grid.stones[y][x];
    return random_below(&random, count);
}

/* Rounds up, since 0 would lift the limit. */
static int64_t first_part(int64_t limit)
{
    return limit / FIRST_LOOK_PARTS + (limit % FIRST_LOOK_PARTS > 0);
}

static SearchRequest first_look(SearchRequest request)
{
    request.limits.turn_ms = first_part(request.limits.turn_ms);
    request.limits.clock_ms = first_part(request.limits.clock_ms);
    request.limits.increment_ms = first_part(request.limits.increment_ms);
    request.limits.nodes = first_part(request.limits.nodes);
    return request;
}

static bool leaves_no_choice(const Position *position, const Variation *best)
{
    const Grid *grid = &position->grid;
    return score_is_mate(best->score) ||
           grid_count(grid, STONE_NONE) == grid->width * grid->height ||
           rules_judge(grid, position->rule, opponent(position->to_move), best->moves[0]) ==
               VERDICT_WINS;
}

/* The caller asked for one line, so it hears of one. */
static void report_best(void *context, const SearchResult *result)
{
    const SearchRequest *request = context;
    SearchResult best = *result;
    best.count = 1;
    if (request->on_iteration)
        request->on_iteration(request->context, &best);
}

static int count_nearly_equal(const SearchResult *result, int margin)
{
    const int best = result->variations[0].score;
    int count = 1;
    while (!score_is_mate(best) && count < result->count &&
           result->variations[count].score >= best - margin)
        count++;
    return count;
}

bool variety_search(Search *search, const SearchSetup *setup, const PlayerSettings *settings,
                    const Position *position, const SearchRequest *request, Variation *chosen,
                    SearchResult *result)
{
    /* Both searches count their time from one moment, so together they keep to the limits. */
    SearchRequest whole = *request;
    if (!whole.limits.started_us)
        whole.limits.started_us = clock_now_us();
    const SearchRequest first = first_look(whole);
    if (!search_run(search, setup, position, &first, result))
        return false;
    *chosen = result->variations[0];
    result->variations = chosen;
    if (leaves_no_choice(position, chosen) || (request->stop && atomic_load(request->stop)) ||
        (whole.limits.nodes > 0 && whole.limits.nodes <= result->nodes))
        return true;

    SearchRequest second = whole;
    second.limits.nodes -= whole.limits.nodes > 0 ? result->nodes : 0;
    second.variation_count = VARIETIES[settings->variety].candidates;
    second.on_iteration = report_best;
    second.context = &whole;
    SearchResult candidates;
    if (!search_run(search, setup, position, &second, &candidates))
        return true;
    result->nodes += candidates.nodes;
    result->elapsed_us = candidates.elapsed_us;
    if (candidates.depth > 0) {
        const int count = count_nearly_equal(&candidates, variety_margin(settings->variety));
        *chosen = candidates.variations[variety_draw(settings->seed, position, count)];
        result->depth = candidates.depth;
    }
    return true;
}
