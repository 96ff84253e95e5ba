#include "protocol/level.h"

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

/* Zero is no limit. */
static int64_t tighter(int64_t a, int64_t b)
{
    return a == 0 || (b != 0 && b < a) ? b : a;
}

SearchRequest level_request(int level, const SearchRequest *request)
{
    SearchRequest allowed = *request;
    if (is_limited(level)) {
        allowed.limits.nodes = tighter(request->limits.nodes, LEVEL_LIMITS[level].nodes);
        allowed.limits.depth = (int)tighter(request->limits.depth, LEVEL_LIMITS[level].depth);
    }
    return allowed;
}
