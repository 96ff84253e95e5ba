#include "engine/rules/grid.h"

#include "engine/platform/random.h"

void moves_remove(MoveList *moves, Point point)
{
    int kept = 0;
    for (int i = 0; i < moves->count; i++)
        if (!point_equals(moves->points[i], point))
            moves->points[kept++] = moves->points[i];
    moves->count = kept;
}

int grid_count(const Grid *grid, Stone stone)
{
    int count = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            count += grid->stones[y][x] == stone;
    return count;
}

void grid_list_others(const Grid *grid, const MoveList *points, MoveList *others)
{
    Grid marked = *grid;
    for (int i = 0; i < points->count; i++)
        grid_set(&marked, points->points[i], STONE_DEAD);
    others->count = 0;
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (grid_at(&marked, point) == STONE_NONE)
                moves_add(others, point);
}

int grid_symmetry_count(const Grid *grid)
{
    return grid->width == grid->height ? 8 : 4;
}

Point grid_transform(const Grid *grid, int symmetry, Point point)
{
    if (symmetry & 1)
        point.x = grid->width - 1 - point.x;
    if (symmetry & 2)
        point.y = grid->height - 1 - point.y;
    return symmetry & 4 ? (Point){point.y, point.x} : point;
}

static bool is_symmetric(const Grid *grid, int symmetry)
{
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (grid_at(grid, point) != grid_at(grid, grid_transform(grid, symmetry, point)))
                return false;
    return true;
}

Symmetries grid_symmetries(const Grid *grid)
{
    Symmetries found = {0};
    for (int symmetry = 0; symmetry < grid_symmetry_count(grid); symmetry++)
        if (is_symmetric(grid, symmetry))
            found.kinds[found.count++] = symmetry;
    return found;
}

static void hash_images(const Grid *grid, Point point, int content, uint64_t hashes[8])
{
    for (int symmetry = 0; symmetry < grid_symmetry_count(grid); symmetry++) {
        const Point image = grid_transform(grid, symmetry, point);
        hashes[symmetry] += random_mix((content * MAX_SIDE + image.y) * MAX_SIDE + image.x);
    }
}

SymmetricKey grid_key(const Grid *grid, const MoveList *order)
{
    uint64_t hashes[8] = {0};
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (grid_at(grid, point) != STONE_NONE)
                hash_images(grid, point, grid_at(grid, point), hashes);
    for (int i = 0; order && i < order->count; i++)
        hash_images(grid, order->points[i], STONE_DEAD + 1 + i, hashes);

    SymmetricKey key = {hashes[0], 0};
    for (int symmetry = 1; symmetry < grid_symmetry_count(grid); symmetry++)
        if (hashes[symmetry] < key.hash)
            key = (SymmetricKey){hashes[symmetry], symmetry};
    return key;
}
