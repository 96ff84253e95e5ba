#include "engine/rules/rules.h"

enum { FIVE = 5, DIRECTION_COUNT = 4 };

static const Point DIRECTIONS[DIRECTION_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

/* An unbroken line of one colour, and the point just beyond each end. */
typedef struct {
    int length;
    Point ends[2];
} Run;

/* The run that a stone on `point` is, or would be, part of. */
static Run run_through(const Grid *grid, Colour colour, Point point, Point direction)
{
    Run run = {.length = 1};
    for (int side = 0; side < 2; side++) {
        const Point step = side ? direction : (Point){-direction.x, -direction.y};
        Point end = {point.x + step.x, point.y + step.y};
        for (; grid_at(grid, end) == stone_of(colour); run.length++)
            end = (Point){end.x + step.x, end.y + step.y};
        run.ends[side] = end;
    }
    return run;
}

bool rules_run_wins(Rule rule, Colour colour, int length, bool is_enclosed)
{
    switch (rule) {
    case RULE_FREESTYLE:
        return length >= FIVE;
    case RULE_STANDARD:
        return length == FIVE;
    case RULE_RENJU:
        return colour == BLACK ? length == FIVE : length >= FIVE;
    case RULE_CARO:
        return length == FIVE && !is_enclosed;
    case RULE_CARO6:
        return length > FIVE || (length == FIVE && !is_enclosed);
    }
    return false;
}

static bool wins(const Grid *grid, Rule rule, Colour colour, Point point)
{
    const Stone enemy = stone_of(opponent(colour));
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const Run run = run_through(grid, colour, point, DIRECTIONS[i]);
        const bool is_enclosed =
            grid_at(grid, run.ends[0]) == enemy && grid_at(grid, run.ends[1]) == enemy;
        if (rules_run_wins(rule, colour, run.length, is_enclosed))
            return true;
    }
    return false;
}

/* A five that holds the run can only be completed on one of the run's two ends. */
static int count_five_points(const Grid *grid, Run run, Point direction)
{
    int count = 0;
    for (int side = 0; side < 2; side++)
        count += grid_at(grid, run.ends[side]) == STONE_NONE &&
                 run_through(grid, BLACK, run.ends[side], direction).length == FIVE;
    return count;
}

static bool is_straight_four(const Grid *grid, Point stone, Point direction)
{
    const Run run = run_through(grid, BLACK, stone, direction);
    return run.length == FIVE - 1 && count_five_points(grid, run, direction) == 2;
}

static int count_fours(const Grid *grid, Point stone, Point direction)
{
    if (is_straight_four(grid, stone, direction))
        return 1;
    return count_five_points(grid, run_through(grid, BLACK, stone, direction), direction);
}

static bool extends_to_straight_four(Grid *grid, Point point, Point direction)
{
    if (grid_at(grid, point) != STONE_NONE)
        return false;
    grid_set(grid, point, STONE_BLACK);
    const bool extends = is_straight_four(grid, point, direction);
    grid_set(grid, point, STONE_NONE);
    return extends;
}

/* A three is real when the stone that makes it a straight four is neither a foul nor a five. */
static bool has_three(Grid *grid, Point stone, Point direction, bool must_be_real)
{
    const Run run = run_through(grid, BLACK, stone, direction);
    for (int side = 0; side < 2; side++) {
        const Point end = run.ends[side];
        if (extends_to_straight_four(grid, end, direction) &&
            (!must_be_real || rules_judge(grid, RULE_RENJU, BLACK, end) == VERDICT_CONTINUES))
            return true;
    }
    return false;
}

static int count_threes(Grid *grid, Point stone, bool must_be_real)
{
    int count = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        count += has_three(grid, stone, DIRECTIONS[i], must_be_real);
    return count;
}

static Verdict find_foul(const Grid *before, Point point)
{
    Grid grid = *before;
    grid_set(&grid, point, STONE_BLACK);

    int fours = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        if (run_through(&grid, BLACK, point, DIRECTIONS[i]).length > FIVE)
            return VERDICT_OVERLINE;
        fours += count_fours(&grid, point, DIRECTIONS[i]);
    }
    if (fours >= 2)
        return VERDICT_DOUBLE_FOUR;
    /* The first count spares the recursion where it cannot matter. */
    if (count_threes(&grid, point, false) >= 2 && count_threes(&grid, point, true) >= 2)
        return VERDICT_DOUBLE_THREE;
    return VERDICT_CONTINUES;
}

Verdict rules_judge(const Grid *grid, Rule rule, Colour colour, Point point)
{
    if (wins(grid, rule, colour, point))
        return VERDICT_WINS;
    return rules_restrict(rule, colour) ? find_foul(grid, point) : VERDICT_CONTINUES;
}

static void list_verdicts(const Grid *grid, Rule rule, Colour colour, Verdict first, Verdict last,
                          MoveList *found)
{
    found->count = 0;
    for (Point point = {0, 0}; point.y < grid->height; point.y++) {
        for (point.x = 0; point.x < grid->width; point.x++) {
            if (grid_at(grid, point) != STONE_NONE)
                continue;
            const Verdict verdict = rules_judge(grid, rule, colour, point);
            if (verdict >= first && verdict <= last)
                moves_add(found, point);
        }
    }
}

void rules_list_fouls(const Grid *grid, Rule rule, Colour colour, MoveList *found)
{
    list_verdicts(grid, rule, colour, VERDICT_OVERLINE, VERDICT_DOUBLE_THREE, found);
}

void rules_list_wins(const Grid *grid, Rule rule, Colour colour, MoveList *found)
{
    list_verdicts(grid, rule, colour, VERDICT_WINS, VERDICT_WINS, found);
}
