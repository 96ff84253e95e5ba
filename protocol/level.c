#include "protocol/level.h"

enum { FIRST_NETWORK_LEVEL = 5, LEVEL_TABLE_BYTES = 4 << 20 };

/* Level 1 searches only when it is asked for a score, as in Swap2. */
static const int64_t LEVEL_NODES[MAX_LEVEL] = {
    [1] = 40,   [2] = 40,    [3] = 200,   [4] = 1000, [5] = 2000,
    [6] = 5000, [7] = 12000, [8] = 30000, [9] = 80000};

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
    const int64_t nodes = request->limits.nodes;
    if (is_limited(level) && (nodes == 0 || nodes > LEVEL_NODES[level]))
        allowed.limits.nodes = LEVEL_NODES[level];
    return allowed;
}
