#include "tests/unit/support/random_game.h"

static Point any_point(Random *random, const Grid *grid)
{
    const int x = random_below(random, grid->width);
    return (Point){x, random_below(random, grid->height)};
}

void random_game_start(Random *random, Rule rule, int least, int most, Position *position)
{
    const int width = least + random_below(random, most - least + 1);
    const int height =
        random_below(random, 2) ? width : least + random_below(random, most - least + 1);
    position_start(position, rule, width, height);
    if (random_below(random, 4) == 0)
        for (int dead = random_below(random, width); dead >= 0; dead--)
            grid_set(&position->grid, any_point(random, &position->grid), STONE_DEAD);
}

static Point propose(Random *random, const Position *position)
{
    if (position->moves.count < 2 || random_below(random, 40) == 0)
        return any_point(random, &position->grid);
    const int pairs = position->moves.count / 2;
    const int age = 2 * random_below(random, pairs < 6 ? pairs : 6);
    const bool follows_own = random_below(random, 4) != 0;
    const Point anchor = position->moves.points[position->moves.count - 1 - age - follows_own];
    const int distance = 1 + random_below(random, 1 + random_below(random, 4));
    const int across = random_below(random, 3) - 1, down = random_below(random, 3) - 1;
    return (Point){anchor.x + across * distance, anchor.y + down * distance};
}

bool random_game_move(Random *random, const Position *position, Point *move)
{
    for (int attempt = 0; attempt < 200; attempt++) {
        *move = attempt < 50 ? propose(random, position) : any_point(random, &position->grid);
        if (grid_at(&position->grid, *move) == STONE_NONE &&
            position_judge(position, *move) == VERDICT_CONTINUES)
            return true;
    }
    return false;
}
