#include "protocol/formats/game_file.h"

#include "protocol/formats/ascii.h"
#include "protocol/formats/binary_pos.h"
#include "protocol/formats/book_format.h"
#include "protocol/formats/move_list.h"
#include "protocol/formats/playok.h"
#include "protocol/formats/psq.h"
#include "protocol/formats/renlib.h"
#include "protocol/formats/rif.h"
#include "protocol/formats/sgf_format.h"
#include "protocol/formats/unread_formats.h"
#include "protocol/formats/yixin.h"

#include <stdlib.h>

/* The first that knows the content reads it, so the surest come first. */
static const GameFormat *const FORMATS[] = {
    &BOOK_FORMAT, &RENLIB_FORMAT, &BINARY_POS_FORMAT, &PSQ_FORMAT,   &MOVE_LIST_FORMAT, &RIF_FORMAT,
    &CCGC_FORMAT, &SGF_FORMAT,    &PLAYOK_FORMAT,     &YIXIN_FORMAT, &GOMOTUR_FORMAT,
};
enum { FORMAT_COUNT = sizeof FORMATS / sizeof(const GameFormat *) };

const GameFormat *game_format_named(const char *path)
{
    for (int i = 0; i < FORMAT_COUNT; i++)
        if (FORMATS[i]->ending && ascii_ends_with(path, FORMATS[i]->ending))
            return FORMATS[i];
    return NULL;
}

static const GameFormat *find_by_content(TextReader *reader)
{
    for (int i = 0; i < FORMAT_COUNT; i++)
        if (FORMATS[i]->recognises && FORMATS[i]->recognises(reader))
            return FORMATS[i];
    return NULL;
}

const GameFormat *game_format_of(TextReader *reader)
{
    const GameFormat *format = find_by_content(reader);
    if (format)
        return format;
    text_skip_blanks(reader);
    return find_by_content(reader);
}

void game_file_start(GameFile *file, TextReader *reader, const GameDefaults *defaults)
{
    const GameFormat *format = game_format_of(reader);
    format = format ? format : game_format_named(text_name(reader));
    *file =
        (GameFile){format ? format : &MOVE_LIST_FORMAT, {.reader = reader, .defaults = *defaults}};
}

static void end_reading(GameFile *file)
{
    Reading *reading = &file->reading;
    if (reading->state && file->format->free_state)
        file->format->free_state(reading->state);
    free(reading->state);
    reading->state = NULL;
    reading->is_last = true;
}

void game_file_close(GameFile *file)
{
    end_reading(file);
    text_close(file->reading.reader);
    tree_free(&file->reading.tree);
    *file = (GameFile){.reading.is_last = true};
}

static ReadStatus read_next(GameFile *file, Game *game, Error *error)
{
    Reading *reading = &file->reading;
    if (!reading->state)
        reading->state = calloc(1, file->format->state_bytes + 1);
    if (reading->state) {
        const ReadStatus status = file->format->read(reading, game, error);
        if (status != READ_OK || reading->tree.count > 0 || tree_from_game(&reading->tree, game))
            return status;
    }
    error_set(error, "out of memory");
    return READ_FAILED;
}

ReadStatus game_file_next(GameFile *file, Game *game, Error *error)
{
    Reading *reading = &file->reading;
    if (reading->is_last)
        return READ_END;
    reading->tree.count = 0;
    reading->assumed = (Assumed){0};
    const ReadStatus status = read_next(file, game, error);
    reading->assumed.rule &= !reading->defaults.forces_rule;
    if (status == READ_OK || status == READ_BAD)
        return status;
    end_reading(file);
    return status == READ_END ? READ_END : READ_BAD;
}

GameTree game_file_take_tree(GameFile *file)
{
    const GameTree tree = file->reading.tree;
    file->reading.tree = (GameTree){0};
    return tree;
}
