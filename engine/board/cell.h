/* A point as an index into a 32x32 array, padded so that a line can be walked five steps past
 * any edge. */
#ifndef ENGINE_BOARD_CELL_H
#define ENGINE_BOARD_CELL_H

#include "engine/rules/grid.h"

enum { PADDING = 5, STRIDE = 32, CELL_COUNT = STRIDE * STRIDE, NO_CELL = 0 };

typedef int Cell;

typedef enum { ACROSS, DOWN, DIAGONAL, ANTIDIAGONAL, DIRECTION_COUNT } Direction;

static inline int direction_step(Direction direction)
{
    static const int STEPS[DIRECTION_COUNT] = {1, STRIDE, STRIDE + 1, STRIDE - 1};
    return STEPS[direction];
}

static inline int cell_row(Cell cell)
{
    return (int)((unsigned)cell / STRIDE);
}

static inline int cell_column(Cell cell)
{
    return (int)((unsigned)cell % STRIDE);
}

static inline Cell cell_of(Point point)
{
    return (point.y + PADDING) * STRIDE + point.x + PADDING;
}

static inline Point cell_point(Cell cell)
{
    return (Point){cell_column(cell) - PADDING, cell_row(cell) - PADDING};
}

/* In king's moves. */
static inline int cell_distance(Cell a, Cell b)
{
    const int across = __builtin_abs(cell_column(a) - cell_column(b));
    const int down = __builtin_abs(cell_row(a) - cell_row(b));
    return across > down ? across : down;
}

/* True when the cells could lie in one five. */
static inline bool cells_are_aligned(Cell a, Cell b)
{
    const int across = __builtin_abs(cell_column(a) - cell_column(b));
    const int down = __builtin_abs(cell_row(a) - cell_row(b));
    return (across <= 4) & (down <= 4) & ((across == 0) | (down == 0) | (across == down));
}

#endif
