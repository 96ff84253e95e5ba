/* Stores, exports and shows what happens in a match. */
#ifndef TOURNAMENTS_ARENA_MATCH_RECORDER_H
#define TOURNAMENTS_ARENA_MATCH_RECORDER_H

#include "tournaments/arena/match/match.h"

bool match_exports_game(const Match *match, const PlayedGame *played);

/* The rest need the monitor's lock. */

/* Stops all games; the first cause is kept. */
void match_fail(Match *match, const Error *error);

/* Stores a finished game and all that goes with it. */
void match_record(Match *match, const PlayedGame *played, Contestant *const seats[2],
                  const Buffer *messages);

/* Saves results.json and report.html, if there is news and it is not too soon. */
void match_refresh_reports(Match *match);

/* Prints an engine's ERROR line, unless it has been shown or there are too many. */
void match_show_error(Match *match, int number, const EngineSpec *engine, const char *line);

void match_draw_board(Match *match, int number, const Game *game);

#endif
