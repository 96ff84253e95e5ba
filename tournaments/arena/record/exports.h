/* Copies of the games for other programs. */
#ifndef TOURNAMENTS_ARENA_RECORD_EXPORTS_H
#define TOURNAMENTS_ARENA_RECORD_EXPORTS_H

#include "protocol/formats/journal.h"
#include "tournaments/arena/record/played_game.h"

/* Each may be NULL. The two files are appended to; `psq` is a folder. */
typedef struct {
    const char *sgf, *pgn, *psq;
} ExportPaths;

typedef struct {
    Journal sgf, pgn;
    const char *psq;
    Buffer text;
} Exports;

/* Close them after a failure too. */
bool exports_open(Exports *exports, const ExportPaths *paths, Error *error);
bool exports_add(Exports *exports, const PlayedGame *played, Error *error);
void exports_close(Exports *exports);

void played_game_write_pgn(Buffer *out, const PlayedGame *played);

#endif
