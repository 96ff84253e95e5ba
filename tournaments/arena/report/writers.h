/* A standing, put into words, JSON and a page. */
#ifndef TOURNAMENTS_ARENA_REPORT_WRITERS_H
#define TOURNAMENTS_ARENA_REPORT_WRITERS_H

#include "tournaments/arena/record/standing.h"

enum { RESULTS_VERSION = 1 };

/* The page replays the games that finished first, and the first forfeits among the others. */
enum { REPORT_GAMES = 2000, REPORT_FORFEITS = 200 };

/* One short line for the progress bar. */
void report_write_status(Buffer *out, const Standing *standing);

/* "40 of 100 games, 24 distinct", without a line end. */
void report_write_count(Buffer *out, const Standing *standing);

/* A line for each thing that must be read beside the figures: repeats, overruns and errors. */
void report_write_notes(Buffer *out, const Standing *standing);

void report_write_text(Buffer *out, const Standing *standing);
void report_write_json(Buffer *out, const Standing *standing);

/* "H1 accepted: ..." and the like, without a line end. */
void report_write_sprt(Buffer *out, const Standing *standing);

/* The games are in the order of their numbers. */
void report_write_html(Buffer *out, const Standing *standing, const PlayedGame *const *games,
                       int count);

#endif
