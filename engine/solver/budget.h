/* How much a solver may spend, and the purse that it spends from. */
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
} Purse;

/* The slow part of purse_spend. */
__attribute__((cold)) static inline bool purse_check(Purse *purse, int nodes)
{
    enum { NODES_PER_CHECK = 1024 };
    const Budget *const budget = &purse->budget;
    purse->has_run_out = purse->has_run_out ||
                         (budget->nodes && purse->nodes + nodes > budget->nodes) ||
                         (budget->stop && atomic_load(budget->stop)) ||
                         (budget->deadline_us && clock_now_us() >= budget->deadline_us);
    purse->next_check = purse->has_run_out ? 0 : purse->nodes + NODES_PER_CHECK;
    if (budget->nodes && purse->next_check > budget->nodes)
        purse->next_check = budget->nodes;
    return !purse->has_run_out;
}

/* Counts the nodes, unless the budget has run out. */
static inline bool purse_spend(Purse *purse, int nodes)
{
    if (purse->nodes + nodes > purse->next_check && !purse_check(purse, nodes))
        return false;
    purse->nodes += nodes;
    return true;
}

#endif
