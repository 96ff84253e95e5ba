#include "protocol/brain/footprint.h"

#include "engine/platform/minmax.h"

enum {
    MIB = 1 << 20,
    FIXED_BYTES = 32 * MIB, /* Code, weights, pattern tables and queued input. */
    MIN_TABLE_BYTES = MIB,
    DEFAULT_TABLE_BYTES = 128 * MIB,

    /* Room for a few moves' nodes, at about the speed of one core. */
    BYTES_PER_NODE = 64,
    NODES_PER_MS = 2000,
    MOVES_PER_CLOCK = 16
};

/* Large enough never to bind, and small enough to multiply. */
#define AMPLE (INT64_C(1) << 40)

/* A limit of 0 is none. */
static int64_t at_most(int64_t value, int64_t limit)
{
    return limit > 0 && limit < value ? limit : value;
}

static int64_t spare_bytes(const Settings *settings)
{
    return at_most(AMPLE, settings->max_memory) - FIXED_BYTES;
}

/* Threads may take half of the spare memory. */
static int thread_count(const Settings *settings)
{
    const int64_t affordable = spare_bytes(settings) / 2 / PLAYER_BYTES_PER_THREAD;
    if (settings->threads <= 1 || affordable <= 1)
        return 1;
    return (int)at_most(at_most(MAX_SEARCH_THREADS, settings->threads), affordable);
}

static int64_t allowed_table_bytes(const Settings *settings, int threads)
{
    if (settings->max_memory == 0 && settings->hash_kib == 0)
        return DEFAULT_TABLE_BYTES;
    const int64_t spare = spare_bytes(settings) - (int64_t)threads * PLAYER_BYTES_PER_THREAD;
    const int64_t asked = at_most(AMPLE, settings->hash_kib) * 1024;
    return at_most(max_int64(spare, MIN_TABLE_BYTES), asked);
}

/* A power of two, so that small changes in the clock leave it alone. */
static int64_t useful_table_bytes(const Limits *limits, int threads)
{
    int64_t ms = at_most(INT32_MAX, limits->turn_ms);
    if (limits->clock_ms > 0) {
        const int64_t share = 1 + limits->clock_ms / MOVES_PER_CLOCK + limits->increment_ms;
        ms = min_int64(ms, min_int64(share, limits->clock_ms));
    }
    const int64_t nodes = at_most(ms * NODES_PER_MS * threads, limits->nodes);
    int64_t bytes = MIN_TABLE_BYTES;
    while (bytes < nodes * BYTES_PER_NODE)
        bytes *= 2;
    return bytes;
}

PlayerSettings footprint_plan(const Settings *settings, const Limits *limits, size_t table_bytes)
{
    const int threads = thread_count(settings);
    const int64_t useful = useful_table_bytes(limits, threads);
    const int64_t wanted = max_int64(useful, (int64_t)table_bytes);
    const uint64_t bytes = at_most(wanted, allowed_table_bytes(settings, threads));
    return (PlayerSettings){.evaluator = settings->evaluator,
                            .table_bytes = bytes < SIZE_MAX / 2 ? (size_t)bytes : SIZE_MAX / 2,
                            .threads = threads};
}
