/* `sente play`: games in the terminal. */
#include "engine/game/opening_notes.h"
#include "engine/platform/clock.h"
#include "engine/platform/interrupt.h"
#include "protocol/console/commands.h"
#include "protocol/console/output_kinds.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/sgf_write.h"
#include "protocol/terminal/terminal.h"

enum { DEFAULT_MS = 1000, MAX_BEST_OF = 9999 };
enum { NOT_GIVEN = -1, KIND_HUMAN, KIND_ENGINE };
enum { STYLE_COLOUR, STYLE_PLAIN };

/* Naming one side gives the other to the other kind: "--white human" is a game as White. */
static void assign_sides(Session *session, int black, int white)
{
    session->sides[0].is_engine = black == NOT_GIVEN ? white == KIND_HUMAN : black == KIND_ENGINE;
    session->sides[1].is_engine =
        white == NOT_GIVEN ? !session->sides[0].is_engine : white == KIND_ENGINE;
    session->has_given_sides = black != NOT_GIVEN || white != NOT_GIVEN;
}

/* A level that is not given is 0. Returns NULL, or why a given one would have no effect. */
static const char *set_levels(Session *session, int level, int second_level)
{
    Side *sides = session->sides;
    session->has_given_levels = level || second_level;
    sides[0].level = level ? level : MAX_LEVEL;
    sides[1].level = second_level ? second_level : sides[0].level;
    if (second_level && !sides[1].is_engine)
        return "--second-level needs --white engine";
    if (level && !sides[0].is_engine && (second_level || !sides[1].is_engine))
        return "--level has no engine to set";
    return NULL;
}

static bool parse_flags(Invocation *invocation, Session *session, ExitStatus *status)
{
    int black = NOT_GIVEN, white = NOT_GIVEN, variety = NOT_GIVEN;
    int style = NOT_GIVEN;
    int64_t level = 0, second_level = 0, best_of = 0, seed = clock_now_us();
    bool hides_fouls = false, is_swap2 = false;
    const char *opening = NULL;
    const Flag flags[] = {
        {"--black", "human|engine", "who has Black first, or opens the game (default human)",
         .choice = &black},
        {"--white", "human|engine", "who has White first (default: the other kind)",
         .choice = &white},
        {"--level", "1..10", "the engine's strength (default 10)", .integer = &level, .min = 1,
         .max = MAX_LEVEL},
        {"--second-level", "N", "that of the engine which has White first",
         .integer = &second_level, .min = 1, .max = MAX_LEVEL},
        {"--variety", "fixed|moderate|rich", "its choice among equal moves (default moderate)",
         .choice = &variety},
        {"--seed", "N", "makes those choices repeatable", .integer = &seed},
        {"--opening", "RULE", OPENING_RULE_NAMES, .text = &opening},
        {"--swap2", NULL, "open with Swap2, under the rule as it is", .is_given = &is_swap2},
        {"--best-of", "N", "a match, with the colours swapped after each game", .integer = &best_of,
         .min = 1, .max = MAX_BEST_OF},
        {"--numbers", NULL, "show move numbers", .is_given = &session->shows_numbers},
        {"--hide-forbidden", NULL, "do not mark renju's forbidden points",
         .is_given = &hides_fouls},
        {"--style", "colour|plain", "how the board is drawn", .choice = &style},
        {"--db", "FILE", "play from this analysis database, as an opening book",
         .text = &session->book.path},
        {"--record", "FILE", "add each game to this SGF file", .text = &session->record_path},
        {0},
    };
    if (!options_parse(invocation, flags, &session->options, status))
        return false;
    assign_sides(session, black, white);
    const char *misuse = set_levels(session, (int)level, (int)second_level);
    if (!misuse && variety != NOT_GIVEN && !session->sides[0].is_engine &&
        !session->sides[1].is_engine)
        misuse = "--variety needs an engine to play";
    Error error;
    if (!misuse && !options_set_opening(&session->options, opening, &error))
        misuse = error.message;
    if (!misuse && is_swap2 && opening && session->options.opening.rule != OPENING_SWAP2)
        misuse = "give --swap2 or --opening, not both";
    if (misuse) {
        *status = invocation_misuse(invocation, "%s", misuse);
        return false;
    }
    if (is_swap2)
        session->options.opening.rule = OPENING_SWAP2;
    session->limits = options_limits(&session->options, DEFAULT_MS);
    session->variety = variety == NOT_GIVEN ? VARIETY_MODERATE : (Variety)variety;
    session->random.state = (uint64_t)seed;
    session->best_of = best_of || session_has_person(session) ? (int)best_of : 1;
    session->shows_fouls = !hides_fouls;
    session->has_colour =
        style == NOT_GIVEN ? terminal_has_colour(screen_stream(session)) : style == STYLE_COLOUR;
    return true;
}

/* Later games start as a loaded one did or, if that is over, afresh under its rules. */
static void take_up_first_position(Session *session)
{
    const Game *game = &session->game;
    if (!session->is_unscored) {
        session->first_position = *game;
        return;
    }
    const Grid *grid = &game->position.grid;
    game_start(&session->first_position, game->position.rule, grid->width, grid->height);
    session->first_position.position.rows = game->position.rows;
    game_enter_opening(&session->first_position, game->opening.rule);
}

static bool set_up(const Invocation *invocation, Session *session, Error *error)
{
    const GameDefaults *board = &session->options.game;
    game_start_by(&session->first_position, board);
    game_enter_opening(&session->first_position, session->options.opening.rule);
    session->is_unscored = true; /* There is no game yet. */
    session_next_game(session);
    if (invocation->count == 1) {
        if (!session_load(session, invocation->arguments[0], error))
            return false;
        take_up_first_position(session);
    }
    session->options.selection = (Selection){0}; /* It is not for the games of `load`. */
    return database_open(&session->book, STORE_READ, &session->options, NULL, error) &&
           engines_prepare(session, error);
}

static void take_persons_turn(Session *session)
{
    char line[PLAY_LINE_SIZE];
    char *typed = ask_for_turn(session, line);
    Error error;
    if (typed && !obey(session, typed, &error))
        say(session, "Sorry: %s.\n", error.message);
    /* A loaded game that is taken up again counts as any other. */
    if (!game_is_over(&session->game))
        session->is_unscored = false;
}

static bool take_turn(Session *session, Error *error)
{
    const bool is_over = game_is_over(&session->game);
    if (session->needs_drawing) {
        draw_board(session, session->game.position.moves.count, NULL);
        if (is_over)
            announce_result(session);
    }
    if (!is_over && session->sides[acting_side(session)].is_engine)
        return engine_take_turn(session, error);
    if (session_has_person(session)) {
        take_persons_turn(session);
        return true;
    }
    session->has_quit = session_is_decided(session) || session->is_unscored || ferror(stdout);
    if (session->has_quit)
        return true;
    session_next_game(session);
    announce_game(session);
    return engines_prepare(session, error);
}

static bool play_turns(Session *session, Error *error)
{
    while (!session->has_quit) {
        const bool is_well = take_turn(session, error);
        session->has_quit |= !is_well || interrupt_is_pending();
        Error cause;
        if (!session_record(session, session->has_quit, &cause)) {
            session->has_quit |= !session_has_person(session);
            if (!session->has_quit)
                say(session, "Sorry: %s. Type save FILE to keep this game.\n", cause.message);
        }
        if (!is_well)
            return false;
    }
    *error = session->record_error;
    return !error->message[0] && (!interrupt_is_pending() || error_set(error, "interrupted"));
}

static bool play_match(Session *session, Error *error)
{
    const OutputFile record = {session->record_path, &SGF_COLLECTION_KIND, .is_appended = true};
    if (!outputs_check(&record, 1, NULL, 0, error) ||
        !output_open(&record, &session->record, error))
        return false;
    interrupt_watch_start(&session->watch);
    announce_game(session);
    if (session_has_person(session))
        say(session, "Type a cell such as h8, or help.\n");
    const bool is_well = play_turns(session, error);
    interrupt_watch_end(&session->watch);
    journal_close(&session->record);
    return is_well;
}

static ExitStatus run(Invocation *invocation, Session *session)
{
    ExitStatus status;
    if (!parse_flags(invocation, session, &status))
        return status;
    if (invocation->count > 1)
        return invocation_misuse(invocation, "give at most one game or position to start from");
    Error error;
    if (session->record_path && !sgf_check_name(session->record_path, &error))
        return invocation_misuse(invocation, "%s", error.message);
    if (!set_up(invocation, session, &error) || !play_match(session, &error))
        return invocation_fail(invocation, "%s", error.message);
    return STATUS_DONE;
}

ExitStatus command_play(Invocation *invocation)
{
    Session session = {0};
    const ExitStatus status = run(invocation, &session);
    player_destroy(session.sides[0].player);
    player_destroy(session.sides[1].player);
    player_destroy(session.adviser);
    buffer_free(&session.recorded);
    buffer_free(&session.screen);
    free(session.undone);
    return database_close(&session.book, invocation, status);
}
