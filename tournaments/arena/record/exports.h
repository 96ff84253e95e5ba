/* Copies of the games for other programs. */
#ifndef TOURNAMENTS_ARENA_RECORD_EXPORTS_H
#define TOURNAMENTS_ARENA_RECORD_EXPORTS_H

#include "tournaments/arena/record/outputs.h"
#include "tournaments/arena/record/standing.h"

/* A file that is appended to, and the games that it had when it was opened. */
typedef struct {
    Journal journal;
    KeyMap held;
} Collection;

typedef struct {
    Collection sgf, pgn;
    const char *psq;
    Buffer text;
} Exports;

/* Takes paths that have been checked. Close the exports after a failure too. */
bool exports_open(Exports *exports, const OutputPaths *paths, Error *error);
void exports_close(Exports *exports);

/* Refuses a folder for .psq files that has one for a game which this share has yet to play. */
bool exports_check_psq(const char *folder, const Standing *standing, Shard shard, Error *error);

/* A game of an earlier run is added only where it is missing. */
typedef enum { GAME_JUST_PLAYED, GAME_EARLIER } GameAge;
bool exports_add(Exports *exports, const PlayedGame *played, GameAge age, Error *error);

void played_game_write_pgn(Buffer *out, const PlayedGame *played);

#endif
