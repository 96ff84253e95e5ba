/* What `sente play` shows and asks. */
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "engine/search/swap2.h"
#include "protocol/console/appraisal.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/names.h"
#include "protocol/terminal/board_view.h"
#include "protocol/terminal/terminal.h"

#include <stdarg.h>

FILE *screen_stream(const Session *session)
{
    return session->options.is_json ? stderr : stdout;
}

void say(const Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(screen_stream(session), format, arguments);
    va_end(arguments);
    (void)fflush(screen_stream(session));
}

/* False at the end of input, or at an interrupt. */
static bool read_line(char line[PLAY_LINE_SIZE], bool *is_too_long)
{
    size_t length = 0;
    interrupt_defer_and_wake();
    int byte = interrupt_is_pending() ? EOF : getchar();
    const bool has_line = byte != EOF;
    for (*is_too_long = false; byte != EOF && byte != '\n'; byte = getchar()) {
        *is_too_long = length == PLAY_LINE_SIZE - 1;
        if (!*is_too_long)
            line[length++] = (char)(byte < ' ' ? ' ' : byte);
    }
    line[length] = '\0';
    interrupt_defer();
    return has_line && !interrupt_is_pending();
}

char *ask(Session *session, const char *prompt, char line[PLAY_LINE_SIZE])
{
    for (;;) {
        say(session, "%s> ", prompt);
        bool is_too_long = false;
        if (!read_line(line, &is_too_long) || ferror(stdout)) {
            say(session, "\n");
            session->has_quit = true;
            return NULL;
        }
        char *typed = ascii_trim(line);
        if (!terminal_has_keyboard())
            terminal_print_line(screen_stream(session), "%.200s", typed);
        if (!is_too_long)
            return typed;
        say(session, "That line is too long.\n");
    }
}

void draw_board(Session *session, int move_count, const Point *hint)
{
    Position position;
    game_position(&session->round.game, move_count, &position);
    BoardView view;
    board_view_start(&view, &position);
    if (session->shows_numbers)
        board_view_number_moves(&view, &position, 0);
    if (session->shows_fouls)
        board_view_mark_fouls(&view, position.rule);
    if (hint)
        board_view_label(&view, *hint, TONE_ACCENT, "?");

    buffer_add_char(&session->screen, '\n');
    board_view_draw(&view, session->has_colour, &session->screen);
    if (session->shows_fouls)
        write_fouls(&session->screen, &position.grid, position.rule);
    buffer_add_char(&session->screen, '\n');
    terminal_print(screen_stream(session), &session->screen);
    session->needs_drawing = false;
}

void announce_game(const Session *session)
{
    const Round *round = &session->round;
    if (session->best_of > 1)
        say(session, "Game %d, best of %d: ", session->games_played + 1, session->best_of);
    else
        say(session, "Game: ");
    say(session, "%s. ", board_phrase(round->game.rule, &round->game.setup).text);
    if (round_has_colours(round))
        say(session, "%s is Black%s, %s is White%s.\n", side_name(session, round->black).text,
            session->has_colour ? "" : " (X)", side_name(session, other_seat(round->black)).text,
            session->has_colour ? "" : " (O)");
    else
        say(session, "Swap2: %s places three stones, then %s chooses.\n",
            side_name(session, round->opener).text,
            side_name(session, other_seat(round->opener)).text);
}

void announce_result(const Session *session)
{
    const Game *game = &session->round.game;
    if (game->result == RESULT_DRAW)
        say(session, "Draw: %s.\n", game->reason);
    else
        say(session, "%s: %s.\n", result_name(game->result), game->reason);
    if (session->is_unscored)
        return;

    const int first = session_half_points(session, 0);
    const int second = session_half_points(session, 1);
    say(session, "Score: %s %g - %g %s\n", side_name(session, 0).text, first / 2.0, second / 2.0,
        side_name(session, 1).text);
    if (session->best_of == 1 || !session_is_decided(session))
        return;
    if (first == second)
        say(session, "The match is drawn.\n");
    else
        say(session, "%s wins the match.\n", side_name(session, first > second ? 0 : 1).text);
}

static void write_prompt(Buffer *out, const Session *session)
{
    const Round *round = &session->round;
    const SideName name = side_name(session, round_actor(round));
    const char *colour = colour_name(round->game.to_move);
    switch (round_step(round)) {
    case STEP_MOVE:
        buffer_printf(out, "%s, move %d as %s", name.text, round->game.move_count + 1, colour);
        break;
    case STEP_PLACE:
        buffer_printf(out, "%s, place stone %d of %d (%s)", name.text, round->game.move_count + 1,
                      round->adds_two ? SWAP2_ALL_STONES : SWAP2_FIRST_STONES, colour);
        break;
    case STEP_CHOOSE:
        buffer_printf(out, "%s, choose %s", name.text,
                      round_may_add_two(round) ? "black, white or add (two more stones)"
                                               : "black or white");
        break;
    case STEP_OVER:
        buffer_printf(out, "%s, undo, replay, save or quit",
                      session_is_decided(session) ? "new" : "next");
        break;
    }
}

char *ask_for_turn(Session *session, char line[PLAY_LINE_SIZE])
{
    session->asked_us = clock_now_us();
    write_prompt(&session->screen, session);
    char *typed = ask(session, buffer_text(&session->screen), line);
    buffer_clear(&session->screen);
    return typed;
}
