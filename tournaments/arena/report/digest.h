/* What the reports need of single games, gathered as they come, so that none is read twice. */
#ifndef TOURNAMENTS_ARENA_REPORT_DIGEST_H
#define TOURNAMENTS_ARENA_REPORT_DIGEST_H

#include "tournaments/arena/record/played_game.h"

/* The page replays the games that finished first, and the first forfeits among the others. */
enum { REPORT_GAMES = 2000, REPORT_FORFEITS = 200 };

typedef struct {
    int number;
    Buffer line; /* Of JSON, for protocol/web/tournament.js. */
} PageGame;

/* All zeros is empty. */
typedef struct {
    Buffer pgn;
    PageGame games[REPORT_GAMES + REPORT_FORFEITS]; /* In the order of their numbers. */
    int count;
} Digest;

bool digest_add(Digest *digest, const PlayedGame *played, Error *error);
void digest_free(Digest *digest);

#endif
