/* Dividing limits among searches, and fitting tables and threads into memory. */
#ifndef ENGINE_PLAYER_LIMITS_H
#define ENGINE_PLAYER_LIMITS_H

#include "engine/search/request.h"

#include <stddef.h>

/* The smaller of two limits, where 0 is none. */
static inline int64_t limit_tighter(int64_t a, int64_t b)
{
    return a == 0 || (b != 0 && b < a) ? b : a;
}

/* One of so many parts of the time and the nodes. */
Limits limits_part(Limits limits, int parts);

/* What the user allows, where 0 is no limit. With neither size, a table gets at most 128 MiB. */
typedef struct {
    int64_t process_bytes, table_bytes;
    int64_t threads;
} MemoryBudget;

/* As many of the threads as fit, and at least 1. */
int budget_threads(MemoryBudget budget);

/* The table for a search or a solver under these limits. Touching a page costs time, so it is no
 * larger than they can use, nor smaller than `wanted_bytes` unless the budget demands that. */
size_t budget_table_bytes(MemoryBudget budget, const Limits *limits, size_t wanted_bytes);

#endif
