/* Positions whose answer shows that a rule is understood, and the edges of the board. */
#include "tournaments/arena/check/checks.h"

/* Without an answer any legal move will do. */
static bool solves(Probe *probe, const Check *check)
{
    probe->rule = check->rule;
    return probe_start_game(probe) && probe_ask(probe, check->input) &&
           (!check->answer || probe_moved_to(probe, check->answer));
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

/* In this tiling no colour has three in a line, so there is neither a five nor a foul. */
static bool finds_last_cells(Probe *probe, const Check *check)
{
    if (!probe_start_game(probe))
        return false;
    Position *position = &probe->position;
    const int size = probe->size;
    int next[2] = {0, 0};
    while (position->moves.count < size * size - check->number) {
        int *cell = &next[position->to_move];
        while (*cell < size * size &&
               (*cell % size / 2 + *cell / size) % 2 != (int)position->to_move)
            ++*cell;
        if (*cell == size * size)
            break;
        position_play(position, (Point){*cell % size, *cell / size});
        ++*cell;
    }
    probe_say_board(probe, "BOARD");
    return probe_expect_move(probe, PROBE_TURN_MS);
}

#define UNDER(name) .has_rule = true, .rule = RULE_##name

/* A brain may refuse a rule with ERROR. One that plays it must know it. */
const Check RULE_CHECKS[] = {
    {"freestyle-overline", "six in a row win", solves, true, "c8b8d8a1e8a3g8a5h8a7", "f8",
     UNDER(FREESTYLE)},
    {"freestyle-block", "a four is blocked", solves, true, "a8a1b8c1c8e1d8", "e8",
     UNDER(FREESTYLE)},
    {"standard-overline", "six in a row do not win", solves, true, "c8a1d8a2e8a3g8o15h8a4", "a5",
     UNDER(STANDARD)},
    {"standard-five", "five in a row win", solves, true, "h8a1i8a3j8a5k8g8", "l8", UNDER(STANDARD)},
    {"renju-double-three", "Black avoids a double three", solves, true, "f8a1g8a3h6o1h7o3", NULL,
     UNDER(RENJU)},
    {"renju-double-four", "Black avoids a double four", solves, true, "e8d8f8h4g8a1h5a3h6o1h7o3",
     NULL, UNDER(RENJU)},
    {"renju-overline", "Black avoids an overline", solves, true, "c8a1d8a3e8a5g8o1h8o3", NULL,
     UNDER(RENJU)},
    {"renju-white-overline", "White wins with six", solves, true, "b8c8a1d8a3e8a5g8o1h8o3", "f8",
     UNDER(RENJU)},
    {"renju-forbidden-block", "Black's only block is forbidden", solves, true,
     "h8g6f6g5f7g4h7g3g2a1", NULL, UNDER(RENJU)},
    {"caro-enclosed", "an enclosed five does not win", solves, true, "e8d8f8j8g8a1h8a2o1a3o3a4",
     "a5", UNDER(CARO)},
    {"caro-overline", "six in a row do not win", solves, true, "c8a1d8a2e8a3g8o15h8a4", "a5",
     UNDER(CARO)},
    {"caro6-overline", "six in a row win", solves, true, "c8b8d8a1e8a3g8a5h8a7", "f8",
     UNDER(CARO6)},
    {"corners", "a first stone in each corner", answers_corners, .number = 0},
    {"corners-20", "the same on 20x20", answers_corners, true, .number = 20},
    {"last-cell", "one empty cell is left", finds_last_cells, .number = 1},
    {0}};
