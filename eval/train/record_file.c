#include "eval/train/record_file.h"

#include "engine/platform/random.h"

#include <string.h>

bool record_file_open(RecordFile *records, const char *path, Error *error)
{
    *records = (RecordFile){.file = file_open(path, "rb", error), .path = path};
    return records->file != NULL;
}

static void refill(RecordFile *records)
{
    const size_t left = records->end - records->start;
    if (left >= RECORD_MAX_BYTES || feof(records->file) || ferror(records->file))
        return;
    memmove(records->bytes, records->bytes + records->start, left);
    records->start = 0;
    records->end =
        left + fread(records->bytes + left, 1, sizeof records->bytes - left, records->file);
}

bool record_file_next(RecordFile *records, Record *record)
{
    for (refill(records); records->start < records->end; refill(records)) {
        const uint8_t *const bytes = records->bytes + records->start;
        const size_t size = records->end - records->start;
        if (!records->has_read_any && records->damaged_bytes == 0)
            records->starts_as_record = record_may_start(bytes, size);
        size_t used = 0;
        const RecordStatus status = record_decode(bytes, size, record, &used);
        records->start += used;
        if (status == RECORD_READ) {
            records->games += !record_is_branch(record);
            records->has_read_any = true;
            return true;
        }
        records->damaged_bytes += (int64_t)used;
        records->has_other_version |= status == RECORD_OTHER_VERSION;
    }
    return false;
}

bool record_file_close(RecordFile *records, Error *error)
{
    const bool has_failed = ferror(records->file);
    fclose(records->file);
    if (has_failed)
        return error_set(error, "%s: cannot be read", records->path);
    if (records->has_other_version)
        return error_set(error, "%s: has records of another version than 1 to %d", records->path,
                         RECORD_VERSION);
    if (!records->has_read_any && records->damaged_bytes > 0 && !records->starts_as_record)
        return error_set(error, "%s: is not a file of self-play records", records->path);
    return true;
}

static uint64_t point_number(Point point)
{
    return (uint64_t)point.y * MAX_SIDE + (uint64_t)point.x;
}

uint64_t record_game_key(const Record *record)
{
    const int facts[] = {(int)record->rule, record->width, record->height, (int)record->result,
                         record->opening_count};
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        key = random_mix(key + 1 + (uint64_t)facts[i]);
    for (int i = 0; i < record->move_count; i++) {
        const RecordMove move = record->moves[i];
        key = random_mix(key + ((uint64_t)move.score << 32 | point_number(move.best) << 16 |
                                point_number(move.played)));
    }
    return key;
}
