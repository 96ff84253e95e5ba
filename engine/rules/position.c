#include "engine/rules/position.h"

void position_start(Position *position, Rule rule, int width, int height)
{
    *position = (Position){.rule = rule, .grid = {.width = width, .height = height}};
}

Verdict position_judge(const Position *position, Point point)
{
    return rules_judge(&position->grid, position->rule, position->to_move, point);
}

void position_play(Position *position, Point point)
{
    grid_set(&position->grid, point, stone_of(position->to_move));
    moves_add(&position->moves, point);
    position->to_move = opponent(position->to_move);
}

void position_undo(Position *position)
{
    const Point point = position->moves.points[--position->moves.count];
    position->to_move = colour_of(grid_at(&position->grid, point));
    grid_set(&position->grid, point, STONE_NONE);
}
