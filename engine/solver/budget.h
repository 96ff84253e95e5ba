/* How much a solver may spend, and the meter that holds it to that. */
#ifndef ENGINE_SOLVER_BUDGET_H
#define ENGINE_SOLVER_BUDGET_H

#include "engine/platform/clock.h"

#include <stdatomic.h>
#include <stdbool.h>

/* All zeros is no limit. A node is one stone placed. */
typedef struct {
    int64_t nodes;
    int64_t deadline_us;     /* By clock_now_us. */
    const atomic_bool *stop; /* Another thread sets it to end the search at once. */
} Budget;

/* Starts as a budget and zeros. */
typedef struct {
    Budget budget;
    int64_t nodes, next_check;
    bool has_run_out;
} Meter;

/* The slow part of meter_spend. */
__attribute__((cold)) static inline bool meter_check(Meter *meter, int nodes)
{
    enum { NODES_PER_CHECK = 1024 };
    const Budget *const budget = &meter->budget;
    meter->has_run_out = meter->has_run_out ||
                         (budget->nodes && meter->nodes + nodes > budget->nodes) ||
                         (budget->stop && atomic_load(budget->stop)) ||
                         (budget->deadline_us && clock_now_us() >= budget->deadline_us);
    meter->next_check = meter->has_run_out ? 0 : meter->nodes + NODES_PER_CHECK;
    if (budget->nodes && meter->next_check > budget->nodes)
        meter->next_check = budget->nodes;
    return !meter->has_run_out;
}

/* Counts the nodes, unless the budget has run out. */
static inline bool meter_spend(Meter *meter, int nodes)
{
    if (meter->nodes + nodes > meter->next_check && !meter_check(meter, nodes))
        return false;
    meter->nodes += nodes;
    return true;
}

#endif
