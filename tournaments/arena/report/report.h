/* A standing's reports, saved in its folder or printed. */
#ifndef TOURNAMENTS_ARENA_REPORT_REPORT_H
#define TOURNAMENTS_ARENA_REPORT_REPORT_H

#include "tournaments/arena/record/folder.h"
#include "tournaments/arena/report/writers.h"

/* Saves results.json alone, which is cheap. */
bool report_save_results(const Folder *folder, const Standing *standing, Error *error);

/* Reads the folder's games again, and saves results.json, games.pgn and report.html. */
bool report_save_all(Folder *folder, const Standing *standing, Error *error);

void report_print(const Standing *standing, bool as_json);

#endif
