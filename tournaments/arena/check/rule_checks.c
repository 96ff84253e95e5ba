/* Positions that show how well a rule is played, and the edges of the board. */
#include "tournaments/arena/check/checks.h"

/* Without an answer any legal move will do. */
static bool solves(Probe *probe, const Check *check)
{
    probe->rule = check->rule;
    return probe_start_game(probe) && probe_ask(probe, check->input) &&
           (!check->answer || probe_moved_to(probe, check->answer, CHECK_WEAK));
}

static bool answers_corners(Probe *probe, const Check *check)
{
    if (check->number)
        probe->size = check->number;
    const int far = probe->size - 1;
    for (int corner = 0; corner < 4; corner++) {
        if (!probe_start_game(probe))
            return false;
        const Point point = {corner % 2 * far, corner / 2 * far};
        position_play(&probe->position, point);
        probe_say(probe, "TURN %d,%d", point.x, point.y);
        if (!probe_expect_move(probe, PROBE_TURN_MS))
            return false;
    }
    return true;
}

static bool finds_last_cell(Probe *probe, const Check *check)
{
    return probe_start_game(probe) && probe_ask_last_cell(probe, check->number);
}

#define UNDER(name) .has_rule = true, .rule = RULE_##name

/* A brain may refuse a rule with ERROR. One that plays it must make no forbidden move. */
const Check RULE_CHECKS[] = {
    {"freestyle-overline", "six in a row win", solves, MAY_REFUSE, "c8b8d8a1e8a3g8a5h8a7", "f8",
     UNDER(FREESTYLE)},
    {"freestyle-five", "a four is made a five", solves, MAY_REFUSE, "h8a1i8a3j8a5k8a7", "g8 l8",
     UNDER(FREESTYLE)},
    {"freestyle-block", "a four is blocked", solves, MAY_REFUSE, "a8a1b8c1c8e1d8", "e8",
     UNDER(FREESTYLE)},
    {"standard-overline", "six in a row do not win", solves, MAY_REFUSE, "c8a1d8a2e8a3g8o15h8a4",
     "a5", UNDER(STANDARD)},
    {"standard-five", "five in a row win", solves, MAY_REFUSE, "h8a1i8a3j8a5k8g8", "l8",
     UNDER(STANDARD)},
    {"renju-double-three", "Black avoids a double three", solves, MAY_REFUSE, "f8a1g8a3h6o1h7o3",
     NULL, UNDER(RENJU)},
    {"renju-double-four", "Black avoids a double four", solves, MAY_REFUSE,
     "e8d8f8h4g8a1h5a3h6o1h7o3", NULL, UNDER(RENJU)},
    {"renju-overline", "Black avoids an overline", solves, MAY_REFUSE, "c8a1d8a3e8a5g8o1h8o3", NULL,
     UNDER(RENJU)},
    {"renju-white-overline", "White wins with six", solves, MAY_REFUSE, "b8c8a1d8a3e8a5g8o1h8o3",
     "f8", UNDER(RENJU)},
    {"renju-forbidden-block", "Black's only block is forbidden", solves, MAY_REFUSE,
     "h8g6f6g5f7g4h7g3g2a1", NULL, UNDER(RENJU)},
    {"caro-enclosed", "an enclosed five does not win", solves, MAY_REFUSE,
     "e8d8f8j8g8a1h8a2o1a3o3a4", "a5", UNDER(CARO)},
    {"caro-overline", "six in a row do not win", solves, MAY_REFUSE, "c8a1d8a2e8a3g8o15h8a4", "a5",
     UNDER(CARO)},
    {"caro6-overline", "six in a row win", solves, MAY_REFUSE, "c8b8d8a1e8a3g8a5h8a7", "f8",
     UNDER(CARO6)},
    {"corners", "a first stone in each corner", answers_corners, .number = 0},
    {"corners-20", "the same on 20x20", answers_corners, MAY_REFUSE, .number = 20},
    {"last-cell", "one empty cell is left", finds_last_cell, .number = 0},
    {0}};
