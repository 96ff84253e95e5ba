#include "tournaments/trainer/balanced_opening.h"

#include "engine/platform/minmax.h"

enum { FIRST_NODES = 60, EARLY_SLACK = 60, NODE_GROWTH = 8, LAST_STONE_TRIES = 6 };

typedef struct {
    Point centre;
    int radius;
} Area;

static int random_coordinate(Random *random, int side, bool is_central)
{
    const int inset = is_central ? side / 3 : 1;
    return inset + random_below(random, side - 2 * inset);
}

static Area random_area(Random *random, const OpeningRecipe *recipe)
{
    const bool is_central = random_below(random, 3) < (recipe->prefers_centre ? 2 : 1);
    const int x = random_coordinate(random, recipe->width, is_central);
    const int y = random_coordinate(random, recipe->height, is_central);
    return (Area){{x, y}, 2 + random_below(random, 3)};
}

/* Now and then a stone goes far off, as it does in tournament openings. */
static void play_random_stone(Random *random, Area area, Position *position)
{
    for (;;) {
        const int radius = random_below(random, 10) == 0 ? 2 * area.radius : area.radius;
        const int x = area.centre.x - radius + random_below(random, 2 * radius + 1);
        const int y = area.centre.y - radius + random_below(random, 2 * radius + 1);
        const Point point = {x, y};
        if (grid_at(&position->grid, point) == STONE_NONE &&
            position_judge(position, point) == VERDICT_CONTINUES) {
            position_play(position, point);
            return;
        }
    }
}

typedef enum { BALANCED, LOPSIDED, OUT_OF_MEMORY } Balance;

/* Ever larger searches, so that most candidates are dropped cheaply. */
static Balance weigh(Player *player, const Position *position, int64_t most_nodes, int margin)
{
    for (int64_t nodes = FIRST_NODES;; nodes *= NODE_GROWTH) {
        const bool is_last = nodes * 2 > most_nodes;
        const SearchRequest request = {.limits.nodes = is_last ? most_nodes : nodes,
                                       .is_analysis = true};
        SearchResult result;
        if (!player_think(player, position, &request, &result))
            return OUT_OF_MEMORY;
        if (abs(result.variations[0].score) > margin + (is_last ? 0 : EARLY_SLACK))
            return LOPSIDED;
        if (is_last)
            return BALANCED;
    }
}

bool balanced_opening(Player *player, Random *random, const OpeningRecipe *recipe,
                      Position *opening)
{
    for (int attempt = 0;; attempt++) {
        const Area area = random_area(random, recipe);
        const int stones = recipe->fewest_stones +
                           random_below(random, recipe->most_stones - recipe->fewest_stones + 1);
        position_start(opening, recipe->rule, recipe->width, recipe->height);
        while (opening->moves.count < stones - 1)
            play_random_stone(random, area, opening);
        for (int i = 0; i < LAST_STONE_TRIES; i++) {
            play_random_stone(random, area, opening);
            const int margin = recipe->margin + max_int(attempt - 50, 0);
            const Balance balance = weigh(player, opening, recipe->nodes, margin);
            if (balance != LOPSIDED)
                return balance == BALANCED;
            position_undo(opening);
        }
    }
}
