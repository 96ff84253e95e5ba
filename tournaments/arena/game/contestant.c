#include "tournaments/arena/game/contestant.h"

#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "engine/platform/minmax.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/names.h"
#include "protocol/formats/opening_requests.h"
#include "tournaments/arena/game/checksum.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    WATCH_PERIOD_US = 50000, /* How often a thinking engine is looked at. */
    EXIT_GRACE_MS = 1000,
    MAX_MESSAGE_BYTES = 1 << 22
};

/* One request, from its sending to its answer. */
typedef struct {
    const char *command;
    unsigned answers; /* A bit for each ReplyKind that ends the wait. */
    int64_t limit_us; /* With the tolerance; 0 for none. */
    bool is_on_clock, is_start;
    int64_t started_us, first_byte;
    int64_t watched_us, active_us, activity;
    char stray_line[160]; /* The last that was neither an answer nor a message. */
    const char *line;
    Reply reply;
} Exchange;

bool contestant_forfeit(Contestant *contestant, Forfeit forfeit, const char *format, ...)
{
    char reason[2 * sizeof contestant->reason];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    contestant->forfeit = forfeit;
    utf8_copy_line(contestant->reason, sizeof contestant->reason, reason);
    link_note(&contestant->link, contestant->reason);
    link_close(&contestant->link, 0);
    return false;
}

static bool forfeit_by_crash(Contestant *contestant, const Exchange *exchange)
{
    char how[64];
    process_end_describe(link_close(&contestant->link, EXIT_GRACE_MS), how, sizeof how);
    const char *complaint = contestant->link.last_complaint;
    return contestant_forfeit(contestant, FORFEIT_CRASH, "crash: %s after %s%s%s", how,
                              exchange->command, *complaint ? ": " : "", complaint);
}

static bool forfeit_by_silence(Contestant *contestant, const Exchange *exchange, bool is_idle)
{
    const bool is_late = exchange->is_on_clock;
    const int64_t waited_us = is_idle ? clock_now_us() - exchange->started_us : exchange->limit_us;
    const char *stray = exchange->stray_line;
    return contestant_forfeit(contestant, is_late ? FORFEIT_TIME : FORFEIT_HANG,
                              "%s: no answer to %s in %" PRId64 " ms%s%s",
                              is_late ? "time out" : "hang", exchange->command, waited_us / 1000,
                              *stray ? "; it said: " : "", stray);
}

bool contestant_check_memory(Contestant *contestant)
{
    const int64_t limit = contestant->engine->memory_bytes;
    if (limit == 0 || !contestant->link.process)
        return true;
    const int64_t peak = process_peak_bytes(contestant->link.process);
    contestant->weighed_us = clock_now_us();
    contestant->peak_bytes = max_int64(contestant->peak_bytes, peak);
    const double allowed = (double)limit * (1 + (double)contestant->engine->memory_tolerance / 100);
    return (double)peak <= allowed ||
           contestant_forfeit(contestant, FORFEIT_MEMORY, "memory: %.1f MB used, %.1f MB allowed",
                              (double)peak / (1 << 20), (double)limit / (1 << 20));
}

/* An engine that neither computes nor writes for long is not going to answer. On a clock it may
 * spend its time as it likes. */
static bool is_idle(const Contestant *contestant, Exchange *exchange, int64_t now_us)
{
    if (exchange->is_on_clock || exchange->is_start)
        return false;
    const int64_t cpu_ms = process_cpu_ms(contestant->link.process);
    const int64_t activity = cpu_ms + contestant->link.received_bytes;
    if (cpu_ms < 0 || activity != exchange->activity) {
        exchange->activity = activity;
        exchange->active_us = now_us;
    }
    return now_us - exchange->active_us > engine_patience_ms(contestant->engine) * 1000;
}

static bool watch(Contestant *contestant, Exchange *exchange)
{
    if (contestant->link.received_bytes - exchange->first_byte > FLOOD_BYTES)
        return contestant_forfeit(contestant, FORFEIT_FLOOD,
                                  "flood: over %d MB of output and no answer to %s",
                                  FLOOD_BYTES >> 20, exchange->command);
    const int64_t now_us = clock_now_us();
    if (now_us - exchange->watched_us < WATCH_PERIOD_US)
        return true;
    exchange->watched_us = now_us;
    if ((contestant->stop && *contestant->stop) || interrupt_is_pending()) {
        link_close(&contestant->link, 0);
        return false;
    }
    if (is_idle(contestant, exchange, now_us))
        return forfeit_by_silence(contestant, exchange, true);
    return contestant_check_memory(contestant);
}

static void overhear(Contestant *contestant, Exchange *exchange)
{
    const Reply *reply = &exchange->reply;
    Buffer *messages = contestant->messages;
    if (reply->kind == REPLY_MESSAGE)
        thought_read(&contestant->thought, exchange->line);
    if (reply->kind == REPLY_ERROR) {
        contestant->error_count++;
        if (contestant->on_error)
            contestant->on_error(contestant->context, contestant, exchange->line);
    }
    if (reply->kind == REPLY_SUGGEST && reply->count > 0) {
        link_say(&contestant->link, "PLAY %d,%d", reply->points[0].x, reply->points[0].y);
        link_flush(&contestant->link, 0);
    } else if (reply->kind != REPLY_MESSAGE && reply->kind != REPLY_DEBUG) {
        utf8_copy_line(exchange->stray_line, sizeof exchange->stray_line, exchange->line);
    } else if (reply->kind == REPLY_MESSAGE && messages && messages->length < MAX_MESSAGE_BYTES) {
        char text[LINK_LINE_BYTES];
        utf8_copy_line(text, sizeof text, exchange->line + strlen("MESSAGE"));
        buffer_printf(messages, "%s:%s\n", contestant->engine->name, text);
    }
}

/* Sends what has been queued, and waits for an answer. */
static bool converse(Contestant *contestant, Exchange *exchange)
{
    Link *link = &contestant->link;
    exchange->started_us = exchange->watched_us = exchange->active_us = clock_now_us();
    exchange->first_byte = link->received_bytes;
    /* A closed pipe shows below, after the engine's last words. */
    if (link_flush(link, (int)engine_patience_ms(contestant->engine)) == WRITE_STUCK)
        return contestant_forfeit(contestant, FORFEIT_HANG, "hang: it does not read its input");

    /* Counted from here, so that a delay of ours before the write cannot cost the game. */
    const int64_t deadline_us =
        exchange->limit_us > 0 ? clock_now_us() + exchange->limit_us : INT64_MAX;
    for (;;) {
        const int64_t look_us = exchange->watched_us + WATCH_PERIOD_US;
        const LinkStatus status =
            link_read(link, look_us < deadline_us ? look_us : deadline_us, &exchange->line);
        if (status == LINK_CLOSED)
            return forfeit_by_crash(contestant, exchange);
        if (status == LINK_LINE) {
            exchange->reply = reply_parse(exchange->line);
            if (exchange->answers & (1U << exchange->reply.kind))
                return true;
            overhear(contestant, exchange);
        } else if (link->looked_us > deadline_us) {
            return forfeit_by_silence(contestant, exchange, false);
        }
        if (!watch(contestant, exchange))
            return false;
    }
}

static bool forfeit_by_refusal(Contestant *contestant, const Exchange *exchange)
{
    return contestant_forfeit(contestant, FORFEIT_REFUSAL, "refusal: it answered %s with: %s",
                              exchange->command, exchange->line);
}

bool contestant_introduce(EngineSpec *engine, Error *error)
{
    Contestant contestant = {.engine = engine};
    if (!link_open(&contestant.link, engine->command, error))
        return false;
    engine->checksum = engine_checksum(engine);
    link_say(&contestant.link, "ABOUT");
    Exchange about = {.command = "ABOUT",
                      .answers = 1U << REPLY_ABOUT | 1U << REPLY_UNKNOWN | 1U << REPLY_ERROR,
                      .limit_us = engine_patience_ms(engine) * 1000};
    engine->answers_about = converse(&contestant, &about) && about.reply.kind == REPLY_ABOUT;
    CommandLine words;
    if (!engine->name[0] &&
        !(engine->answers_about &&
          reply_about_name(about.line, engine->name, sizeof engine->name)) &&
        command_line_parse(engine->command, &words, error))
        utf8_copy_line(engine->name, sizeof engine->name, words.file_name);
    contestant_dismiss(&contestant);
    link_free(&contestant.link);
    return contestant.forfeit != FORFEIT_CRASH ||
           error_set(error, "cannot start '%s': %s", engine->command,
                     contestant.reason + strlen("crash: "));
}

/* The same lines as c-gomoku-cli's, in its order, so that engines behave the same under both. */
static void say_settings(Link *link, const EngineSpec *engine, Rule rule)
{
    link_say(link, "INFO rule %d", rule_number(rule));
    if (engine->move_ms > 0)
        link_say(link, "INFO timeout_turn %" PRId64, engine->move_ms);
    link_say(link, "INFO timeout_match %" PRId64, engine->game_ms);
    if (engine->depth > 0)
        link_say(link, "INFO max_depth %" PRId64, engine->depth);
    if (engine->nodes > 0)
        link_say(link, "INFO max_node %" PRId64, engine->nodes);
    link_say(link, "INFO max_memory %" PRId64, engine->memory_bytes);
    if (engine->threads > 0)
        link_say(link, "INFO thread_num %" PRId64, engine->threads);
    for (int i = 0; i < engine->option_count; i++) {
        const char *option = engine->options[i];
        const int key_length = (int)strcspn(option, "=");
        link_say(link, "INFO %.*s %s", key_length, option, option + key_length + 1);
    }
}

static bool start_board(Contestant *contestant, int size, int64_t limit_ms)
{
    link_clear_transcript(&contestant->link);
    contestant->forfeit = FORFEIT_NONE;
    link_say(&contestant->link, "START %d", size);
    Exchange start = {.command = "START",
                      .answers = 1U << REPLY_OK | 1U << REPLY_ERROR,
                      .limit_us = limit_ms * 1000,
                      .is_start = true};
    return converse(contestant, &start) &&
           (start.reply.kind == REPLY_OK || forfeit_by_refusal(contestant, &start));
}

/* Some engines build their tables on INFO, which has no answer. Waiting for one to ABOUT keeps
 * that work off both engines' clocks and out of the mean time a move. */
static bool await_settings(Contestant *contestant)
{
    if (!contestant->engine->answers_about)
        return true;
    link_say(&contestant->link, "ABOUT");
    Exchange about = {.command = "INFO and ABOUT",
                      .answers = 1U << REPLY_ABOUT,
                      .limit_us = engine_start_ms(contestant->engine) * 1000,
                      .is_start = true};
    return converse(contestant, &about);
}

/* Many brains clear their board only on RESTART. One that passes over a command that it does not
 * know still answers ABOUT, which saves waiting for it. */
static bool clear_board(Contestant *contestant)
{
    const EngineSpec *engine = contestant->engine;
    if (contestant->ignores_restart == engine)
        return false;
    link_say(&contestant->link, "RESTART");
    if (engine->answers_about)
        link_say(&contestant->link, "ABOUT");
    Exchange restart = {.command = "RESTART",
                        .answers = 1U << REPLY_OK | 1U << REPLY_UNKNOWN | 1U << REPLY_ERROR |
                                   1U << REPLY_ABOUT,
                        .limit_us = engine_patience_ms(engine) * 1000};
    if (!converse(contestant, &restart)) {
        contestant->ignores_restart = engine;
        return false;
    }
    restart.answers = 1U << REPLY_ABOUT;
    return restart.reply.kind == REPLY_OK &&
           (!engine->answers_about || converse(contestant, &restart));
}

static bool start_process(Contestant *contestant, Error *error)
{
    const EngineSpec *engine = contestant->engine;
    contestant_dismiss(contestant);
    contestant->forfeit = FORFEIT_NONE;
    contestant->error_count = 0;
    if (!link_open(&contestant->link, engine->command, error))
        return false;
    if (engine_checksum(engine) == engine->checksum)
        return true;
    link_close(&contestant->link, 0);
    return error_set(error,
                     "%s has changed since the match began, and the games of two builds "
                     "do not go into one result",
                     engine->name);
}

static void wait_for_turn(Contestant *contestant)
{
    if (contestant->engine->is_suspended)
        link_suspend(&contestant->link);
}

bool contestant_begin_game(Contestant *contestant, Rule rule, int size, Error *error)
{
    const EngineSpec *engine = contestant->engine;
    contestant->knows_position = false;
    contestant->clock_us = engine->game_ms * 1000;
    /* The protocol promises neither RESTART nor a second START, so an old process may fail at no
     * cost. */
    const bool is_reused = contestant->link.process && clear_board(contestant) &&
                           start_board(contestant, size, engine_patience_ms(engine));
    if (!is_reused && !(start_process(contestant, error) &&
                        start_board(contestant, size, engine_start_ms(engine))))
        return false;
    say_settings(&contestant->link, engine, rule);
    if (!await_settings(contestant))
        return false;
    wait_for_turn(contestant);
    return true;
}

/* Adds the increment, tells the time, and sets the exchange's limit. */
static void start_clock(Contestant *contestant, Exchange *exchange)
{
    const EngineSpec *engine = contestant->engine;
    int64_t left_ms = INT32_MAX;
    exchange->is_on_clock = engine->game_ms > 0 || engine->move_ms > 0;
    exchange->limit_us = exchange->is_on_clock ? INT64_MAX : engine->hang_ms * 1000;
    if (engine->game_ms > 0) {
        contestant->clock_us += engine->increment_ms * 1000;
        left_ms = contestant->clock_us / 1000 < left_ms ? contestant->clock_us / 1000 : left_ms;
        const int64_t left_us = contestant->clock_us + engine->game_tolerance_ms * 1000;
        exchange->limit_us = left_us > 0 ? left_us : 1;
    }
    const int64_t move_us = (engine->move_ms + engine->move_tolerance_ms) * 1000;
    if (engine->move_ms > 0 && move_us < exchange->limit_us)
        exchange->limit_us = move_us;
    link_say(&contestant->link, "INFO time_left %" PRId64, left_ms);
}

/* Call it before the answer is charged. */
static void note_overrun(Contestant *contestant, int64_t used_us)
{
    const EngineSpec *engine = contestant->engine;
    if (engine->move_ms > 0)
        contestant->overrun_us =
            max_int64(contestant->overrun_us, used_us - engine->move_ms * 1000);
    if (engine->game_ms > 0)
        contestant->overrun_us = max_int64(contestant->overrun_us, used_us - contestant->clock_us);
}

static bool think(Contestant *contestant, Exchange *exchange)
{
    contestant->thought = (Thought){0};
    if (!converse(contestant, exchange))
        return false;
    /* An answer that was waiting when we woke up late is taken to have been in time. */
    const int64_t now_us = clock_now_us();
    int64_t used_us = now_us - exchange->started_us;
    if (exchange->limit_us > 0 && used_us > exchange->limit_us)
        used_us = exchange->limit_us;
    note_overrun(contestant, used_us);
    contestant->last_reply_us = used_us;
    contestant->clock_us -= used_us;
    contestant->thinking_us += used_us;
    contestant->reply_count++;
    wait_for_turn(contestant);
    return now_us - contestant->weighed_us < WATCH_PERIOD_US || contestant_check_memory(contestant);
}

bool contestant_ask_move(Contestant *contestant, const Position *position, bool sends_board,
                         Point *point)
{
    Link *link = &contestant->link;
    const int count = position->moves.count;
    Exchange exchange = {.answers = 1U << REPLY_POINTS};
    start_clock(contestant, &exchange);
    if (count == 0) {
        exchange.command = "BEGIN";
        link_say(link, "BEGIN");
    } else if (contestant->knows_position && !sends_board) {
        exchange.command = "TURN";
        link_say(link, "TURN %d,%d", position->moves.points[count - 1].x,
                 position->moves.points[count - 1].y);
    } else {
        exchange.command = "BOARD";
        link_say_stones(link, "BOARD", position, true);
    }
    contestant->knows_position = true;
    if (!think(contestant, &exchange))
        return false;
    *point = exchange.reply.points[0];
    return true;
}

static void say_opening_request(Link *link, const OpeningRequest *request, const Game *game)
{
    const Opening *opening = &game->opening;
    Buffer line = {0};
    buffer_add(&line, request->command);
    if (request->number != NUMBER_NONE)
        buffer_printf(&line, " %d", opening_request_number(request, game));
    link_say_stones(link, buffer_text(&line), &game->position, false);
    buffer_clear(&line);
    for (int i = 0; i < opening->now.offer_count; i++)
        buffer_printf(&line, "%s%d,%d", i ? " " : "", opening->offers[i].x, opening->offers[i].y);
    if (request->has_offers)
        link_say(link, "%s", buffer_text(&line));
    buffer_free(&line);
}

bool contestant_ask_opening(Contestant *contestant, const Game *game, Reply *reply)
{
    const OpeningRequest *request = opening_request_for(game);
    Exchange exchange = {.command = request->command,
                         .answers = 1U << REPLY_POINTS | 1U << REPLY_SWAP};
    /* Few brains know these commands, and one that says so is not going to answer. */
    if (request->rule != OPENING_SWAP2)
        exchange.answers |= 1U << REPLY_UNKNOWN;
    start_clock(contestant, &exchange);
    say_opening_request(&contestant->link, request, game);
    if (!think(contestant, &exchange))
        return false;
    *reply = exchange.reply;
    return reply->kind != REPLY_UNKNOWN || forfeit_by_refusal(contestant, &exchange);
}

void contestant_dismiss(Contestant *contestant)
{
    if (!contestant->link.process)
        return;
    link_say(&contestant->link, "END");
    link_flush(&contestant->link, 0);
    process_close_input(contestant->link.process);
    link_close(&contestant->link, EXIT_GRACE_MS);
}
