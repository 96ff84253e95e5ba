#include "engine/platform/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

bool journal_truncate(Journal *journal, int64_t length, Error *error)
{
    return system_cut_file(fileno(journal->file), length) ||
           error_cannot(error, "write", journal->path, errno);
}

bool journal_append(Journal *journal, const Buffer *record, Error *error)
{
    if (!journal->file)
        return true;
    if (record->has_failed)
        return error_cannot(error, "write", journal->path, ENOMEM);
    const int file = fileno(journal->file);
    size_t done = 0;
    for (ssize_t written = 0; done < record->length; done += (size_t)written)
        if ((written = write(file, record->bytes + done, (unsigned)(record->length - done))) < 0)
            break;
    if (done == record->length)
        return true;
    error_cannot(error, "write", journal->path, errno);
    if (done > 0)
        system_cut_file(file, system_file_length(file) - (int64_t)done);
    return false;
}

bool journal_sync(Journal *journal, Error *error)
{
    return !journal->file || system_sync(fileno(journal->file)) ||
           error_cannot(error, "write", journal->path, errno);
}

void journal_close(Journal *journal)
{
    if (journal->file)
        fclose(journal->file);
    free(journal->path);
    *journal = (Journal){0};
}
