/* Counts a search's nodes on all its threads, and tells each when a limit has been reached. */
#ifndef ENGINE_SEARCH_METER_H
#define ENGINE_SEARCH_METER_H

#include "engine/search/allowance.h"

/* What the threads of one search may spend together. */
typedef struct {
    const SearchRequest *request;
    Allowance allowance;
    int64_t started_us;
    _Alignas(64) _Atomic int64_t nodes; /* Lags by a few nodes for each thread. */
    atomic_bool is_over;
} Quota;

/* One thread's share. It starts as zeros, with its quota. */
typedef struct {
    Quota *quota;
    int64_t nodes;
    int64_t nodes_shared;
    int64_t next_poll;
    bool is_stopped;
} Meter;

void quota_start(Quota *quota, const SearchRequest *request, int empty_points);
int64_t quota_elapsed_us(const Quota *quota);

/* Publishes the node count, and sets `is_stopped` if any limit has been reached. */
void meter_poll(Meter *meter);

static inline void meter_count(Meter *meter)
{
    if (++meter->nodes >= meter->next_poll)
        meter_poll(meter);
}

/* Of all threads. */
static inline int64_t meter_total(const Meter *meter)
{
    return atomic_load(&meter->quota->nodes) + meter->nodes - meter->nodes_shared;
}

#endif
