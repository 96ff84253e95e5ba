/* A standing's reports, saved in its folder or printed. */
#ifndef TOURNAMENTS_ARENA_REPORT_REPORT_H
#define TOURNAMENTS_ARENA_REPORT_REPORT_H

#include "tournaments/arena/record/folder.h"
#include "tournaments/arena/report/writers.h"

bool report_save_page(const Folder *folder, const Standing *standing, const Digest *digest,
                      Error *error);

/* Saves results.json and report.html, whose cost does not grow with the tournament. */
bool report_refresh(const Folder *folder, const Standing *standing, const Digest *digest,
                    Error *error);

/* The same and games.pgn, for the end of a run. */
bool report_save_all(Folder *folder, const Standing *standing, const Digest *digest, Error *error);

void report_print(const Standing *standing, bool as_json);

#endif
