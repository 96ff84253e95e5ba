#include "protocol/brain/timekeeper.h"

#include "engine/platform/minmax.h"

enum {
    UNLIMITED_MS = INT32_MAX,
    /* Gomocup's judge charges the launch to the first move, and we cannot see how long it took. */
    LAUNCH_ALLOWANCE_MS = 50,
    LAUNCH_SHARE_OF_TURN = 10
};

static int64_t clamp_ms(int64_t ms, int64_t least)
{
    return min_int64(max_int64(ms, least), UNLIMITED_MS);
}

static bool has_game_clock(const Timekeeper *keeper)
{
    return keeper->has_report ? keeper->reported_ms < UNLIMITED_MS : keeper->match_ms > 0;
}

static int64_t reckoned_ms(const Timekeeper *keeper)
{
    return (keeper->has_report ? keeper->reported_ms : keeper->match_ms) - keeper->spent_us / 1000;
}

static void take_report(Timekeeper *keeper, int64_t left_ms, int64_t read_us)
{
    /* A manager may count down from the 0 that means no limit. */
    left_ms = keeper->is_called_unlimited && left_ms <= 0 ? UNLIMITED_MS : clamp_ms(left_ms, 0);
    /* Yixin-Board repeats a report after its request. One that came before the answer does not
     * include the search, whose time would look like an increment. */
    const int64_t overlap_us =
        max_int64(keeper->answered_us - max_int64(read_us, keeper->started_us), 0);
    if (!keeper->has_gain && overlap_us == 0) {
        keeper->has_gain = true;
        keeper->gains_ms[1] = keeper->gains_ms[0];
        keeper->gains_ms[0] = has_game_clock(keeper) ? left_ms - reckoned_ms(keeper) : 0;
    }
    keeper->has_report = true;
    keeper->is_report_fresh = true;
    keeper->reported_ms = left_ms;
    keeper->spent_us = keeper->overlap_us = overlap_us;
}

void timekeeper_set(Timekeeper *keeper, TimeKey key, int64_t ms, int64_t read_us)
{
    if (key == TIME_TURN) {
        keeper->turn_ms = clamp_ms(ms, 1);
    } else if (key == TIME_MATCH) {
        keeper->match_ms = clamp_ms(ms, 0);
        keeper->is_called_unlimited = ms <= 0;
        keeper->has_report = keeper->has_report && keeper->is_report_fresh;
    } else if (key == TIME_INCREMENT) {
        keeper->increment_ms = clamp_ms(ms, 0);
    } else {
        take_report(keeper, ms, read_us);
    }
}

void timekeeper_start_game(Timekeeper *keeper)
{
    /* Yixin-Board sends time_left just before the START that precedes each position. */
    if (keeper->is_report_fresh)
        return;
    keeper->has_report = false;
    keeper->spent_us = 0;
    keeper->gains_ms[0] = keeper->gains_ms[1] = 0;
}

/* c-gomoku-cli adds an increment without announcing it. One gain could be a move taken back, so
 * it takes two in a row. */
static int64_t increment_ms(const Timekeeper *keeper)
{
    if (keeper->increment_ms > 0)
        return keeper->increment_ms;
    return clamp_ms(min_int64(keeper->gains_ms[0], keeper->gains_ms[1]), 0);
}

Limits timekeeper_limits(const Timekeeper *keeper, int64_t read_us)
{
    Limits limits = {.turn_ms = keeper->turn_ms, .started_us = read_us};
    /* In a piped script, a request waits its turn before its time begins, and so does its report.
     */
    const bool has_waited = keeper->answered_us > read_us;
    if (has_waited)
        limits.started_us = keeper->answered_us;
    if (has_game_clock(keeper)) {
        const int64_t refund_ms = has_waited ? keeper->overlap_us / 1000 : 0;
        limits.clock_ms = clamp_ms(reckoned_ms(keeper) + refund_ms, 1);
        limits.increment_ms = increment_ms(keeper);
    }
    if (keeper->answered_us == 0)
        limits.turn_ms -= min_int64(LAUNCH_ALLOWANCE_MS, keeper->turn_ms / LAUNCH_SHARE_OF_TURN);
    return limits;
}

void timekeeper_charge(Timekeeper *keeper, const Limits *limits, int64_t now_us)
{
    keeper->spent_us += now_us - limits->started_us - keeper->increment_ms * 1000;
    keeper->is_report_fresh = keeper->has_gain = false;
    keeper->overlap_us = 0;
    keeper->started_us = limits->started_us;
    keeper->answered_us = now_us;
}
