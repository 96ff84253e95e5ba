/* The sides of a match, its score, and its games in files. */
#include "engine/platform/utf8.h"
#include "protocol/console/input_queue.h"
#include "protocol/console/output_kinds.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/psq.h"
#include "protocol/formats/sgf_write.h"
#include "protocol/terminal/terminal.h"

#include <string.h>

#define LEVEL_MARK " (level "

SideName side_name(const Session *session, Seat seat)
{
    const Side *side = &session->sides[seat];
    const bool are_alike = side->is_engine == session->sides[other_seat(seat)].is_engine;
    const char *number = !are_alike ? "" : seat == 0 ? " 1" : " 2";
    SideName name;
    if (side->is_engine)
        (void)snprintf(name.text, sizeof name.text, ENGINE_NAME "%s" LEVEL_MARK "%d)", number,
                       side->level);
    else
        (void)snprintf(name.text, sizeof name.text, "Player%s", number);
    return name;
}

bool session_has_person(const Session *session)
{
    return !session->sides[0].is_engine || !session->sides[1].is_engine;
}

static bool has_scored_result(const Session *session)
{
    return round_step(&session->round) == STEP_OVER && !session->is_unscored;
}

int session_half_points(const Session *session, Seat seat)
{
    const int before = session->sides[seat].half_points;
    const GameResult result = session->round.game.result;
    if (!has_scored_result(session))
        return before;
    if (result == RESULT_DRAW)
        return before + 1;
    return before + (result == result_won_by(seat == session->round.black ? BLACK : WHITE) ? 2 : 0);
}

bool session_is_decided(const Session *session)
{
    if (session->best_of == 0)
        return false;
    const int games_left = session->best_of - session->games_played - has_scored_result(session);
    const int lead = abs(session_half_points(session, 0) - session_half_points(session, 1));
    return games_left == 0 || lead > 2 * games_left;
}

void session_game(const Session *session, Game *game)
{
    round_game(&session->round, game);
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        if (!session->is_unscored || !game->names[colour][0])
            utf8_copy_line(game->names[colour], GAME_TEXT_SIZE,
                           side_name(session, round_seat_of(&session->round, colour)).text);
}

static void begin_round(Session *session)
{
    session->is_unscored = round_step(&session->round) == STEP_OVER;
    session->saved_path[0] = '\0';
    session->needs_drawing = true;
    buffer_clear(&session->recorded);
}

void session_next_game(Session *session)
{
    Seat opener = session->round.opener;
    if (has_scored_result(session)) {
        const bool is_decided = session_is_decided(session);
        for (Seat seat = 0; seat < SEAT_COUNT; seat++)
            session->sides[seat].half_points = is_decided ? 0 : session_half_points(session, seat);
        session->games_played = is_decided ? 0 : session->games_played + 1;
        opener = other_seat(opener);
    }
    round_start(&session->round, &session->first_position, opener, session->is_swap2);
    begin_round(session);
}

static bool read_first_game(const Session *session, const char *source, QueuedGame *first,
                            Error *error)
{
    PathList sources = {0};
    if (!path_list_add(&sources, source))
        return error_set(error, "out of memory");
    InputQueue queue;
    input_queue_start(&queue, &sources, &session->options.game);
    input_queue_next(&queue, first);
    if (!first->is_bad && queue.has_ahead)
        terminal_print_line(screen_stream(session), "%s holds several games; this is the first.",
                            source);
    input_queue_close(&queue);
    path_list_free(&sources);
    if (first->is_bad)
        *error = first->error;
    return !first->is_bad;
}

static void take_up(Round *round, const Game *game, Seat black)
{
    round_start(round, game, black, false);
    round_rewind(round, game_outcome(game).move_count);
}

/* A person who saved a game against the engine gets the same colour back. In any other position
 * the next move is theirs, unless the flags gave them a colour. */
static Seat black_seat_for(const Session *session, const Game *game)
{
    const Seat black = session->round.black;
    if (session->sides[0].is_engine == session->sides[1].is_engine)
        return black;
    const bool was_engine = ascii_starts_with(game->names[BLACK], ENGINE_NAME);
    if (was_engine != ascii_starts_with(game->names[WHITE], ENGINE_NAME))
        return session->sides[0].is_engine == was_engine ? 0 : 1;

    Round round;
    take_up(&round, game, black);
    const bool stays = session->has_given_sides || round_step(&round) == STEP_OVER ||
                       !session->sides[round_actor(&round)].is_engine;
    return stays ? black : other_seat(black);
}

/* The level is read from the name that side_name made, since every format keeps names. */
static void restore_levels(Session *session)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *name = session->round.game.names[colour];
        const char *mark = ascii_starts_with(name, ENGINE_NAME) ? strstr(name, LEVEL_MARK) : NULL;
        const char *digits = mark ? mark + strlen(LEVEL_MARK) : "";
        int64_t level = 0;
        if (ascii_scan_integer(&digits, &level) && level >= 1 && level <= MAX_LEVEL)
            session->sides[round_seat_of(&session->round, colour)].level = (int)level;
    }
}

bool session_load(Session *session, const char *source, Error *error)
{
    QueuedGame first;
    if (ascii_equals(source, "-"))
        return error_set(error, "the standard input is for moves, not for a game");
    if (!read_first_game(session, source, &first, error) || !session_record(session, true, error))
        return false;
    const Seat black = black_seat_for(session, &first.game);
    if (has_scored_result(session))
        session_next_game(session);
    input_warn_of_later_moves(first.source, input_later_moves(&first.game));
    take_up(&session->round, &first.game, black);
    if (!session->has_given_levels)
        restore_levels(session);
    begin_round(session);
    return true;
}

static OutputFile saved_game_at(const char *path)
{
    return (OutputFile){.path = path,
                        .kind =
                            ascii_ends_with(path, ".psq") ? &OUTPUT_SAVED_PSQ : &OUTPUT_SAVED_SGF};
}

bool session_can_save(const Session *session, const char *path, Error *error)
{
    if (session->record_path && file_is_same(path, session->record_path))
        return error_set(error, "%s is the --record file, and saving would replace its games",
                         path);
    const OutputFile output = saved_game_at(path);
    return (output.kind == &OUTPUT_SAVED_PSQ || sgf_check_name(path, error)) &&
           outputs_check(&output, 1, NULL, 0, error);
}

bool session_save(const Session *session, const char *path, Error *error)
{
    const OutputFile output = saved_game_at(path);
    Game game;
    session_game(session, &game);
    Buffer text = {0};
    bool is_saved = true;
    if (output.kind == &OUTPUT_SAVED_PSQ)
        is_saved = psq_write(&text, &game, error);
    else
        sgf_write_game(&text, &game);
    is_saved = is_saved && output_save(&output, &text, error);
    buffer_free(&text);
    return is_saved;
}
