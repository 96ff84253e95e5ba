#include "engine/game/twins.h"

#include "engine/platform/minmax.h"

enum { SYMMETRY_COUNT = 8 };

/* False when the image falls between points. The bits mean what they do for grid_transform. */
static bool find_image(Point doubled_centre, int symmetry, Point point, Point *image)
{
    Point offset = {2 * point.x - doubled_centre.x, 2 * point.y - doubled_centre.y};
    offset = (Point){symmetry & 1 ? -offset.x : offset.x, symmetry & 2 ? -offset.y : offset.y};
    if (symmetry & 4)
        offset = (Point){offset.y, offset.x};
    const Point doubled = {doubled_centre.x + offset.x, doubled_centre.y + offset.y};
    *image = (Point){doubled.x / 2, doubled.y / 2};
    return doubled.x % 2 == 0 && doubled.y % 2 == 0;
}

static bool keeps_stones(const Grid *grid, const MoveList *stones, Point centre, int symmetry)
{
    for (const Point *stone = stones->points; stone < stones->points + stones->count; stone++) {
        Point image;
        if (!find_image(centre, symmetry, *stone, &image) || !grid_contains(grid, image) ||
            grid_at(grid, image) != grid_at(grid, *stone))
            return false;
    }
    return true;
}

Twins twins_find(const Grid *grid)
{
    MoveList stones = {0};
    Point least = {grid->width - 1, grid->height - 1}, most = {0, 0};
    for (Point point = {0, 0}; point.y < grid->height; point.y++) {
        for (point.x = 0; point.x < grid->width; point.x++) {
            if (grid_at(grid, point) == STONE_NONE)
                continue;
            moves_add(&stones, point);
            least = (Point){min_int(least.x, point.x), min_int(least.y, point.y)};
            most = (Point){max_int(most.x, point.x), max_int(most.y, point.y)};
        }
    }
    Twins twins = {.doubled_centre = {least.x + most.x, least.y + most.y}};
    const int count = stones.count > 0 ? SYMMETRY_COUNT : grid_symmetry_count(grid);
    for (int symmetry = 0; symmetry < count; symmetry++)
        if (keeps_stones(grid, &stones, twins.doubled_centre, symmetry))
            twins.symmetries.kinds[twins.symmetries.count++] = symmetry;
    return twins;
}

bool twins_match(const Twins *twins, Point a, Point b)
{
    for (int i = 0; i < twins->symmetries.count; i++) {
        Point image;
        if (find_image(twins->doubled_centre, twins->symmetries.kinds[i], a, &image) &&
            point_equals(image, b))
            return true;
    }
    return false;
}

void twins_thin_out(const Twins *twins, MoveList *points)
{
    if (twins->symmetries.count == 1)
        return;
    int kept = 0;
    for (int i = 0; i < points->count; i++) {
        int later = i + 1;
        while (later < points->count &&
               !twins_match(twins, points->points[i], points->points[later]))
            later++;
        if (later == points->count)
            points->points[kept++] = points->points[i];
    }
    points->count = kept;
}
