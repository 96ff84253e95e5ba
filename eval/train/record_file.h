/* Reads a file of self-play records, game by game. */
#ifndef EVAL_TRAIN_RECORD_FILE_H
#define EVAL_TRAIN_RECORD_FILE_H

#include "engine/platform/file.h"
#include "eval/train/record.h"

typedef struct {
    FILE *file;
    const char *path;
    int64_t games;
    int64_t damaged_bytes; /* Skipped, such as those of a game that a kill cut short. */
    bool has_read_any, has_other_version, starts_as_record;
    size_t start, end;
    uint8_t bytes[8 * RECORD_MAX_BYTES];
} RecordFile;

bool record_file_open(RecordFile *records, const char *path, Error *error);

/* A game or a branch. False at the end. */
bool record_file_next(RecordFile *records, Record *record);

/* Fails if the file could not be read, has games of another version, or is something else. */
bool record_file_close(RecordFile *records, Error *error);

/* The same for games with the same moves, scores and result, whatever their ids. */
uint64_t record_game_key(const Record *record);

#endif
