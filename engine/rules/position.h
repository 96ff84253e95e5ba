/* What is needed to choose a move. The stones need not be reachable by alternate play. */
#ifndef ENGINE_RULES_POSITION_H
#define ENGINE_RULES_POSITION_H

#include "engine/rules/rules.h"

/* The edge of the picture at which row 1, our y = 0, lies. It changes nothing in play, nor any
 * cell's name. It travels with a position so that whatever draws or saves one shows it alike. */
typedef enum { ROWS_FROM_TOP, ROWS_FROM_BOTTOM } Rows;

typedef struct {
    Rule rule;
    Rows rows;
    Grid grid;
    Colour to_move;
    MoveList moves; /* Stones whose order is known; set-up stones are only in the grid. */
} Position;

/* An empty board with Black to move. The sides must be from MIN_SIDE to MAX_SIDE. */
static inline void position_start(Position *position, Rule rule, int width, int height)
{
    *position = (Position){.rule = rule, .grid = {.width = width, .height = height}};
}

/* From a point to its place in the picture, counted from the top left, and back. */
static inline Point position_pictured(const Position *position, Point point)
{
    return (Point){point.x,
                   position->rows == ROWS_FROM_TOP ? point.y : position->grid.height - 1 - point.y};
}

/* The colour that played the move with this index. */
static inline Colour position_mover(const Position *position, int index)
{
    return colour_of(grid_at(&position->grid, position->moves.points[index]));
}

/* What the mover's stone on this empty point would do. */
static inline Verdict position_judge(const Position *position, Point point)
{
    return rules_judge(&position->grid, position->rule, position->to_move, point);
}

/* Puts the mover's stone on an empty point and passes the turn, whatever the verdict. */
static inline void position_play(Position *position, Point point)
{
    grid_set(&position->grid, point, stone_of(position->to_move));
    moves_add(&position->moves, point);
    position->to_move = opponent(position->to_move);
}

/* Takes back the last of `moves`; its owner is then to move. */
static inline void position_undo(Position *position)
{
    const Point point = position->moves.points[--position->moves.count];
    position->to_move = colour_of(grid_at(&position->grid, point));
    grid_set(&position->grid, point, STONE_NONE);
}

#endif
