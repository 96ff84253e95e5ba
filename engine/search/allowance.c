#include "engine/search/allowance.h"

#include "engine/platform/minmax.h"

enum {
    MS = 1000,
    MOVES_PLANNED = 18,
    /* Pipes and the scheduler take time that the search cannot see, and some managers allow no
     * overrun at all. So the clock keeps a fixed sum, and a little for each move still possible. */
    CLOCK_RESERVE_US = 80 * MS,
    RESERVE_PER_MOVE_US = 600,
    TURN_RESERVE_US = 3 * MS,
    LARGEST_TURN_RESERVE_US = 150 * MS
};

/* Capped at about 30 years, so that no sum below overflows. */
static int64_t microseconds(int64_t ms)
{
    return min_int64(max_int64(ms, 0), INT64_C(1) << 40) * MS;
}

static int64_t turn_allowance(int64_t turn_us)
{
    const int64_t reserve = min_int64(TURN_RESERVE_US + turn_us / 25, LARGEST_TURN_RESERVE_US);
    return max_int64(turn_us - reserve, turn_us / 2);
}

static Allowance clock_allowance(int64_t clock_us, int64_t increment_us, int empty_points)
{
    const int64_t reserve =
        CLOCK_RESERVE_US + clock_us / 50 + (int64_t)(empty_points / 2) * RESERVE_PER_MOVE_US;
    const int64_t usable = max_int64(clock_us - reserve, clock_us / 40);
    const int64_t planned = usable / MOVES_PLANNED + increment_us * 3 / 4;
    const int64_t hard = min_int64(planned * 3, usable * 3 / 4);
    return (Allowance){min_int64(planned, hard), hard};
}

Allowance allowance_plan(const Limits *limits, int empty_points)
{
    Allowance allowance = {INT64_MAX, INT64_MAX};
    if (limits->clock_ms != 0)
        allowance = clock_allowance(microseconds(limits->clock_ms),
                                    microseconds(limits->increment_ms), empty_points);
    if (limits->turn_ms != 0) {
        const int64_t turn_us = turn_allowance(microseconds(limits->turn_ms));
        /* Unspent turn time is lost, so an ample clock plans for all of it. */
        if (allowance.planned_us >= turn_us)
            allowance.planned_us = INT64_MAX;
        allowance.hard_us = min_int64(allowance.hard_us, turn_us);
    }
    return allowance;
}

bool allowance_fits_iteration(Allowance allowance, int64_t elapsed_us, Trend trend)
{
    if (allowance.planned_us == INT64_MAX)
        return elapsed_us < allowance.hard_us;
    /* The next iteration takes about half as long as all before it, so stop short of the plan. */
    const int percent =
        110 - 10 * min_int(trend.stable_iterations, 6) + clamp_int(trend.score_drop, 0, 120) / 2;
    return elapsed_us < min_int64(allowance.planned_us / 100 * percent, allowance.hard_us);
}
