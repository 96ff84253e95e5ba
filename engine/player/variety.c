#include "engine/player/variety.h"

#include "engine/platform/clock.h"
#include "engine/player/limits.h"

/* The first search gets one part in three of the limits. */
enum { FIRST_LOOK_PARTS = 3 };
enum { MAX_CANDIDATES = 5 };

/* In an even position the margins are 2 and 5 points of win rate. */
static const struct {
    int candidates, margin;
} VARIETIES[] = {
    [VARIETY_FIXED] = {1, 0}, [VARIETY_MODERATE] = {3, 24}, [VARIETY_RICH] = {MAX_CANDIDATES, 64}};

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

static bool leaves_no_choice(const Position *position, const Variation *best)
{
    const Grid *grid = &position->grid;
    return score_is_mate(best->score) ||
           grid_count(grid, STONE_NONE) == grid->width * grid->height ||
           rules_judge(grid, position->rule, opponent(position->to_move), best->line.points[0]) ==
               VERDICT_WINS;
}

/* The nearly equal moves of the last whole iteration. One that is cut short mixes the scores of
 * two depths, which do not compare. */
typedef struct {
    const SearchRequest *request;
    int margin;
    int count;
    Point moves[MAX_CANDIDATES];
} Shortlist;

static void note_iteration(void *context, const SearchResult *result)
{
    Shortlist *list = context;
    const int lowest = result->variations[0].score - list->margin;
    list->count = 0;
    for (int i = 0; i < result->count && result->variations[i].score >= lowest; i++)
        list->moves[list->count++] = result->variations[i].line.points[0];

    SearchResult best = *result; /* The caller asked for one line, so it hears of one. */
    best.count = 1;
    if (list->request->on_iteration)
        list->request->on_iteration(list->request->context, &best);
}

/* The drawn move, unless the search has since refuted or displaced it, or proved a result. */
static const Variation *pick(const SearchResult *result, Point drawn)
{
    const Variation *best = &result->variations[0];
    for (int i = 0; i < result->count && !score_is_mate(best->score); i++) {
        const Variation *candidate = &result->variations[i];
        if (point_equals(candidate->line.points[0], drawn) && !score_is_loss(candidate->score))
            return candidate;
    }
    return best;
}

void variety_turn(uint64_t seed, const Position *position, Variation *line)
{
    const Symmetries symmetries = grid_symmetries(&position->grid);
    const int symmetry = symmetries.kinds[variety_draw(~seed, position, symmetries.count)];
    for (int i = 0; i < line->line.count; i++)
        line->line.points[i] = grid_transform(&position->grid, symmetry, line->line.points[i]);
}

bool variety_search(Search *search, const SearchSetup *setup, const PlayerSettings *settings,
                    const Position *position, const SearchRequest *request, Variation *chosen,
                    SearchResult *result)
{
    /* Both searches count their time from one moment, so together they keep to the limits. */
    SearchRequest whole = *request;
    if (!whole.limits.started_us)
        whole.limits.started_us = clock_now_us();
    SearchRequest first = whole;
    first.limits = limits_part(whole.limits, FIRST_LOOK_PARTS);
    if (!search->run(search, setup, position, &first, result))
        return false;
    *chosen = result->variations[0];
    result->variations = chosen;
    if (leaves_no_choice(position, chosen) || (request->stop && atomic_load(request->stop)) ||
        (whole.limits.nodes > 0 && whole.limits.nodes <= result->nodes))
        return true;

    SearchRequest second = whole;
    second.limits.nodes -= whole.limits.nodes > 0 ? result->nodes : 0;
    second.variation_count = VARIETIES[settings->variety].candidates;
    Shortlist list = {.request = request, .margin = variety_margin(settings->variety)};
    second.on_iteration = note_iteration;
    second.context = &list;
    SearchResult candidates;
    if (!search->run(search, setup, position, &second, &candidates))
        return true;
    result->nodes += candidates.nodes;
    result->elapsed_us = candidates.elapsed_us;
    if (list.count > 0) {
        *chosen =
            *pick(&candidates, list.moves[variety_draw(settings->seed, position, list.count)]);
        result->depth = candidates.depth;
    }
    return true;
}
