/* Odd clocks, stopping a search, and memory. */
#include "tournaments/arena/check/checks.h"

#include <stdio.h>

/* `number` is the time that the INFO lines leave for the move. */
static bool keeps_time(Probe *probe, const Check *check)
{
    if (!probe_start(probe, probe->rule, probe->size))
        return false;
    probe_say(probe, "%s", check->input);
    probe_set_up(probe, QUIET_POSITION);
    probe_say_board(probe, "BOARD");
    if (!probe_expect_move(probe, check->number))
        return false;
    snprintf(probe->detail, sizeof probe->detail, "%d ms", probe->waited_ms);
    return true;
}

static bool interrupt_search(Probe *probe, const char *lines)
{
    if (!probe_start(probe, probe->rule, probe->size))
        return false;
    probe_say(probe, "INFO timeout_match 0\nINFO timeout_turn 30000");
    probe_set_up(probe, QUIET_POSITION);
    probe_say_board(probe, "BOARD");
    if (!probe_expect_silence(probe, 100))
        return probe->reply.kind == REPLY_POINTS &&
               probe_end(probe, CHECK_SKIPPED, "it answered before it could be stopped");
    probe_say(probe, "%s", lines);
    return true;
}

static bool stops(Probe *probe, const Check *check)
{
    if (!interrupt_search(probe, check->input) ||
        !(check->number ? probe_expect_exit(probe) : probe_expect_move(probe, 0)))
        return false;
    snprintf(probe->detail, sizeof probe->detail, "%d ms", probe->waited_ms);
    return true;
}

static bool keeps_memory(Probe *probe, const Check *check)
{
    enum { TURN_MS = 200 };
    if (!probe_start_game(probe))
        return false;
    probe_say(probe, "INFO max_memory %d\nINFO timeout_turn %d", check->number << 20, TURN_MS);
    probe_set_up(probe, QUIET_POSITION);
    probe_say_board(probe, "BOARD");
    if (!probe_expect_move(probe, probe->patience_ms))
        return false;
    const double peak = (double)process_peak_bytes(probe->link.process) / (1 << 20);
    if (peak < 0)
        return probe_end(probe, CHECK_SKIPPED, "this system does not tell");
    snprintf(probe->detail, sizeof probe->detail, "%.1f MB", peak);
    return peak <= check->number || probe_end(probe, CHECK_FAILED, "it used %.1f MB", peak);
}

const Check LIMIT_CHECKS[] = {
    {"clock-move", "timeout_turn 200", keeps_time,
     .input = "INFO timeout_match 0\nINFO timeout_turn 200\nINFO time_left 2147483647",
     .number = 200},
    {"clock-at-once", "timeout_turn 0 means at once", keeps_time,
     .input = "INFO timeout_match 180000\nINFO time_left 180000\nINFO timeout_turn 0"},
    {"clock-one-ms", "timeout_turn 1", keeps_time, .input = "INFO timeout_turn 1", .number = 1},
    {"clock-nearly-out", "time_left is far below timeout_turn", keeps_time,
     .input = "INFO timeout_match 180000\nINFO timeout_turn 30000\nINFO time_left 100",
     .number = 100},
    {"clock-negative", "time_left is negative", keeps_time,
     .input = "INFO timeout_match 180000\nINFO timeout_turn 30000\nINFO time_left -300"},
    {"clock-game-only", "no timeout_turn is sent", keeps_time,
     .input = "INFO timeout_match 500\nINFO time_left 500", .number = 500},
    {"stop-now", "timeout_turn 0 during a search, Piskvork's \"move now\"", stops, MAY_IGNORE,
     .input = "INFO timeout_turn 0"},
    {"stop-yxstop", "YXSTOP during a search", stops, MAY_IGNORE, .input = "YXSTOP"},
    {"stop-end", "END during a search", stops, MAY_IGNORE, .input = "END", .number = 1},
    {"memory-70", "the peak stays within max_memory of 70 MB", keeps_memory, .number = 70},
    {"memory-350", "and of 350 MB", keeps_memory, .number = 350},
    {0}};
