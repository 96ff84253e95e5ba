/* The results of `sente play`: --record and --json. */
#include "protocol/console/play_session.h"
#include "protocol/formats/json.h"
#include "protocol/formats/names.h"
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
    json_text(&json, "rule", rule_name(game->rule));
    json_integer(&json, "width", game->setup.width);
    json_integer(&json, "height", game->setup.height);
    json_text(&json, "black", game->names[BLACK]);
    json_text(&json, "white", game->names[WHITE]);
    json_begin_list(&json, "moves");
    for (int i = 0; i < game->move_count; i++)
        json_cell(&json, NULL, game->moves[i].point);
    json_end_list(&json);
    json_text(&json, "result", RESULTS[game->result]);
    json_text(&json, "reason", game->reason);
    json_end_object(&json);
    terminal_print(stdout, &text);
    buffer_free(&text);
}

/* A game is not held back in case its end is undone: closing the terminal would lose it. */
bool session_record(Session *session, bool is_left, Error *error)
{
    const Round *round = &session->round;
    const bool is_due = round_step(round) == STEP_OVER || (is_left && round->game.move_count > 0);
    if (session->is_unscored || !is_due)
        return true;

    Game game;
    Buffer text = {0};
    round_game(round, &game);
    for (int i = 0; i < game.move_count; i++)
        game.moves[i].ms = 0;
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
