/* What a person can type in `sente play`. */
#include "engine/platform/clock.h"
#include "engine/platform/file.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/terminal.h"

#include <string.h>

enum { MAX_THINK_MS = 3600 * 1000 };

static bool check_not_over(const Session *session, Error *error)
{
    return round_step(&session->round) != STEP_OVER || error_set(error, "the game is over");
}

static bool play_cell(Session *session, Point point, Error *error)
{
    if (!check_not_over(session, error))
        return false;
    if (round_step(&session->round) == STEP_CHOOSE)
        return error_set(error, "choose first: white lets you move next");
    session->needs_drawing =
        round_play(&session->round, point, clock_now_us() - session->asked_us, error);
    return session->needs_drawing;
}

static bool take_colour(Session *session, Colour colour, Error *error)
{
    if (round_step(&session->round) != STEP_CHOOSE)
        return error_set(error, "there is no colour to choose now");
    round_take_colour(&session->round, colour);
    announce_game(session);
    return true;
}

/* One line as typed: the command's word has been taken off. */
typedef struct {
    Session *session;
    const char *argument;
    Error *error;
} Order;

static bool take_black(const Order *order)
{
    return take_colour(order->session, BLACK, order->error);
}

static bool take_white(const Order *order)
{
    return take_colour(order->session, WHITE, order->error);
}

static bool add_two(const Order *order)
{
    Round *round = &order->session->round;
    if (!round_may_add_two(round))
        return error_set(order->error, "stones can be added only as Swap2's first choice");
    round->adds_two = true;
    return true;
}

/* Goes back to the last thing that a person did, so the engine's replies go with it. */
static bool undo(const Order *order)
{
    Session *session = order->session;
    Round earlier = session->round;
    do {
        if (!round_step_back(&earlier))
            return error_set(order->error, "there is nothing to undo");
    } while (session->sides[round_actor(&earlier)].is_engine);
    session->round = earlier;
    session->needs_drawing = true;
    return true;
}

static bool hint(const Order *order)
{
    return check_not_over(order->session, order->error) &&
           engine_give_hint(order->session, order->error);
}

static bool resign(const Order *order)
{
    if (!check_not_over(order->session, order->error))
        return false;
    round_resign(&order->session->round);
    order->session->needs_drawing = true;
    return true;
}

static bool new_game(const Order *order)
{
    if (!session_record(order->session, true, order->error))
        return false;
    session_next_game(order->session);
    announce_game(order->session);
    return engines_prepare(order->session, order->error);
}

static bool next_game(const Order *order)
{
    if (round_step(&order->session->round) != STEP_OVER)
        return error_set(order->error, "this game is not over; resign it, or type new to restart");
    return new_game(order);
}

static bool read_number(const Order *order, const char *what, int max, int *number)
{
    int64_t value = 0;
    if (!ascii_parse_integer(order->argument, &value) || value < 1 || value > max)
        return error_set(order->error, "give %s from 1 to %d", what, max);
    *number = (int)value;
    return true;
}

static bool set_time(const Order *order)
{
    int ms = 0;
    if (!read_number(order, "milliseconds", MAX_THINK_MS, &ms))
        return false;
    order->session->limits = (Limits){.turn_ms = ms};
    say(order->session, "The engine thinks for at most %d ms.\n", ms);
    return engines_prepare(order->session, order->error);
}

static bool set_level(const Order *order)
{
    int level = 0;
    if (!read_number(order, "a level", MAX_LEVEL, &level))
        return false;
    order->session->sides[0].level = order->session->sides[1].level = level;
    say(order->session, "The engine plays at level %d.\n", level);
    return engines_prepare(order->session, order->error);
}

static bool redraw(const Order *order)
{
    order->session->needs_drawing = true;
    return true;
}

static bool toggle_numbers(const Order *order)
{
    order->session->shows_numbers = !order->session->shows_numbers;
    return redraw(order);
}

static bool toggle_fouls(const Order *order)
{
    order->session->shows_fouls = !order->session->shows_fouls;
    return redraw(order);
}

static bool toggle_style(const Order *order)
{
    order->session->has_colour = !order->session->has_colour;
    return redraw(order);
}

static void find_unused_path(char path[PLAY_LINE_SIZE])
{
    int number = 1;
    do
        (void)snprintf(path, PLAY_LINE_SIZE, "sente-%d.sgf", number++);
    while (file_kind(path) != FILE_ABSENT);
}

/* The file is a saved game. A script cannot be asked, and gets what it says. */
static bool may_write(Session *session, const char *path)
{
    if (file_kind(path) != FILE_PLAIN || strcmp(path, session->saved_path) == 0 ||
        !terminal_has_keyboard())
        return true;
    char line[PLAY_LINE_SIZE];
    const char *answer = ask(session, "That file exists. Replace it? yes or no", line);
    return answer && (ascii_equals(answer, "y") || ascii_equals(answer, "yes"));
}

static bool save(const Order *order)
{
    Session *session = order->session;
    char path[PLAY_LINE_SIZE];
    (void)snprintf(path, sizeof path, "%s",
                   *order->argument ? order->argument : session->saved_path);
    if (!*path)
        find_unused_path(path);
    if (!session_can_save(session, path, order->error))
        return false;
    if (!may_write(session, path))
        return error_set(order->error, "the game was not saved");
    if (!session_save(session, path, order->error))
        return false;
    memcpy(session->saved_path, path, sizeof path);
    terminal_print_line(screen_stream(session), "Saved as %s.", path);
    return true;
}

static bool load(const Order *order)
{
    if (!*order->argument)
        return error_set(order->error, "give a file, or moves such as h8i9");
    if (!session_load(order->session, order->argument, order->error))
        return false;
    announce_game(order->session);
    return engines_prepare(order->session, order->error);
}

static bool replay(const Order *order)
{
    if (order->session->round.game.move_count == 0)
        return error_set(order->error, "there are no moves to replay");
    replay_game(order->session);
    return true;
}

static bool quit(const Order *order)
{
    order->session->has_quit = true;
    return true;
}

static bool help(const Order *order);

static const struct {
    const char *word;
    const char *argument; /* NULL when it takes none. */
    const char *help;     /* NULL for a word that the prompts explain, or a synonym. */
    bool (*run)(const Order *order);
} COMMANDS[] = {
    {"undo", NULL, "take back your last move, and the engine's reply", undo},
    {"hint", NULL, "show the best move", hint},
    {"resign", NULL, "give this game up", resign},
    {"new", NULL, "start the next game, or this one again", new_game},
    {"time", "MS", "set the engine's time for a move", set_time},
    {"level", "N", "set the engine's level, from 1 to 10", set_level},
    {"board", NULL, "draw the board again", redraw},
    {"numbers", NULL, "show or hide move numbers", toggle_numbers},
    {"forbidden", NULL, "show or hide renju's forbidden points", toggle_fouls},
    {"style", NULL, "switch between the colour and the plain board", toggle_style},
    {"save", "[FILE]", "save the game, as SGF or .psq", save},
    {"load", "FILE", "go on with a saved game", load},
    {"replay", NULL, "step through the game", replay},
    {"quit", NULL, "leave", quit},
    {"help", NULL, NULL, help},
    {"?", NULL, NULL, help},
    {"exit", NULL, NULL, quit},
    {"next", NULL, NULL, next_game},
    {"black", NULL, NULL, take_black},
    {"white", NULL, NULL, take_white},
    {"add", NULL, NULL, add_two},
};
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static bool help(const Order *order)
{
    say(order->session, "  %-12s play there: a column's letter and a row's number\n", "h8");
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].help)
            say(order->session, "  %s %-*s %s\n", COMMANDS[i].word,
                11 - (int)strlen(COMMANDS[i].word),
                COMMANDS[i].argument ? COMMANDS[i].argument : "", COMMANDS[i].help);
    return true;
}

/* File managers put quotes around the paths that they copy. */
static const char *without_quotes(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || (text[0] != '"' && text[0] != '\'') || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

bool obey(Session *session, char *line, Error *error)
{
    Point point;
    if (!*line)
        return true;
    if (cell_parse(line, &point))
        return play_cell(session, point, error);

    const size_t length = strcspn(line, " ");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strlen(COMMANDS[i].word) != length || !ascii_starts_with(line, COMMANDS[i].word))
            continue;
        const Order order = {session, without_quotes(ascii_trim(line + length)), error};
        if (*order.argument && !COMMANDS[i].argument)
            return error_set(error, "%s takes nothing after it", COMMANDS[i].word);
        return COMMANDS[i].run(&order);
    }
    return error_set(error, "'%.40s' is neither a cell such as h8 nor a command; try help", line);
}
