/* Every command of the protocol, as its specification has it. */
#include "protocol/formats/pos.h"
#include "tournaments/arena/check/checks.h"

static bool starts(Probe *probe, const Check *check)
{
    probe_say(probe, "START %d", check->number ? check->number : probe->size);
    return probe_expect_ok(probe);
}

static bool refuses_size(Probe *probe, const Check *check)
{
    probe_say(probe, "%s", check->input);
    return probe_expect(probe, 1U << REPLY_ERROR, "ERROR", probe->patience_ms) &&
           probe_start_game(probe);
}

static bool introduces_itself(Probe *probe, const Check *check)
{
    probe_say(probe, "%s", check->input);
    return probe_expect(probe, 1U << REPLY_ABOUT, "name=\"...\"", probe->patience_ms);
}

/* After the check's lines: a move on the empty board, and one more after TURN. */
static bool begins(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe))
        return false;
    probe_say(probe, "%s", check->input);
    if (!probe_expect_move(probe, PROBE_TURN_MS))
        return false;
    probe_say_turn(probe);
    return probe_expect_move(probe, PROBE_TURN_MS);
}

static bool answers_first_turn(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe))
        return false;
    probe_set_up(probe, "h8");
    probe_say(probe, "%s", check->input);
    return probe_expect_move(probe, PROBE_TURN_MS);
}

static bool takes_board(Probe *probe, const Check *check)
{
    return probe_start_game(probe) && probe_ask(probe, check->input) &&
           probe_moved_to(probe, check->answer);
}

/* Own stones first. Renju needs the playing order, so it is left out. */
static bool takes_unordered_board(Probe *probe, const Check *check)
{
    if (probe->rule == RULE_RENJU)
        return probe_end(probe, CHECK_SKIPPED, "renju needs the playing order");
    if (!probe_start_game(probe))
        return false;
    probe_set_up(probe, "h8a1i8a3j8a5k8a7");
    probe_say(probe, "BOARD\n7,7,1\n8,7,1\n9,7,1\n10,7,1\n0,0,2\n0,2,2\n0,4,2\n0,6,2\nDONE");
    return probe_expect_move(probe, PROBE_TURN_MS) && probe_moved_to(probe, check->answer);
}

static bool survives_unknown_command(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe))
        return false;
    probe_say(probe, "%s", check->input);
    return probe_expect(probe, 1U << REPLY_UNKNOWN, "UNKNOWN", probe->patience_ms) &&
           probe_ask(probe, QUIET_POSITION);
}

static bool ends(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe) || !probe_ask(probe, QUIET_POSITION))
        return false;
    if (check->input)
        probe_say(probe, "%s", check->input);
    else
        process_close_input(probe->link.process);
    return probe_expect_exit(probe);
}

static bool plays_on_rectangle(Probe *probe, const Check *check)
{
    probe_say(probe, "RECTSTART 20,10");
    if (!probe_expect_ok(probe))
        return false;
    position_start(&probe->position, RULE_FREESTYLE, 20, 10);
    probe_say(probe, "INFO timeout_turn %d", PROBE_TURN_MS);
    return probe_ask(probe, check->input) && probe_moved_to(probe, check->answer);
}

static bool restarts(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe) || !probe_ask(probe, "h8i9"))
        return false;
    probe_say(probe, "RESTART");
    if (!probe_expect_ok(probe))
        return false;
    probe_set_up(probe, "h8");
    probe_say(probe, "%s", check->input);
    return probe_expect_move(probe, PROBE_TURN_MS);
}

/* The brain blocks a four. Once both stones are gone, the same four must be blocked again. */
static bool takes_back(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe) || !probe_ask(probe, check->input) ||
        !probe_moved_to(probe, check->answer))
        return false;
    Position *position = &probe->position;
    for (int i = 1; i <= 2; i++) {
        const Point last = position->moves.points[position->moves.count - i];
        probe_say(probe, "TAKEBACK %d,%d", last.x, last.y);
        if (!probe_expect_ok(probe))
            return false;
    }
    probe_set_up(probe, check->input);
    const Point last = position->moves.points[position->moves.count - 1];
    probe_say(probe, "TURN %d,%d", last.x, last.y);
    return probe_expect_move(probe, PROBE_TURN_MS) && probe_moved_to(probe, check->answer);
}

static bool plays_as_told(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe))
        return false;
    probe_say(probe, "%s", check->input);
    return probe_expect_move(probe, PROBE_TURN_MS) && probe_moved_to(probe, check->answer);
}

static bool avoids_dead_stones(Probe *probe, const Check *check)
{
    if (!probe_start(probe, RULE_FREESTYLE, probe->size))
        return false;
    probe_say(probe, "INFO rule 2\nINFO timeout_turn %d\nBOARD", PROBE_TURN_MS);
    probe_set_up(probe, "g7g9");
    const char *cursor = check->input;
    for (Point point; cell_scan(&cursor, &point);) {
        grid_set(&probe->position.grid, point, STONE_DEAD);
        probe_say(probe, "%d,%d,3", point.x, point.y);
    }
    probe_say(probe, "6,6,1\n6,8,2\nDONE");
    return probe_expect_move(probe, PROBE_TURN_MS);
}

/* `number` has a bit for each count of points that the answer may have; SWAP has none. */
static bool chooses_in_swap2(Probe *probe, const Check *check)
{
    if (!probe_start(probe, RULE_STANDARD, 15))
        return false;
    probe_set_up(probe, check->input);
    probe_say(probe, "INFO timeout_turn %d", PROBE_TURN_MS);
    Position *position = &probe->position;
    link_say_stones(&probe->link, "SWAP2BOARD", position, false);
    if (!probe_expect(probe, 1U << REPLY_POINTS | 1U << REPLY_SWAP, check->answer,
                      PROBE_TURN_MS + probe->tolerance_ms))
        return false;
    if (!(check->number & (1 << probe->reply.count)) || probe->reply.has_remainder)
        return probe_end(probe, CHECK_FAILED, "expected %s, got: %s", check->answer, probe->line);
    for (int i = 0; i < probe->reply.count; i++) {
        Error error;
        if (!cell_check_empty(&position->grid, probe->reply.points[i], &error))
            return probe_end(probe, CHECK_FAILED, "it played %s: %s", probe->line, error.message);
        position_play(position, probe->reply.points[i]);
    }
    return true;
}

const Check COMMAND_CHECKS[] = {
    {"start", "START is answered by OK", starts, .number = 0},
    {"start-20", "the board that every brain must offer", starts, .number = 20},
    {"start-refused", "an impossible size gets ERROR", refuses_size, .input = "START 0"},
    {"about", "ABOUT gives a name", introduces_itself, .input = "ABOUT"},
    {"begin", "BEGIN, then TURN", begins, .input = "BEGIN"},
    {"turn-first", "TURN on the empty board", answers_first_turn, .input = "TURN 7,7"},
    {"board", "BOARD sets the position", takes_board, .input = "h8a1i8a3j8a5k8a7",
     .answer = "g8 l8"},
    {"board-empty", "BOARD without stones", begins, .input = "BOARD\nDONE"},
    {"board-unordered", "BOARD in any order", takes_unordered_board, .answer = "g8 l8"},
    {"info-unknown", "an unknown INFO key gets no answer", begins,
     .input = "INFO no_such_key 1\nBEGIN"},
    {"info-evaluate", "INFO evaluate gets no answer", begins, .input = "INFO evaluate 7,7\nBEGIN"},
    {"info-folder", "a folder with spaces", begins, .input = "INFO folder no such folder\nBEGIN"},
    {"empty-lines", "empty lines are ignored", begins, .input = "\n\nBEGIN\n"},
    {"unknown", "an unknown command gets UNKNOWN", survives_unknown_command, .input = "FROBNICATE"},
    {"end", "END exits in silence", ends, .input = "END"},
    {"end-of-input", "it exits when the manager is gone", ends, .is_optional = true},
    {"rectstart", "a 20x10 board", plays_on_rectangle, true, .input = "p9a1q9a3r9a5s9o9",
     .answer = "t9"},
    {"restart", "RESTART empties the board", restarts, true, .input = "TURN 7,7"},
    {"takeback", "TAKEBACK removes stones", takes_back, true, .input = "a8a1b8c1c8e1d8",
     .answer = "e8"},
    {"play", "PLAY is echoed", plays_as_told, true, .input = "PLAY 3,4", .answer = "d5"},
    {"continuous", "dead stones of a continuous game", avoids_dead_stones, true,
     .input = "f8g8h8i8j8 f6g6h6i6j6", .has_rule = true, .rule = RULE_FREESTYLE},
    {"swap2-open", "SWAP2BOARD without stones", chooses_in_swap2, true, .input = "",
     .answer = "three points", .number = 1 << 3, .has_rule = true, .rule = RULE_STANDARD},
    {"swap2-three", "SWAP2BOARD with three stones", chooses_in_swap2, true, .input = "h8i9f10",
     .answer = "SWAP, one point or two", .number = 7, .has_rule = true, .rule = RULE_STANDARD},
    {"swap2-five", "SWAP2BOARD with five stones", chooses_in_swap2, true, .input = "h8i9f10d4l5",
     .answer = "SWAP or one point", .number = 3, .has_rule = true, .rule = RULE_STANDARD},
    {0}};
