#include "protocol/formats/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool refuse_write(const Journal *journal, int error_number, Error *error)
{
    return error_set(error, "cannot write %s: %s", journal->path, strerror(error_number));
}

bool journal_open(Journal *journal, const char *path, Error *error)
{
    journal->path = strdup(path);
    if (!journal->path)
        return error_set(error, "out of memory");
    journal->file = file_open(path, "ab", error);
    return journal->file != NULL;
}

bool journal_claim(Journal *journal)
{
    return system_lock_file(fileno(journal->file));
}

bool journal_is_same_file(const Journal *a, const Journal *b)
{
    return a->file && b->file && system_is_same_file(fileno(a->file), fileno(b->file));
}

bool journal_truncate(Journal *journal, int64_t length, Error *error)
{
    return system_cut_file(fileno(journal->file), length) || refuse_write(journal, errno, error);
}

bool journal_append(Journal *journal, const Buffer *record, Error *error)
{
    if (!journal->file)
        return true;
    if (record->has_failed)
        return refuse_write(journal, ENOMEM, error);
    const int file = fileno(journal->file);
    for (size_t done = 0; done < record->length;) {
        const ssize_t written =
            write(file, record->bytes + done, (unsigned)(record->length - done));
        if (written < 0) {
            const int error_number = errno;
            if (done > 0)
                system_cut_file(file, system_file_length(file) - (int64_t)done);
            return refuse_write(journal, error_number, error);
        }
        done += (size_t)written;
    }
    return true;
}

bool journal_sync(Journal *journal, Error *error)
{
    return !journal->file || system_sync(fileno(journal->file)) ||
           refuse_write(journal, errno, error);
}

void journal_close(Journal *journal)
{
    if (journal->file)
        fclose(journal->file);
    free(journal->path);
    *journal = (Journal){0};
}
