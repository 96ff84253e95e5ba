#include "engine/player/level.h"

#include "engine/platform/minmax.h"
#include "engine/player/limits.h"
#include "engine/player/variety.h"
#include "engine/search/candidates.h"

enum { FIRST_NETWORK_LEVEL = 5, LEVEL_TABLE_BYTES = 4 << 20 };

/* Level 1 searches only when it is asked for a score, as in Swap2. Level 2 is set by depth, since
 * so few nodes would not reach every move, and would leave variety nothing to choose from. */
static const Limits LEVEL_LIMITS[MAX_LEVEL] = {
    [1] = {.depth = 1},    [2] = {.depth = 1},     [3] = {.nodes = 300},
    [4] = {.nodes = 1000}, [5] = {.nodes = 150},   [6] = {.nodes = 600},
    [7] = {.nodes = 2500}, [8] = {.nodes = 10000}, [9] = {.nodes = 40000},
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
        allowed.limits.nodes = limit_tighter(request->limits.nodes, LEVEL_LIMITS[level].nodes);
        allowed.limits.depth = (int)limit_tighter(request->limits.depth, LEVEL_LIMITS[level].depth);
    }
    return allowed;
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

    int16_t priors[MAX_POINTS];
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
