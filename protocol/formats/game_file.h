/* The games of a file in any format that we read: SGF, .psq, or lines of pos or offsets. */
#ifndef PROTOCOL_FORMATS_GAME_FILE_H
#define PROTOCOL_FORMATS_GAME_FILE_H

#include "protocol/formats/names.h"
#include "protocol/formats/sgf.h"

typedef enum { FORMAT_SGF, FORMAT_PSQ, FORMAT_LINES } GameFormat;

typedef struct {
    TextReader *reader;
    GameDefaults defaults;
    GameFormat format;
    SgfTree tree;
    bool has_ended;
} GameFile;

/* Tells the format by how the text starts, or else by the name. Takes the reader over. */
void game_file_start(GameFile *file, TextReader *reader, const GameDefaults *defaults);
void game_file_close(GameFile *file);

/* Gives READ_OK, READ_END, or READ_BAD for any error; after one that stops the reading comes
 * READ_END. */
ReadStatus game_file_next(GameFile *file, Game *game, Error *error);

#endif
