#include "engine/rules/grid.h"

int grid_count(const Grid *grid, Stone stone)
{
    int count = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            count += grid->stones[y][x] == stone;
    return count;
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
