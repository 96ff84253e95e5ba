/* A tournament's folder. Its games.sgf is the whole state; all else is made from that. */
#ifndef TOURNAMENTS_ARENA_RECORD_FOLDER_H
#define TOURNAMENTS_ARENA_RECORD_FOLDER_H

#include "tournaments/arena/record/outputs.h"
#include "tournaments/arena/record/played_game.h"

/* Returns false, with the cause, to end the reading. */
typedef bool (*GameVisitor)(void *context, const PlayedGame *played, Error *error);

/* Visits the whole games of a file. A last game that was cut short is passed over. */
bool games_visit(const char *path, GameVisitor visit, void *context, Error *error);

/* All zeros is no folder; adding games to it keeps nothing. */
typedef struct {
    const char *path;
    Journal games;
    int64_t synced_us;
} Folder;

/* Takes a folder that has been checked for this process, and visits its games. Only when all
 * are accepted is a half-written last game removed. Close it after a failure too. */
bool folder_open(Folder *folder, const char *path, GameVisitor visit, void *context, Error *error);
void folder_close(Folder *folder);

/* Takes what played_game_write gave. */
bool folder_add_game(Folder *folder, const Buffer *record, Error *error);

/* Replaces a file in the folder, or in a sub-folder, which may be NULL. */
bool folder_save(const char *folder, const char *sub_folder, const char *name,
                 const OutputKind *kind, const Buffer *content, Error *error);

#endif
