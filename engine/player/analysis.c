#include "engine/player/analysis.h"

static bool has_earlier_twin(const Grid *grid, const Symmetries *symmetries, Point point)
{
    for (int i = 0; i < symmetries->count; i++) {
        const Point twin = grid_transform(grid, symmetries->kinds[i], point);
        if (twin.y < point.y || (twin.y == point.y && twin.x < point.x))
            return true;
    }
    return false;
}

static void list_twins(const Grid *grid, const Symmetries *symmetries, MoveList *twins)
{
    twins->count = 0;
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (has_earlier_twin(grid, symmetries, point))
                moves_add(twins, point);
}

static void add_with_twins(Analysis *analysis, const Grid *grid, const Symmetries *symmetries,
                           const Variation *searched, int wanted)
{
    Grid listed = *grid;
    for (int i = 0; i < symmetries->count && analysis->count < wanted; i++) {
        Variation twin = *searched;
        for (int ply = 0; ply < twin.line.count; ply++)
            twin.line.points[ply] =
                grid_transform(grid, symmetries->kinds[i], twin.line.points[ply]);
        if (grid_at(&listed, twin.line.points[0]) == STONE_NONE)
            analysis->moves[analysis->count++] = twin;
        grid_set(&listed, twin.line.points[0], STONE_DEAD);
    }
}

/* A search that was cut short may leave its last few scores out of order. */
static void sort_by_score(Analysis *analysis)
{
    for (int i = 1; i < analysis->count; i++) {
        const Variation moved = analysis->moves[i];
        int place = i;
        for (; place > 0 && analysis->moves[place - 1].score < moved.score; place--)
            analysis->moves[place] = analysis->moves[place - 1];
        analysis->moves[place] = moved;
    }
}

bool analysis_run(Player *player, const Position *position, Limits limits, int wanted,
                  const atomic_bool *stop, Analysis *analysis)
{
    const Grid *grid = &position->grid;
    const Symmetries symmetries = grid_symmetries(grid);
    MoveList twins;
    list_twins(grid, &symmetries, &twins);
    const bool is_empty = grid_count(grid, STONE_NONE) == grid->width * grid->height;
    const SearchRequest request = {.limits = limits,
                                   .variation_count = wanted,
                                   .considers_all =
                                       wanted == MAX_POINTS || (is_empty && wanted > 1),
                                   .is_analysis = true,
                                   .stop = stop,
                                   .excluded = &twins};
    SearchResult result;
    if (!player_think(player, position, &request, &result))
        return false;

    analysis->depth = result.depth;
    analysis->nodes = result.nodes;
    analysis->elapsed_us = result.elapsed_us;
    analysis->count = 0;
    for (int i = 0; i < result.count; i++)
        if (!verdict_is_foul(position_judge(position, result.variations[i].line.points[0])))
            add_with_twins(analysis, grid, &symmetries, &result.variations[i], wanted);
    sort_by_score(analysis);
    return true;
}
