/* The games of a file or of bytes in memory, in any format that we read. Nothing is printed.
 *
 *   game_file_start(&file, text_open_memory(name, bytes, count, &error), &defaults);
 *   while (game_file_next(&file, &game, &error) == READ_OK)
 *       sgf_write_tree(&out, &game, &file.reading.tree);
 *   game_file_close(&file); */
#ifndef PROTOCOL_FORMATS_GAME_FILE_H
#define PROTOCOL_FORMATS_GAME_FILE_H

#include "protocol/formats/reading.h"

typedef struct {
    const GameFormat *format;
    Reading reading;
} GameFile;

/* Tells the format by the content, or else by the name. Takes the reader over. */
void game_file_start(GameFile *file, TextReader *reader, const GameDefaults *defaults);
void game_file_close(GameFile *file);

/* Gives READ_OK, READ_END, or READ_BAD for any error; after one that stops the reading comes
 * READ_END. `game` is the main line. Until the next call, `reading.tree` holds all of the game and
 * `reading.assumed` what its reader assumed. */
ReadStatus game_file_next(GameFile *file, Game *game, Error *error);

/* Makes the tree of the game last read the caller's, to free. */
GameTree game_file_take_tree(GameFile *file);

/* By the content alone; NULL when no format knows it. */
const GameFormat *game_format_of(TextReader *reader);

/* The format that a path's ending means, or NULL. */
const GameFormat *game_format_named(const char *path);

#endif
