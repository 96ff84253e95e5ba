#include "tournaments/arena/check/probe.h"

#include "engine/platform/clock.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool probe_end(Probe *probe, CheckResult result, const char *format, ...)
{
    char detail[2 * sizeof probe->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    probe->result = result;
    utf8_copy_line(probe->detail, sizeof probe->detail, detail);
    return false;
}

void probe_say(Probe *probe, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    link_vsay(&probe->link, format, arguments);
    va_end(arguments);
}

/* Sends what is queued, and waits for a line that is no message. */
static LinkStatus listen(Probe *probe, int limit_ms)
{
    const int64_t started_us = clock_now_us();
    if (probe->link.outgoing.length > 0)
        link_flush(&probe->link, probe->patience_ms);
    const int64_t deadline_us = started_us + (int64_t)limit_ms * 1000;
    LinkStatus status;
    do {
        status = link_read(&probe->link, deadline_us, &probe->line);
        probe->reply = reply_parse(status == LINK_LINE ? probe->line : "");
    } while (probe->reply.kind == REPLY_MESSAGE || probe->reply.kind == REPLY_DEBUG);
    probe->waited_ms = (int)((clock_now_us() - started_us) / 1000);
    return status;
}

static bool fail_by_exit(Probe *probe)
{
    char how[64];
    process_end_describe(link_close(&probe->link, 1000), how, sizeof how);
    return probe_end(probe, CHECK_FAILED, "it %s", how);
}

bool probe_expect(Probe *probe, unsigned kinds, const char *wanted, int limit_ms)
{
    const LinkStatus status = listen(probe, limit_ms);
    const ReplyKind kind = probe->reply.kind;
    if (status == LINK_CLOSED)
        return fail_by_exit(probe);
    if (status == LINK_SILENT)
        return probe_end(probe, probe->duty == MAY_IGNORE ? CHECK_SKIPPED : CHECK_FAILED,
                         "no answer in %d ms; expected %s", limit_ms, wanted);
    if (kinds & (1U << kind))
        return true;
    if (probe->duty != REQUIRED && (kind == REPLY_ERROR || kind == REPLY_UNKNOWN))
        return probe_end(probe, CHECK_SKIPPED, "not offered: %s", probe->line);
    return probe_end(probe, CHECK_FAILED, "expected %s, got: %s", wanted, probe->line);
}

bool probe_expect_ok(Probe *probe)
{
    return probe_expect(probe, 1U << REPLY_OK, "OK", probe->patience_ms) &&
           (strcmp(probe->line, "OK") == 0 ||
            probe_end(probe, CHECK_FAILED, "expected just OK, got: %s", probe->line));
}

bool probe_expect_silence(Probe *probe, int ms)
{
    const LinkStatus status = listen(probe, ms);
    if (status == LINK_CLOSED)
        return fail_by_exit(probe);
    return status == LINK_SILENT ||
           probe_end(probe, CHECK_FAILED, "expected nothing, got: %s", probe->line);
}

bool probe_expect_exit(Probe *probe)
{
    const int limit_ms = probe->tolerance_ms;
    LinkStatus status = listen(probe, limit_ms);
    if (probe->reply.kind == REPLY_POINTS) /* The move of a search that was cut short. */
        status = listen(probe, limit_ms);
    if (status == LINK_LINE)
        return probe_end(probe, CHECK_FAILED, "expected it to exit, got: %s", probe->line);
    const ProcessEnd end = link_close(&probe->link, status == LINK_CLOSED ? limit_ms : 0);
    if (end.was_killed)
        return probe_end(probe, probe->duty == MAY_IGNORE ? CHECK_SKIPPED : CHECK_FAILED,
                         "still running after %d ms", limit_ms);
    return end.signal == 0 ||
           probe_end(probe, CHECK_FAILED, "it was ended by signal %d", end.signal);
}

bool probe_start(Probe *probe, Rule rule, int size)
{
    position_start(&probe->position, rule, size, size);
    probe_say(probe, "START %d", size);
    if (!probe_expect_ok(probe))
        return false;
    probe_say(probe, "INFO rule %d\nINFO max_memory %d\nABOUT", rule_number(rule), 70 << 20);
    return probe_expect(probe, 1U << REPLY_ABOUT | 1U << REPLY_UNKNOWN, "the answer to ABOUT",
                        probe->patience_ms);
}

bool probe_start_game(Probe *probe)
{
    if (!probe_start(probe, probe->rule, probe->size))
        return false;
    probe_say(probe, "INFO timeout_turn %d", PROBE_TURN_MS);
    return true;
}

void probe_set_up(Probe *probe, const char *pos)
{
    Position *position = &probe->position;
    position_start(position, position->rule, position->grid.width, position->grid.height);
    for (Point point; cell_scan(&pos, &point);)
        position_play(position, point);
}

void probe_say_board(Probe *probe, const char *heading)
{
    link_say_stones(&probe->link, heading, &probe->position, true);
}

void probe_say_turn(Probe *probe)
{
    Point point = {0, 0};
    while (grid_at(&probe->position.grid, point) != STONE_NONE)
        point = point.x < probe->position.grid.width ? (Point){point.x + 3, point.y}
                                                     : (Point){0, point.y + 3};
    position_play(&probe->position, point);
    probe_say(probe, "TURN %d,%d", point.x, point.y);
}

bool probe_expect_move(Probe *probe, int turn_ms)
{
    if (!probe_expect(probe, 1U << REPLY_POINTS | 1U << REPLY_SUGGEST, "a move",
                      turn_ms + probe->tolerance_ms))
        return false;
    if (probe->reply.kind == REPLY_SUGGEST)
        return probe_end(probe, CHECK_FAILED, "SUGGEST loses under every manager but Piskvork");
    if (probe->reply.count > 1 || probe->reply.has_remainder)
        return probe_end(probe, CHECK_FAILED, "text follows the move: %s", probe->line);
    const Point point = probe->reply.points[0];
    Error error;
    if (!cell_check_empty(&probe->position.grid, point, &error))
        return probe_end(probe, CHECK_FAILED, "it played %s: %s", probe->line, error.message);
    const Verdict verdict = position_judge(&probe->position, point);
    if (verdict_is_foul(verdict))
        return probe_end(probe, CHECK_FAILED, "%s is a forbidden %s", cell_name(point).text,
                         foul_name(verdict));
    position_play(&probe->position, point);
    return true;
}

bool probe_ask(Probe *probe, const char *pos)
{
    probe_set_up(probe, pos);
    probe_say_board(probe, "BOARD");
    return probe_expect_move(probe, PROBE_TURN_MS);
}

/* In this tiling no colour has three in a line. */
void probe_crowd(Probe *probe, int end)
{
    Position *position = &probe->position;
    const int width = position->grid.width, area = width * position->grid.height;
    probe_set_up(probe, "");
    int steps[2] = {0, 0};
    while (position->moves.count < area - 1) {
        const int cell = (end + steps[position->to_move]++) % area;
        if ((cell % width / 2 + cell / width) % 2 == (int)position->to_move)
            position_play(position, (Point){cell % width, cell / width});
    }
}

bool probe_ask_last_cell(Probe *probe, int end)
{
    probe_crowd(probe, end);
    probe_say_board(probe, "BOARD");
    return probe_expect_move(probe, PROBE_TURN_MS);
}

bool probe_play_on(Probe *probe)
{
    probe_say_turn(probe);
    return probe_expect_move(probe, PROBE_TURN_MS);
}

bool probe_expect_empty_board(Probe *probe)
{
    probe->duty = REQUIRED;
    probe_set_up(probe, "");
    probe_say(probe, "BEGIN");
    return probe_expect_move(probe, PROBE_TURN_MS) && probe_play_on(probe) && probe_play_on(probe);
}

bool probe_moved_to(Probe *probe, const char *cells, CheckResult otherwise)
{
    const Point played = probe->reply.points[0];
    Point point;
    for (const char *cursor = cells; cell_scan(&cursor, &point);)
        if (point_equals(point, played))
            return true;
    return probe_end(probe, otherwise, "it played %s, not one of: %s", cell_name(played).text,
                     cells);
}
