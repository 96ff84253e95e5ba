/* What `sente play` shows and asks. */
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/line_splitter.h"
#include "protocol/formats/names.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"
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
    LineSplitter splitter = {0};
    interrupt_defer_and_wake();
    int byte = interrupt_is_pending() ? EOF : getchar();
    const bool has_line = byte != EOF;
    for (*is_too_long = false; byte != EOF && byte != '\n'; byte = getchar()) {
        line_splitter_add(&splitter, (char)(byte < ' ' ? ' ' : byte), PLAY_LINE_SIZE - 1);
        *is_too_long = splitter.is_cut;
    }
    (void)snprintf(line, PLAY_LINE_SIZE, "%s", line_splitter_add(&splitter, '\n', 0));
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
        if (!terminal_has_keyboard())
            terminal_print_line(screen_stream(session), "%.200s", line);
        if (!is_too_long)
            return line;
        say(session, "That line is too long.\n");
    }
}

void draw_board(Session *session, int move_count, const Point *hint)
{
    const Position position = game_position(&session->game, move_count);
    BoardView view;
    board_view_start(&view, &position);
    if (session->shows_numbers)
        board_view_number_moves(&view, &position, 0);
    if (session->shows_fouls)
        board_view_mark_fouls(&view, position.rule);
    const Game *game = &session->game;
    const char *legend = NULL;
    if (move_count == game->position.moves.count && !game_is_over(game)) {
        legend = board_view_mark_offers(&view, &game->opening);
        if (!legend && !session->sides[acting_side(session)].is_engine)
            legend = board_view_mark_zone(&view, &game->opening);
    }
    if (hint)
        board_view_label(&view, *hint, TONE_ACCENT, "?");

    buffer_add_char(&session->screen, '\n');
    board_view_draw(&view, session->has_colour, &session->screen);
    if (session->shows_fouls)
        write_fouls(&session->screen, &position.grid, position.rule);
    if (legend)
        buffer_printf(&session->screen, "%s\n", legend);
    buffer_add_char(&session->screen, '\n');
    terminal_print(screen_stream(session), &session->screen);
    session->needs_drawing = false;
}

static void announce_colours(const Session *session)
{
    say(session, "%s is Black%s, %s is White%s.\n",
        side_name(session, side_with(session, BLACK)).text, session->has_colour ? "" : " (X)",
        side_name(session, side_with(session, WHITE)).text, session->has_colour ? "" : " (O)");
}

static void announce_opening_name(const Session *session)
{
    const Position *position = &session->game.position;
    const char *name = position->rule == RULE_RENJU ? opening_name(position) : NULL;
    if (name)
        say(session, "Opening: %s.\n", name);
}

void announce_game(const Session *session)
{
    const Game *game = &session->game;
    if (session->best_of > 1)
        say(session, "Game %d, best of %d: ", session->games_played + 1, session->best_of);
    else
        say(session, "Game: ");
    say(session, "%s. ", board_phrase(game->position.rule, &game->position.grid).text);
    if (game->position.moves.count == 0 && opening_step_ahead(&game->opening, ACTION_TAKE_BLACK))
        say(session, "%s opens.\n", side_name(session, session->opener).text);
    else
        announce_colours(session);
    if (!game_is_in_free_play(game))
        say(session, "%s: %s\n", opening_rule_title(game->opening.rule),
            opening_rule_summary(game->opening.rule));
    announce_opening_name(session);
}

void announce_progress(Session *session, const Game *before)
{
    const Opening *opening = &session->game.opening;
    const OpeningStep *step = opening_step(opening);
    session->needs_drawing |=
        step && step->within && !session->sides[acting_side(session)].is_engine;
    if (!opening_name(&before->position))
        announce_opening_name(session);
    if (game_allows(before, ACTION_TAKE_BLACK) &&
        opening->history[before->opening.count].action != ACTION_ADD_STONES)
        announce_colours(session);
}

void announce_result(const Session *session)
{
    const GameOutcome outcome = game_outcome(&session->game);
    say(session, "%s: %s.\n", outcome.result == RESULT_DRAW ? "Draw" : result_name(outcome.result),
        outcome_phrase(&session->game, outcome).text);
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
    const Game *game = &session->game;
    if (game_is_over(game))
        buffer_printf(out, "%s, undo, replay, save or quit",
                      session_is_decided(session) ? "new" : "next");
    else
        buffer_printf(out, "%s, %s", side_name(session, acting_side(session)).text,
                      opening_prompt(game).text);
}

char *ask_for_turn(Session *session, char line[PLAY_LINE_SIZE])
{
    session->asked_us = clock_now_us();
    write_prompt(&session->screen, session);
    char *typed = ask(session, buffer_text(&session->screen), line);
    buffer_clear(&session->screen);
    return typed;
}

static const char REPLAY_HELP[] =
    "Enter: forward, b: back, a number: that move, play: go on from here, "
    "done: leave the replay.\n";

static void show_move(Session *session, int shown)
{
    const Game *game = &session->game;
    draw_board(session, shown, NULL);
    if (shown > 0)
        say(session, "Move %d of %d: %s %s\n", shown, game->position.moves.count,
            colour_name(position_mover(&game->position, shown - 1)),
            cell_name(game->position.moves.points[shown - 1]).text);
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
    const int move_count = session->game.position.moves.count;
    int shown = 0;
    show_move(session, shown);
    say(session, "%s", REPLAY_HELP);
    for (;;) {
        char line[PLAY_LINE_SIZE];
        const char *typed = ask(session, "Replay", line);
        int64_t target = 0;
        session->has_quit = !typed || ascii_equals(typed, "quit");
        if (session->has_quit || ascii_equals(typed, "done"))
            break;
        if (ascii_equals(typed, "play")) {
            game_rewind(&session->game, shown);
            break;
        }
        if (!find_target(typed, shown, &target)) {
            say(session, "%s", REPLAY_HELP);
        } else if (target < 0 || target > move_count) {
            say(session, "The game has moves 1 to %d; 'done' leaves the replay.\n", move_count);
        } else {
            shown = (int)target;
            show_move(session, shown);
        }
    }
    session->needs_drawing = true;
}
