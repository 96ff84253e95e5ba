#include "protocol/formats/game_file.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/openings.h"
#include "protocol/formats/psq.h"
#include "protocol/formats/sgf_game.h"

static GameFormat detect_format(TextReader *reader)
{
    text_skip_blanks(reader);
    if (text_looks_at(reader, "("))
        return FORMAT_SGF;
    if (text_looks_at(reader, "Piskvorky") || text_looks_at(reader, "\"Piskvorky") ||
        ascii_ends_with(text_name(reader), ".psq"))
        return FORMAT_PSQ;
    return ascii_ends_with(text_name(reader), ".sgf") ? FORMAT_SGF : FORMAT_LINES;
}

void game_file_start(GameFile *file, TextReader *reader, const GameDefaults *defaults)
{
    *file = (GameFile){.reader = reader, .defaults = *defaults, .format = detect_format(reader)};
}

void game_file_close(GameFile *file)
{
    text_close(file->reader);
    sgf_tree_free(&file->tree);
    *file = (GameFile){.has_ended = true};
}

static ReadStatus next_line(GameFile *file, Game *game, Error *error)
{
    const char *line = NULL;
    const ReadStatus status = text_next_line(file->reader, &line, error);
    if (status != READ_OK)
        return status;
    game_start(game, file->defaults.rule, file->defaults.width, file->defaults.height);
    return opening_play(&game->position, line, error) || text_blame_line(file->reader, error)
               ? READ_OK
               : READ_BAD;
}

static ReadStatus next_in_format(GameFile *file, Game *game, Error *error)
{
    if (file->format == FORMAT_LINES)
        return next_line(file, game, error);
    if (file->format == FORMAT_PSQ) {
        file->has_ended = true;
        return psq_read(file->reader, &file->defaults, game, error) ? READ_OK : READ_BAD;
    }
    const ReadStatus status = sgf_read_tree(file->reader, &file->tree, error);
    if (status != READ_OK)
        return status;
    return sgf_read_game(&file->tree, &file->defaults, game, error) ? READ_OK : READ_BAD;
}

ReadStatus game_file_next(GameFile *file, Game *game, Error *error)
{
    if (file->has_ended)
        return READ_END;
    const ReadStatus status = next_in_format(file, game, error);
    if (status != READ_CUT && status != READ_FAILED)
        return status;
    file->has_ended = true;
    return READ_BAD;
}
