/* What a person can type in `sente play`. */
#include "engine/platform/clock.h"
#include "engine/platform/file.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/pos.h"
#include "protocol/terminal/terminal.h"

#include <string.h>

enum { MAX_THINK_MS = 3600 * 1000 };

static bool check_not_over(const Session *session, Error *error)
{
    return !game_is_over(&session->game) || error_set(error, "the game is over");
}

/* The cells of a line must lie within one turn. All are played, or none. */
static bool play_cells(Session *session, const char *text, Error *error)
{
    const Game before = session->game;
    Game trial = before;
    MoveList cells = {0};
    if (!check_not_over(session, error))
        return false;
    for (Point point; cell_scan(&text, &point); ascii_scan_letter(&text, ',')) {
        if (cells.count > 0 && game_actor(&trial) != game_actor(&before))
            return error_set(error, "your turn ends before %s", cell_name(point).text);
        if (!game_check_point(&trial, point, error))
            return false;
        game_play(&trial, point, 0);
        moves_add(&cells, point);
    }
    for (int i = 0; i < cells.count; i++)
        session_play(session, cells.points[i], clock_now_us() - session->asked_us);
    announce_progress(session, &before);
    return true;
}

static bool is_cells(const char *text)
{
    for (Point point; cell_scan(&text, &point);)
        ascii_scan_letter(&text, ',');
    return !*text;
}

static bool choose(Session *session, Action action, const char *refusal, Error *error)
{
    const Game before = session->game;
    if (game_is_over(&before) || !game_allows(&before, action))
        return error_set(error, "%s", refusal);
    game_choose(&session->game, action);
    announce_progress(session, &before);
    session->needs_drawing |= game_is_over(&session->game);
    return true;
}

static bool declare(Session *session, int64_t number, Error *error)
{
    Game *game = &session->game;
    const OpeningStep *step = opening_step(&game->opening);
    if (number < step->fewest || number > step->most)
        return step->fewest == step->most
                   ? error_set(error, "only %d fifth moves can be offered", step->most)
                   : error_set(error, "give a number from %d to %d", step->fewest, step->most);
    game_declare(game, (int)number);
    return true;
}

/* One line as typed: the command's word has been taken off. */
typedef struct {
    Session *session;
    const char *argument;
    Error *error;
} TypedCommand;

static bool take_colour(const TypedCommand *typed, Colour colour)
{
    return choose(typed->session, action_taking(colour), "there is no colour to choose now",
                  typed->error);
}

static bool take_black(const TypedCommand *typed)
{
    return take_colour(typed, BLACK);
}

static bool take_white(const TypedCommand *typed)
{
    return take_colour(typed, WHITE);
}

static Colour colour_held(const Game *game)
{
    return opening_actor(&game->opening, game->position.to_move);
}

static bool stay(const TypedCommand *typed)
{
    return take_colour(typed, colour_held(&typed->session->game));
}

static bool swap(const TypedCommand *typed)
{
    return take_colour(typed, opponent(colour_held(&typed->session->game)));
}

static bool offer(const TypedCommand *typed)
{
    const Game *game = &typed->session->game;
    if (!game_allows(game, ACTION_TAKE_BLACK) || !game_allows(game, ACTION_DECLARE))
        return error_set(typed->error, "that is a choice only after stone 4 of Taraguchi-10");
    return choose(typed->session, ACTION_DECLARE, "the game is over", typed->error);
}

static bool pass(const TypedCommand *typed)
{
    return check_not_over(typed->session, typed->error) &&
           choose(typed->session, ACTION_PASS,
                  "a player may pass only in renju, after the opening and the third move",
                  typed->error);
}

static bool add_two(const TypedCommand *typed)
{
    return choose(typed->session, ACTION_ADD_STONES,
                  "stones can be added only as Swap2's first choice", typed->error);
}

/* Goes back to the last thing that a person did, so the engine's replies go with it. */
static bool undo(const TypedCommand *typed)
{
    Session *session = typed->session;
    Game earlier = session->game;
    do {
        if (!game_undo(&earlier))
            return error_set(typed->error, "there is nothing to undo");
    } while (session->sides[session->opener ^ (int)game_actor(&earlier)].is_engine);
    Game *undone = array_grow(session->undone, session->undone_count, &session->undone_capacity,
                              sizeof *undone);
    if (!undone)
        return error_set(typed->error, "out of memory");
    session->undone = undone;
    undone[session->undone_count++] = session->game;
    session->game = earlier;
    session->needs_drawing = true;
    return true;
}

static bool redo(const TypedCommand *typed)
{
    Session *session = typed->session;
    if (session->undone_count == 0)
        return error_set(typed->error, "there is nothing to redo");
    session->game = session->undone[--session->undone_count];
    session->needs_drawing = true;
    return true;
}

static bool analyze(const TypedCommand *typed)
{
    return check_not_over(typed->session, typed->error) &&
           engine_list_best_moves(typed->session, typed->error);
}

static bool list_moves(const TypedCommand *typed)
{
    const Position *position = &typed->session->game.position;
    if (position->moves.count == 0)
        return error_set(typed->error, "there are no moves yet");
    for (int i = 0; i < position->moves.count; i++) {
        const bool has_passed =
            i > 0 && position_mover(position, i) == position_mover(position, i - 1);
        say(typed->session, "%s%s%s", i ? " " : "", has_passed ? "pass " : "",
            cell_name(position->moves.points[i]).text);
    }
    const bool has_passed_last =
        position->to_move == position_mover(position, position->moves.count - 1);
    say(typed->session, "%s\n", has_passed_last ? " pass" : "");
    return true;
}

static bool hint(const TypedCommand *typed)
{
    return check_not_over(typed->session, typed->error) &&
           engine_give_hint(typed->session, typed->error);
}

static bool resign(const TypedCommand *typed)
{
    if (!check_not_over(typed->session, typed->error))
        return false;
    typed->session->game.has_resigned = true;
    typed->session->needs_drawing = true;
    return true;
}

static bool new_game(const TypedCommand *typed)
{
    if (!session_record(typed->session, true, typed->error))
        return false;
    session_next_game(typed->session);
    announce_game(typed->session);
    return engines_prepare(typed->session, typed->error);
}

static bool next_game(const TypedCommand *typed)
{
    if (!game_is_over(&typed->session->game))
        return error_set(typed->error, "this game is not over; resign it, or type new to restart");
    return new_game(typed);
}

static bool set_time(const TypedCommand *typed)
{
    int64_t ms = 0;
    if (!flags_parse_duration(typed->argument, &ms) || ms < 1 || ms > MAX_THINK_MS)
        return error_set(typed->error,
                         "give milliseconds from 1 to %d, or a time such as 10s or 2m",
                         MAX_THINK_MS);
    typed->session->limits = (Limits){.turn_ms = ms};
    say(typed->session, "The engine thinks for at most %d ms.\n", (int)ms);
    return engines_prepare(typed->session, typed->error);
}

static bool set_level(const TypedCommand *typed)
{
    int64_t number = 0;
    if (!ascii_parse_integer(typed->argument, &number) || number < 1 || number > MAX_LEVEL)
        return error_set(typed->error, "give a level from 1 to %d", MAX_LEVEL);
    const int level = (int)number;
    typed->session->sides[0].level = typed->session->sides[1].level = level;
    say(typed->session, "The engine plays at level %d.\n", level);
    return engines_prepare(typed->session, typed->error);
}

static bool redraw(const TypedCommand *typed)
{
    typed->session->needs_drawing = true;
    return true;
}

static bool toggle_numbers(const TypedCommand *typed)
{
    typed->session->shows_numbers = !typed->session->shows_numbers;
    return redraw(typed);
}

static bool toggle_fouls(const TypedCommand *typed)
{
    typed->session->shows_fouls = !typed->session->shows_fouls;
    return redraw(typed);
}

static bool toggle_style(const TypedCommand *typed)
{
    typed->session->has_colour = !typed->session->has_colour;
    return redraw(typed);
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

static bool save(const TypedCommand *typed)
{
    Session *session = typed->session;
    char path[PLAY_LINE_SIZE];
    (void)snprintf(path, sizeof path, "%s",
                   *typed->argument ? typed->argument : session->saved_path);
    if (!*path)
        find_unused_path(path);
    if (!session_can_save(session, path, typed->error))
        return false;
    if (!may_write(session, path))
        return error_set(typed->error, "the game was not saved");
    if (!session_save(session, path, typed->error))
        return false;
    memcpy(session->saved_path, path, sizeof path);
    terminal_print_line(screen_stream(session), "Saved as %s.", path);
    return true;
}

static bool load(const TypedCommand *typed)
{
    if (!*typed->argument)
        return error_set(typed->error, "give a file, or moves such as h8i9");
    if (!session_load(typed->session, typed->argument, typed->error))
        return false;
    announce_game(typed->session);
    return engines_prepare(typed->session, typed->error);
}

static bool replay(const TypedCommand *typed)
{
    if (typed->session->game.position.moves.count == 0)
        return error_set(typed->error, "there are no moves to replay");
    replay_game(typed->session);
    return true;
}

static bool quit(const TypedCommand *typed)
{
    typed->session->has_quit = true;
    return true;
}

static bool help(const TypedCommand *typed);

static const struct {
    const char *word;
    const char *argument; /* NULL when it takes none. */
    const char *help;     /* NULL for a word that the prompts explain, or a synonym. */
    bool (*run)(const TypedCommand *typed);
} COMMANDS[] = {
    {"undo", NULL, "take back your last move, and the engine's reply", undo},
    {"redo", NULL, "bring back what undo took", redo},
    {"hint", NULL, "show the best move", hint},
    {"analyze", NULL, "list the best moves, with win rates and lines", analyze},
    {"moves", NULL, "list the game's moves", list_moves},
    {"pass", NULL, "pass, in renju; two passes in a row draw", pass},
    {"resign", NULL, "give this game up", resign},
    {"new", NULL, "start the next game, or this one again", new_game},
    {"time", "TIME", "set the engine's time for a move, as 500 (ms) or 10s", set_time},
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
    {"analyse", NULL, NULL, analyze},
    {"exit", NULL, NULL, quit},
    {"next", NULL, NULL, next_game},
    {"black", NULL, NULL, take_black},
    {"white", NULL, NULL, take_white},
    {"stay", NULL, NULL, stay},
    {"swap", NULL, NULL, swap},
    {"add", NULL, NULL, add_two},
    {"offer", NULL, NULL, offer},
};
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static bool help(const TypedCommand *typed)
{
    say(typed->session, "  %-12s play there: a column's letter and a row's number\n", "h8");
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (COMMANDS[i].help)
            say(typed->session, "  %s %-*s %s\n", COMMANDS[i].word,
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

static bool carry_out(Session *session, char *line, Error *error)
{
    int64_t number = 0;
    if (!*line)
        return true;
    if (is_cells(line))
        return play_cells(session, line, error);
    if (game_allows(&session->game, ACTION_DECLARE) && ascii_parse_integer(line, &number))
        return check_not_over(session, error) && declare(session, number, error);

    const size_t length = strcspn(line, " ");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strlen(COMMANDS[i].word) != length || !ascii_starts_with(line, COMMANDS[i].word))
            continue;
        const TypedCommand typed = {session, without_quotes(ascii_trim(line + length)), error};
        if (*typed.argument && !COMMANDS[i].argument)
            return error_set(error, "%s takes nothing after it", COMMANDS[i].word);
        return COMMANDS[i].run(&typed);
    }
    return error_set(error, "'%.40s' is neither a cell such as h8 nor a command; try help", line);
}

/* Any change of the game but by undo and redo leaves nothing to redo. */
bool obey(Session *session, char *line, Error *error)
{
    unsigned char before[sizeof session->game];
    memcpy(before, &session->game, sizeof before);
    const int undone_count = session->undone_count;
    const bool is_done = carry_out(session, line, error);
    if (session->undone_count == undone_count &&
        memcmp(before, (const unsigned char *)&session->game, sizeof before) != 0)
        session->undone_count = 0;
    return is_done;
}
