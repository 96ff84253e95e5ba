/* A file that grows by whole records. */
#ifndef ENGINE_PLATFORM_JOURNAL_H
#define ENGINE_PLATFORM_JOURNAL_H

#include "engine/platform/file.h"

#include <stdint.h>

/* All zeros is closed; appending to a closed journal does nothing. */
typedef struct {
    FILE *file;
    char *path;
} Journal;

/* Creates the file if need be, and keeps what it holds. A path from the user goes through
 * output_open. */
bool journal_open(Journal *journal, const char *path, Error *error);

/* False when another process has it. The claim lasts until the journal is closed. */
bool journal_claim(Journal *journal);

bool journal_truncate(Journal *journal, int64_t length, Error *error);

/* Hands the record to the system at once. One that does not fit is taken back. */
bool journal_append(Journal *journal, const Buffer *record, Error *error);

/* Waits until the disk has all records. */
bool journal_sync(Journal *journal, Error *error);
void journal_close(Journal *journal);

#endif
