/* Reading and writing a SenteGame. */
#include "protocol/formats/game_file.h"
#include "protocol/formats/sgf_write.h"
#include "protocol/library/game.h"

/* An earlier game that is bad does not hide the later ones. */
static bool read_numbered(GameFile *file, const char *name, int number, Game *record, Error *error)
{
    ReadStatus status = READ_OK;
    for (int count = 0; count < number; count++) {
        const bool was_bad = status == READ_BAD;
        status = game_file_next(file, record, error);
        if (status == READ_END)
            return !was_bad && (count ? error_set(error, "%s ends after game %d", name, count)
                                      : error_set(error, "%s holds no game", name));
    }
    return status == READ_OK;
}

static const char *describe_reading(SenteGame *game, GameFile *file)
{
    const Assumed assumed = file->reading.assumed;
    Game next;
    Error ignored;
    const bool has_more = game_file_next(file, &next, &ignored) != READ_END;
    Json json = answer_begin_object(&game->answer);
    json_text(&json, "format", file->format->name);
    json_bool(&json, "has_more", has_more);
    json_bool(&json, "assumed_rule", assumed.rule);
    json_bool(&json, "assumed_offsets", assumed.offsets);
    json_bool(&json, "replaced_text", assumed.charset);
    return answer_end_object(&game->answer, &json);
}

const char *sente_game_read(SenteGame *game, const char *name, const void *bytes, size_t size,
                            int number)
{
    Error *const error = &game->answer.error;
    if (number < 1) {
        error_set(error, "games are numbered from 1");
        return NULL;
    }
    TextReader *const reader = text_open_memory(name, bytes, size, error);
    if (!reader)
        return NULL;
    GameFile file;
    game_file_start(&file, reader, &game->defaults);
    Game record;
    const char *answer = NULL;
    if (read_numbered(&file, name, number, &record, error)) {
        handle_adopt(game, game_file_take_tree(&file), &record);
        sente_game_go(game, tree_main_end(&game->tree));
        answer = describe_reading(game, &file);
    }
    game_file_close(&file);
    return answer;
}

const char *sente_game_write(SenteGame *game, const char *name, size_t *size)
{
    Answer *const answer = &game->answer;
    const GameFormat *const format = game_format_named(name);
    if (!format || !format->write) {
        error_set(&answer->error, "cannot write %s: use .sgf, .lib, .psq or .txt", name);
        return NULL;
    }
    Game record;
    if (!handle_record(game, &record, &answer->error) ||
        !format->write(answer_start(answer), &record, &game->tree, NULL, &answer->error))
        return NULL;
    if (size)
        *size = answer->text.length;
    return answer_text(answer);
}

const char *sente_game_write_line(SenteGame *game)
{
    GameTree line = {0};
    Buffer *const out = answer_start(&game->answer);
    if (tree_from_game(&line, &game->now))
        sgf_write_tree(out, &game->now, &line);
    else
        out->has_failed = true;
    tree_free(&line);
    return answer_text(&game->answer);
}
