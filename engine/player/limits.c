#include "engine/player/limits.h"

#include "engine/platform/minmax.h"

enum {
    MIB = 1 << 20,
    FIXED_BYTES = 32 * MIB, /* Code, weights, pattern tables and queued input. */
    BYTES_PER_THREAD = 4 * MIB,
    MIN_TABLE_BYTES = MIB,
    DEFAULT_TABLE_BYTES = 128 * MIB,

    /* Room for a few moves' nodes, at about the speed of one core. */
    BYTES_PER_NODE = 64,
    NODES_PER_MS = 2000,
    MOVES_PER_CLOCK = 16
};

/* Large enough never to bind, and small enough to multiply. */
#define AMPLE (INT64_C(1) << 40)

/* Rounds up, since 0 would lift the limit. */
static int64_t part_of(int64_t limit, int parts)
{
    return limit / parts + (limit % parts > 0);
}

Limits limits_part(Limits limits, int parts)
{
    limits.turn_ms = part_of(limits.turn_ms, parts);
    limits.clock_ms = part_of(limits.clock_ms, parts);
    limits.increment_ms = part_of(limits.increment_ms, parts);
    limits.nodes = part_of(limits.nodes, parts);
    return limits;
}

static int64_t spare_bytes(MemoryBudget budget)
{
    return limit_tighter(AMPLE, budget.process_bytes) - FIXED_BYTES;
}

/* Threads may take half of the spare memory. */
int budget_threads(MemoryBudget budget)
{
    const int64_t affordable = spare_bytes(budget) / 2 / BYTES_PER_THREAD;
    if (budget.threads <= 1 || affordable <= 1)
        return 1;
    return (int)limit_tighter(limit_tighter(MAX_SEARCH_THREADS, budget.threads), affordable);
}

static int64_t allowed_table_bytes(MemoryBudget budget, int threads)
{
    if (budget.process_bytes == 0 && budget.table_bytes == 0)
        return DEFAULT_TABLE_BYTES;
    const int64_t spare = spare_bytes(budget) - (int64_t)threads * BYTES_PER_THREAD;
    return limit_tighter(max_int64(spare, MIN_TABLE_BYTES), budget.table_bytes);
}

/* A power of two, so that small changes in the clock leave it alone. */
static int64_t useful_table_bytes(const Limits *limits, int threads)
{
    int64_t ms = limit_tighter(INT32_MAX, limits->turn_ms);
    if (limits->clock_ms > 0) {
        const int64_t share = 1 + limits->clock_ms / MOVES_PER_CLOCK + limits->increment_ms;
        ms = min_int64(ms, min_int64(share, limits->clock_ms));
    }
    const int64_t nodes = limit_tighter(ms * NODES_PER_MS * threads, limits->nodes);
    int64_t bytes = MIN_TABLE_BYTES;
    while (bytes < nodes * BYTES_PER_NODE)
        bytes *= 2;
    return bytes;
}

size_t budget_table_bytes(MemoryBudget budget, const Limits *limits, size_t wanted_bytes)
{
    const int threads = budget_threads(budget);
    const int64_t wanted = max_int64(useful_table_bytes(limits, threads), (int64_t)wanted_bytes);
    const uint64_t bytes = min_int64(wanted, allowed_table_bytes(budget, threads));
    return bytes < SIZE_MAX / 2 ? (size_t)bytes : SIZE_MAX / 2;
}
