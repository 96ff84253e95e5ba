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
    position->moves[position->move_count++] = point;
    position->to_move = opponent(position->to_move);
}

void position_undo(Position *position)
{
    const Point point = position->moves[--position->move_count];
    position->to_move = grid_at(&position->grid, point) == STONE_BLACK ? BLACK : WHITE;
    grid_set(&position->grid, point, STONE_NONE);
}
