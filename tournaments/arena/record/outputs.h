/* The files that a tournament writes, and how each kind is known from other files. */
#ifndef TOURNAMENTS_ARENA_RECORD_OUTPUTS_H
#define TOURNAMENTS_ARENA_RECORD_OUTPUTS_H

#include "protocol/formats/sgf_kind.h"
#include "tournaments/arena/record/samples.h"

#define PGN_FILE "games.pgn"
#define PAGE_FILE "report.html"
#define LOG_FILE "sente-arena.log"
#define FORFEITS_FOLDER "forfeits"

/* How each game starts in the file of -msg. */
#define MESSAGES_HEADING "------------------------------\nGame ID: "

extern const OutputKind RESULTS_KIND, OWN_PGN_KIND, PAGE_KIND, TRANSCRIPT_KIND, INPUT_KIND;

/* Each may be NULL. `folder` and `psq` are folders, and the others are appended to. */
typedef struct {
    const char *folder, *sgf, *pgn, *psq, *messages, *samples;
    SampleFormat sample_format;
    bool logs;
} OutputPaths;

/* For the start of a run. It creates the two folders, and changes no file. An export to the
 * folder's own games.sgf or games.pgn is dropped, since those get every game. `input` may be
 * NULL. */
bool output_paths_check(OutputPaths *paths, const char *input, Error *error);

/* Adds "FOLDER/NAME" to an empty buffer and returns it. A NULL folder is the current one. */
const char *path_in_folder(Buffer *path, const char *folder, const char *name);

#endif
