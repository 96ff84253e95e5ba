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
    return probe_expect_move(probe, PROBE_TURN_MS) && probe_play_on(probe);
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
    return probe_start_game(probe) && probe_ask_last_cell(probe, check->number);
}

/* Own stones first. Renju needs the playing order, so it is left out. */
static bool takes_unordered_board(Probe *probe, const Check *check)
{
    if (probe->rule == RULE_RENJU)
        return probe_end(probe, CHECK_SKIPPED, "renju needs the playing order");
    if (!probe_start_game(probe))
        return false;
    probe_crowd(probe, check->number);
    const MoveList *moves = &probe->position.moves;
    probe_say(probe, "BOARD");
    for (int owner = 1; owner <= 2; owner++)
        for (int i = (moves->count + owner - 1) % 2; i < moves->count; i += 2)
            probe_say(probe, "%d,%d,%d", moves->points[i].x, moves->points[i].y, owner);
    probe_say(probe, "DONE");
    return probe_expect_move(probe, PROBE_TURN_MS);
}

/* Of three empty cells the brain takes one and the opponent another. A brain that forgets either
 * stone may guess the third, but not every time. */
static bool keeps_both_sides_moves(Probe *probe, const Check *check)
{
    enum { ROUNDS = 16 };
    if (!probe_start_game(probe))
        return false;
    for (int round = 0; round < ROUNDS; round++) {
        probe_crowd(probe, check->number);
        position_undo(&probe->position);
        position_undo(&probe->position);
        probe_say_board(probe, "BOARD");
        if (!probe_expect_move(probe, PROBE_TURN_MS))
            return false;
        MoveList gaps;
        grid_list_others(&probe->position.grid, &(MoveList){0}, &gaps);
        const Point reply = gaps.points[round % gaps.count];
        position_play(&probe->position, reply);
        probe_say(probe, "TURN %d,%d", reply.x, reply.y);
        if (!probe_expect_move(probe, PROBE_TURN_MS))
            return false;
    }
    return true;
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
    probe->duty = REQUIRED;
    return probe_ask_last_cell(probe, check->number);
}

static bool restarts(Probe *probe, const Check *check)
{
    probe->duty = REQUIRED;
    if (!probe_start_game(probe) || !probe_ask_last_cell(probe, check->number))
        return false;
    probe->duty = check->duty;
    probe_say(probe, "RESTART");
    return probe_expect_ok(probe) && probe_expect_empty_board(probe);
}

/* The brain fills the board. After two stones are taken back and one is played again, the other's
 * cell is the only empty one. */
static bool takes_back(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe) || !probe_ask_last_cell(probe, check->number))
        return false;
    const MoveList full = probe->position.moves;
    for (int i = 1; i <= 2; i++) {
        const Point last = full.points[full.count - i];
        probe_say(probe, "TAKEBACK %d,%d", last.x, last.y);
        if (!probe_expect_ok(probe))
            return false;
        probe->duty = REQUIRED;
    }
    probe_crowd(probe, check->number);
    probe_say(probe, "TURN %d,%d", full.points[full.count - 2].x, full.points[full.count - 2].y);
    return probe_expect_move(probe, PROBE_TURN_MS);
}

static bool plays_as_told(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe))
        return false;
    probe_say(probe, "%s", check->input);
    return probe_expect_move(probe, PROBE_TURN_MS) &&
           probe_moved_to(probe, check->answer, CHECK_FAILED);
}

/* All but the last two stones and one empty cell are dead. */
static bool avoids_dead_stones(Probe *probe, const Check *check)
{
    if (!probe_start(probe, RULE_FREESTYLE, probe->size))
        return false;
    probe_say(probe, "INFO rule 2\nINFO timeout_turn %d\nBOARD", PROBE_TURN_MS);
    probe_crowd(probe, check->number);
    const MoveList *moves = &probe->position.moves;
    for (int i = 0; i < moves->count; i++)
        probe_say(probe, "%d,%d,%d", moves->points[i].x, moves->points[i].y,
                  i < moves->count - 2 ? 3 : 3 - (moves->count - i));
    probe_say(probe, "DONE");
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
    {"board", "BOARD sets the position", takes_board, .number = FIRST_GAP},
    {"board-empty", "BOARD without stones", begins, .input = "BOARD\nDONE"},
    {"board-unordered", "BOARD in any order", takes_unordered_board, .number = FIRST_GAP},
    {"turn", "TURN and its own moves stay on its board", keeps_both_sides_moves,
     .number = FIRST_GAP},
    {"info-unknown", "an unknown INFO key gets no answer", begins,
     .input = "INFO no_such_key 1\nBEGIN"},
    {"info-evaluate", "INFO evaluate gets no answer", begins, .input = "INFO evaluate 7,7\nBEGIN"},
    {"info-folder", "a folder with spaces", begins, .input = "INFO folder no such folder\nBEGIN"},
    {"empty-lines", "empty lines are ignored", begins, .input = "\n\nBEGIN\n"},
    {"unknown", "an unknown command gets UNKNOWN", survives_unknown_command, .input = "FROBNICATE"},
    {"end", "END exits in silence", ends, .input = "END"},
    {"end-of-input", "it exits when the manager is gone", ends, .duty = MAY_IGNORE},
    {"rectstart", "a 20x10 board", plays_on_rectangle, MAY_REFUSE, .number = FIRST_GAP},
    {"restart", "RESTART empties the board", restarts, MAY_REFUSE, .number = FIRST_GAP},
    {"takeback", "TAKEBACK removes stones", takes_back, MAY_REFUSE, .number = FIRST_GAP},
    {"play", "PLAY is echoed", plays_as_told, MAY_REFUSE, .input = "PLAY 3,4", .answer = "d5"},
    {"continuous", "dead stones of a continuous game", avoids_dead_stones, MAY_REFUSE,
     .number = FIRST_GAP, .has_rule = true, .rule = RULE_FREESTYLE},
    {"swap2-open", "SWAP2BOARD without stones", chooses_in_swap2, MAY_REFUSE, .input = "",
     .answer = "three points", .number = 1 << 3, .has_rule = true, .rule = RULE_STANDARD},
    {"swap2-three", "SWAP2BOARD with three stones", chooses_in_swap2, MAY_REFUSE,
     .input = "h8i9f10", .answer = "SWAP, one point or two", .number = 7, .has_rule = true,
     .rule = RULE_STANDARD},
    {"swap2-five", "SWAP2BOARD with five stones", chooses_in_swap2, MAY_REFUSE,
     .input = "h8i9f10d4l5", .answer = "SWAP or one point", .number = 3, .has_rule = true,
     .rule = RULE_STANDARD},
    {0}};
