/* A standing, put into words, JSON and a page. */
#ifndef TOURNAMENTS_ARENA_REPORT_WRITERS_H
#define TOURNAMENTS_ARENA_REPORT_WRITERS_H

#include "tournaments/arena/record/standing.h"
#include "tournaments/arena/report/digest.h"

enum { RESULTS_VERSION = 1 };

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

void report_write_html(Buffer *out, const Standing *standing, const Digest *digest);

#endif
