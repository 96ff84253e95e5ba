#include "engine/player/level.h"

#include "engine/platform/minmax.h"
#include "engine/platform/random.h"
#include "engine/player/limits.h"
#include "engine/player/variety.h"
#include "engine/search/candidates.h"

enum { FIRST_NETWORK_LEVEL = 7, LEVEL_TABLE_BYTES = 4 << 20 };

/* A weak player plays some moves at a glance, as level 1 plays all, and follows only a few fours
 * ahead. The low levels do without the network, so that a new one leaves their steps as they are.
 * Levels 2 and 3 are set by depth, since so few nodes would not reach every move. */
static const struct {
    Limits limits;
    int glance_percent, fours;
} LEVELS[MAX_LEVEL] = {
    [1] = {{.depth = 1}, 100, 2},  [2] = {{.depth = 1}, 18, 3},   [3] = {{.depth = 1}, 0, 8},
    [4] = {{.nodes = 300}, 11, 8}, [5] = {{.nodes = 450}, 3, 10}, [6] = {{.nodes = 700}, 0, 12},
    [7] = {{.nodes = 150}, 0, 0},  [8] = {{.nodes = 1200}, 0, 0}, [9] = {{.nodes = 12000}, 0, 0},
};

static bool is_limited(int level)
{
    return level > 0 && level < MAX_LEVEL;
}

PlayerSettings level_settings(const PlayerSettings *settings)
{
    PlayerSettings allowed = *settings;
    if (!is_limited(settings->level))
        return allowed;
    allowed.threads = 1;
    if (settings->table_bytes > LEVEL_TABLE_BYTES)
        allowed.table_bytes = LEVEL_TABLE_BYTES;
    if (settings->level < FIRST_NETWORK_LEVEL)
        allowed.evaluator = EVALUATOR_SHAPES;
    return allowed;
}

SearchRequest level_request(int level, const SearchRequest *request)
{
    SearchRequest allowed = *request;
    if (is_limited(level)) {
        allowed.limits.nodes = limit_tighter(request->limits.nodes, LEVELS[level].limits.nodes);
        allowed.limits.depth =
            (int)limit_tighter(request->limits.depth, LEVELS[level].limits.depth);
    }
    return allowed;
}

Params level_params(const PlayerSettings *settings, Rule rule)
{
    Params params = settings->params ? *settings->params : params_for(rule);
    if (is_limited(settings->level) && LEVELS[settings->level].fours)
        params.horizon_fours = LEVELS[settings->level].fours;
    return params;
}

bool level_only_glances(const PlayerSettings *settings, const Position *position)
{
    const uint64_t seed = settings->variety == VARIETY_FIXED ? 0 : settings->seed;
    return is_limited(settings->level) && variety_draw(random_mix(seed + 1), position, 100) <
                                              LEVELS[settings->level].glance_percent;
}

static bool is_stone(Stone stone)
{
    return stone == STONE_BLACK || stone == STONE_WHITE;
}

/* Beside a stone, or in line with a pair across one gap. */
static bool is_near_the_action(const Grid *grid, Point point)
{
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const Stone second = grid_at(grid, (Point){point.x + 2 * dx, point.y + 2 * dy});
            if (is_stone(grid_at(grid, (Point){point.x + dx, point.y + dy})) ||
                (is_stone(second) &&
                 second == grid_at(grid, (Point){point.x + 3 * dx, point.y + 3 * dy})))
                return true;
        }
    }
    return false;
}

bool level_list_overlooked(int level, const Position *position, MoveList *overlooked)
{
    const Grid *const grid = &position->grid;
    if (level <= 1 || level >= FIRST_NETWORK_LEVEL)
        return false;
    overlooked->count = 0;
    for (Point point = {0, 0}; point.y < grid->height; point.y++)
        for (point.x = 0; point.x < grid->width; point.x++)
            if (grid_at(grid, point) == STONE_NONE && !is_near_the_action(grid, point))
                moves_add(overlooked, point);
    return true;
}

static bool keep_threats(const Board *board, Threats threats, CellSet *moves)
{
    CellSet found;
    board_find(board, board->to_move, threats, &found);
    return candidates_narrow(moves, found);
}

static void list_moves(Board *board, const SearchRequest *request, CellList *list)
{
    CellSet moves = candidates_allowed(board, request);
    if (!keep_threats(board, THREAT_FIVE, &moves) && !candidates_narrow_to_blocks(board, &moves) &&
        !keep_threats(board, THREAT_OPEN_FOUR, &moves))
        candidates_narrow(&moves, board_frame(board)->near);
    cellset_list(&moves, list);
}

/* Among equal shapes, the point nearer to the last move or the centre looks more natural. */
static int distance_from_play(const Position *position, Point point)
{
    const Point middle = {position->grid.width / 2, position->grid.height / 2};
    const Point last =
        position->moves.count ? position->moves.points[position->moves.count - 1] : middle;
    return abs(point.x - middle.x) + abs(point.y - middle.y) +
           2 * max_int(abs(point.x - last.x), abs(point.y - last.y));
}

bool level_choose_greedily(Board *board, Evaluator *evaluator, const PlayerSettings *settings,
                           const Position *position, const SearchRequest *request,
                           Variation *chosen)
{
    board_load(board, position);
    evaluator->reset(evaluator, board);
    CellList moves;
    list_moves(board, request, &moves);
    if (moves.count == 0)
        return false;

    int16_t priors[PRIORS_WITH_ROOM];
    int worths[MAX_POINTS];
    int best = INT16_MIN;
    evaluator->priors(evaluator, board, &moves, priors);
    for (int i = 0; i < moves.count; i++) {
        worths[i] = priors[i] - distance_from_play(position, cell_point(moves.cells[i]));
        best = max_int(best, worths[i]);
    }
    const int margin = variety_margin(settings->variety) * PRIOR_PER_LOGIT / SCORE_PER_LOGIT;
    int count = 0;
    for (int i = 0; i < moves.count; i++)
        if (worths[i] >= best - margin)
            moves.cells[count++] = moves.cells[i];
    const bool varies = settings->variety != VARIETY_FIXED;
    const Cell move = moves.cells[varies ? variety_draw(settings->seed, position, count) : 0];

    const bool wins = board_threats(board, board->to_move, move) & THREAT_FIVE;
    *chosen = (Variation){.score = wins ? score_win_in(1) : evaluator->value(evaluator, board),
                          .line = {1, {cell_point(move)}}};
    return true;
}
