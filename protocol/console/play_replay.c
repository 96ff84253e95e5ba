/* Stepping through the game on the board. */
#include "protocol/console/play_session.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/formats/pos.h"

static const char HELP[] = "Enter: forward, b: back, a number: that move, play: go on from here, "
                           "done: leave the replay.\n";

static void show_move(Session *session, int shown)
{
    const Game *game = &session->round.game;
    draw_board(session, shown, NULL);
    if (shown > 0)
        say(session, "Move %d of %d: %s %s\n", shown, game->move_count,
            colour_name(game->moves[shown - 1].colour),
            cell_name(game->moves[shown - 1].point).text);
}

/* False when the line names no move. */
static bool find_target(const char *typed, int shown, int64_t *target)
{
    if (!*typed || ascii_equals(typed, "n") || ascii_equals(typed, "next"))
        *target = shown + 1;
    else if (ascii_equals(typed, "b") || ascii_equals(typed, "back"))
        *target = shown - 1;
    else
        return ascii_parse_integer(typed, target);
    return true;
}

void replay_game(Session *session)
{
    const int move_count = session->round.game.move_count;
    int shown = 0;
    show_move(session, shown);
    say(session, "%s", HELP);
    for (;;) {
        char line[PLAY_LINE_SIZE];
        const char *typed = ask(session, "Replay", line);
        int64_t target = 0;
        session->has_quit = !typed || ascii_equals(typed, "quit");
        if (session->has_quit || ascii_equals(typed, "done"))
            break;
        if (ascii_equals(typed, "play")) {
            round_rewind(&session->round, shown);
            break;
        }
        if (!find_target(typed, shown, &target)) {
            say(session, "%s", HELP);
        } else if (target < 0 || target > move_count) {
            say(session, "The game has moves 1 to %d; 'done' leaves the replay.\n", move_count);
        } else {
            shown = (int)target;
            show_move(session, shown);
        }
    }
    session->needs_drawing = true;
}
