#include "engine/solver/budget.h"

enum { NODES_PER_CHECK = 1024 };

bool meter_check(Meter *meter, int nodes)
{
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
