/* How much of the clock one move may take. */
#ifndef ENGINE_SEARCH_ALLOWANCE_H
#define ENGINE_SEARCH_ALLOWANCE_H

#include "engine/search/request.h"

/* Microseconds since the search's start; INT64_MAX for no limit. */
typedef struct {
    int64_t planned_us; /* What an ordinary move deserves. */
    int64_t hard_us;    /* The search breaks off here. */
} Allowance;

/* What the iterations so far say about the position. */
typedef struct {
    int stable_iterations; /* Since the best move last changed. */
    int score_drop;
} Trend;

Allowance allowance_plan(const Limits *limits, int empty_points);

bool allowance_fits_iteration(Allowance allowance, int64_t elapsed_us, Trend trend);

#endif
