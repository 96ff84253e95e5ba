/* What real managers send, and what they cannot bear. */
#include "engine/platform/clock.h"
#include "protocol/formats/names.h"
#include "tournaments/arena/check/checks.h"
#include "tournaments/arena/game/transcript.h"

#include <string.h>

/* The lines before the first move request, with the rule filled in. */
static void say_greeting(Probe *probe, const char *before_rule, const char *after_rule)
{
    position_start(&probe->position, probe->rule, probe->size, probe->size);
    probe_say(probe, "%s\nINFO rule %d\n%s", before_rule, rule_number(probe->rule), after_rule);
}

static bool plays_on(Probe *probe)
{
    probe_say(probe, "INFO time_left 170000");
    return probe_play_on(probe);
}

/* Piskvork reads stderr as answers, and knows a message only by the space after its keyword. */
static bool is_fit_for_piskvork(Probe *probe)
{
    const char *cursor = buffer_text(&probe->link.transcript);
    for (TranscriptLine line; transcript_next(&cursor, &line);) {
        const ReplyKind kind = reply_parse(line.text).kind;
        const bool is_message = kind == REPLY_MESSAGE || kind == REPLY_DEBUG;
        const bool has_space = is_message && line.text[kind == REPLY_MESSAGE ? 7 : 5] == ' ';
        if (!has_space && (line.mark == '!' || (line.mark == '<' && is_message)))
            return probe_end(probe, CHECK_FAILED, "Piskvork takes this for a move: %.*s",
                             line.length, line.text);
    }
    return true;
}

static bool serves_piskvork(Probe *probe, const Check *check)
{
    probe_say(probe, "START %d", probe->size);
    if (!probe_expect_ok(probe))
        return false;
    say_greeting(probe, check->input, "INFO time_left 179980\nBEGIN");
    return probe_expect_move(probe, probe->patience_ms) && plays_on(probe) &&
           is_fit_for_piskvork(probe);
}

/* The judge sends everything at once, and counts the start against the first move. */
static bool serves_judge(Probe *probe, const Check *check)
{
    probe_say(probe, "START %d", probe->size);
    say_greeting(probe, check->input, "INFO folder .\nINFO time_left 180000");
    probe_set_up(probe, "h8");
    probe_say_board(probe, "BOARD");
    return probe_expect_ok(probe) && probe_expect_move(probe, probe->patience_ms) &&
           plays_on(probe);
}

static bool answers_about_first(Probe *probe, const Check *check)
{
    probe->link.line_end = "\n";
    probe_say(probe, "%s", check->input);
    link_flush(&probe->link, probe->patience_ms);
    const int64_t deadline_us = clock_now_us() + (int64_t)probe->patience_ms * 1000;
    if (link_read(&probe->link, deadline_us, &probe->line) != LINK_LINE)
        return probe_end(probe, CHECK_FAILED, "no answer to ABOUT before START");
    return reply_parse(probe->line).kind == REPLY_ABOUT ||
           probe_end(probe, CHECK_FAILED, "the first line is: %s", probe->line);
}

static bool starts_again(Probe *probe, const Check *check)
{
    probe->link.line_end = "\n";
    return probe_start_game(probe) && probe_ask_last_cell(probe, check->number) &&
           probe_start_game(probe) && probe_expect_empty_board(probe);
}

static bool takes_board_after_board(Probe *probe, const Check *check)
{
    probe->link.line_end = "\n";
    return probe_start_game(probe) && probe_ask_last_cell(probe, FIRST_GAP) &&
           probe_ask_last_cell(probe, check->number);
}

static bool serves_qpiskvork(Probe *probe, const Check *check)
{
    probe_say(probe, "START %d\nABOUT", probe->size);
    say_greeting(probe, check->input, "INFO time_left 900000");
    probe_set_up(probe, QUIET_POSITION);
    probe->link.line_end = "\n";
    probe_say_board(probe, "BOARD\r");
    return probe_expect_ok(probe) &&
           probe_expect(probe, 1U << REPLY_ABOUT, "the answer to ABOUT", probe->patience_ms) &&
           probe_expect_move(probe, probe->patience_ms);
}

static bool takes_info_first(Probe *probe, const Check *check)
{
    say_greeting(probe, check->input, "INFO timeout_match 0");
    probe_say(probe, "START %d", probe->size);
    return probe_expect_ok(probe) && probe_ask(probe, QUIET_POSITION);
}

static bool greet_as_yixin_board(Probe *probe, Rule rule)
{
    probe->link.line_end = "\n";
    position_start(&probe->position, rule, 15, 15);
    probe_say(probe, "info show_detail 1\nyxshowinfo\nSTART 15 15");
    if (!probe_expect_ok(probe))
        return false;
    probe_say(probe, "INFO timeout_turn %d\nINFO max_node -1\nINFO rule %d\nstart 15 15",
              PROBE_TURN_MS, rule == RULE_RENJU ? 2 : rule_number(rule));
    return probe_expect_ok(probe);
}

static bool serves_yixin_board(Probe *probe, const Check *check)
{
    if (!greet_as_yixin_board(probe, probe->rule))
        return false;
    probe_set_up(probe, "h8");
    probe_say(probe, "%s", check->input);
    return probe_expect_move(probe, PROBE_TURN_MS);
}

static bool shows_fouls(Probe *probe, const Check *check)
{
    if (!greet_as_yixin_board(probe, RULE_RENJU))
        return false;
    probe_set_up(probe, check->input);
    probe_say_board(probe, "yxboard");
    probe_say(probe, "yxshowforbid");
    return probe_expect(probe, 1U << REPLY_OTHER, check->answer, probe->tolerance_ms) &&
           (strcmp(probe->line, check->answer) == 0 ||
            probe_end(probe, CHECK_FAILED, "expected %s, got: %s", check->answer, probe->line));
}

#define USUAL_LIMITS "INFO max_memory 73400320\nINFO timeout_match 180000\nINFO timeout_turn 50"

const Check MANAGER_CHECKS[] = {
    {"piskvork", "CR LF, and no output that it takes for a move", serves_piskvork,
     .input = USUAL_LIMITS "\nINFO game_type 0"},
    {"judge", "the Gomocup judge does not wait for OK", serves_judge,
     .input = USUAL_LIMITS "\nINFO game_type 3"},
    {"about-first", "c-gomoku-cli takes the first line for the answer to ABOUT",
     answers_about_first, .input = "ABOUT"},
    {"start-again", "c-gomoku-cli sends START for each game, with LF", starts_again,
     .number = FIRST_GAP},
    {"board-again", "BOARD after BOARD, without RESTART", takes_board_after_board,
     .number = SECOND_GAP},
    {"qpiskvork", "ABOUT after START, and mixed line ends", serves_qpiskvork,
     .input = USUAL_LIMITS "\nINFO game_type 0"},
    {"info-first", "INFO before START", takes_info_first, .input = "INFO timeout_turn 50"},
    {"yixin-board", "lower case, and START with two sizes", serves_yixin_board, MAY_IGNORE,
     .input = "board\n7,7,2\ndone"},
    {"yixin-forbid", "yxshowforbid lists Black's fouls", shows_fouls, MAY_IGNORE,
     .input = "f8a1g8a3h6a5h7a7", .answer = "FORBID 0707.", .has_rule = true, .rule = RULE_RENJU},
    {0}};
