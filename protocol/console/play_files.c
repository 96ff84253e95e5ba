/* The games of `sente play` in files: --record, --json, load and save. */
#include "protocol/console/input_queue.h"
#include "protocol/console/output_kinds.h"
#include "protocol/console/play_session.h"
#include "protocol/formats/appraisal.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/json.h"
#include "protocol/formats/move_list.h"
#include "protocol/formats/names.h"
#include "protocol/formats/opening_words.h"
#include "protocol/formats/psq.h"
#include "protocol/formats/sgf_seal.h"
#include "protocol/formats/sgf_write.h"
#include "protocol/terminal/terminal.h"

#include <string.h>

static void print_json(const Game *game)
{
    static const char *const RESULTS[] = {[RESULT_NONE] = "unfinished",
                                          [RESULT_BLACK_WINS] = "black",
                                          [RESULT_WHITE_WINS] = "white",
                                          [RESULT_DRAW] = "draw"};
    Buffer text = {0};
    Json json = {.out = &text};
    json_begin_object(&json, NULL);
    json_text(&json, "rule", rule_name(game->position.rule));
    json_integer(&json, "width", game->position.grid.width);
    json_integer(&json, "height", game->position.grid.height);
    json_text(&json, "black", game->names[BLACK]);
    json_text(&json, "white", game->names[WHITE]);
    json_cells(&json, "moves", game->position.moves.points, game->position.moves.count);
    if (game->opening.rule != OPENING_FREE)
        json_text(&json, "opening", opening_rule_name(game->opening.rule));
    if (game->opening.now.offer_count > 0)
        json_cells(&json, "offers", game->opening.offers, game->opening.now.offer_count);
    json_text(&json, "result", RESULTS[game->result]);
    json_text(&json, "reason", game->reason);
    json_end_object(&json);
    terminal_print(stdout, &text);
    buffer_free(&text);
}

/* A game is not held back in case its end is undone: closing the terminal would lose it. */
bool session_record(Session *session, bool is_left, Error *error)
{
    const bool is_due =
        game_is_over(&session->game) || (is_left && session->game.position.moves.count > 0);
    if (session->is_unscored || !is_due)
        return true;

    Game game = session->game;
    Buffer text = {0};
    game_note_outcome(&game);
    memset(game.ms, 0, sizeof game.ms);
    sgf_write_game(&text, &game); /* Without times and names, which make no new game. */
    const bool is_new = strcmp(buffer_text(&text), buffer_text(&session->recorded)) != 0;
    buffer_free(&session->recorded);
    session->recorded = text;
    if (!is_new)
        return true;

    Buffer named = {0};
    session_game(session, &game);
    sgf_write_game(&named, &game);
    const bool is_recorded = journal_append(&session->record, &named, error);
    if (!is_recorded)
        session->record_error = *error;
    buffer_free(&named);
    if (session->options.is_json)
        print_json(&game);
    return is_recorded;
}

static bool read_first_game(const Session *session, const char *source, QueuedGame *first,
                            Error *error)
{
    PathList sources = {0};
    if (!path_list_add(&sources, source))
        return error_set(error, "out of memory");
    InputQueue queue;
    input_queue_start(&queue, &sources, &session->options);
    input_queue_next(&queue, first);
    terminal_print(stderr, &first->notes);
    if (!first->is_bad && queue.has_ahead)
        terminal_print_line(screen_stream(session),
                            "%s holds several games; this is the first. --game N picks another.",
                            source);
    if (!first->is_bad && queue.has_ahead && queue.file.format == &MOVE_LIST_FORMAT)
        terminal_print_line(screen_stream(session), "If its lines are one game, add --one-game.");
    queued_game_free(first);
    input_queue_close(&queue);
    path_list_free(&sources);
    if (first->is_bad)
        *error = first->error;
    return !first->is_bad;
}

/* A person who saved a game against the engine gets the same colour back. In any other position
 * the next move is theirs, unless the flags gave them a colour. */
static int black_side_for(const Session *session, const Game *game)
{
    const int black = side_with(session, BLACK);
    if (session->sides[0].is_engine == session->sides[1].is_engine)
        return black;
    const bool was_engine = ascii_starts_with(game->names[BLACK], ENGINE_NAME);
    if (was_engine != ascii_starts_with(game->names[WHITE], ENGINE_NAME))
        return session->sides[0].is_engine == was_engine ? 0 : 1;

    const bool stays =
        session->has_given_sides || game_is_over(game) ||
        !session->sides[black ^ (int)opening_actor(&game->opening, game->position.to_move)]
             .is_engine;
    return stays ? black : 1 - black;
}

/* The level is read from the name that side_name made, since every format keeps names. */
static void restore_levels(Session *session)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *name = session->game.names[colour];
        const char *mark = ascii_starts_with(name, ENGINE_NAME) ? strstr(name, LEVEL_MARK) : NULL;
        const char *digits = mark ? mark + strlen(LEVEL_MARK) : "";
        int64_t level = 0;
        if (ascii_scan_integer(&digits, &level) && level >= 1 && level <= MAX_LEVEL)
            session->sides[side_with(session, colour)].level = (int)level;
    }
}

/* The first game must fit --opening. One that is loaded later need not. */
static bool put_under_opening(const Session *session, Game *game, Error *error)
{
    return session->asked_us != 0 || options_apply_opening(&session->options, game, error);
}

bool session_load(Session *session, const char *source, Error *error)
{
    QueuedGame first;
    if (ascii_equals(source, "-"))
        return error_set(error, "the standard input is for moves, not for a game");
    if (!read_first_game(session, source, &first, error) ||
        !put_under_opening(session, &first.game, error) || !session_record(session, true, error))
        return false;
    game_rewind(&first.game, game_outcome(&first.game).move_count);
    session_take_up(session, &first.game,
                    black_side_for(session, &first.game) ^ (int)first.game.opening.now.black);
    if (!session->has_given_levels)
        restore_levels(session);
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
    if (output.kind == &OUTPUT_SAVED_PSQ) {
        is_saved = psq_write(&text, &game, error);
    } else {
        sgf_write_game(&text, &game);
        sgf_seal(&text);
    }
    is_saved = is_saved && output_save(&output, &text, error);
    buffer_free(&text);
    return is_saved;
}
