#include "tournaments/arena/system/journal.h"

#include "protocol/formats/file_system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <windows.h>

static int64_t file_length(int file)
{
    return _filelengthi64(file);
}

static bool cut_file(int file, int64_t length)
{
    return _chsize_s(file, length) == 0;
}

/* Windows' locks bar readers too, so this one lies far beyond the end. */
static bool lock_file(int file)
{
    OVERLAPPED far_away = {.OffsetHigh = 1U << 30};
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx((HANDLE)_get_osfhandle(file), flags, 0, 1, 0, &far_away) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

static void make_folder(const char *path)
{
    _wmkdir(path_widen(path).text);
}

#else

#include <sys/file.h>
#include <sys/stat.h>

static int64_t file_length(int file)
{
    return lseek(file, 0, SEEK_END);
}

static bool cut_file(int file, int64_t length)
{
    return ftruncate(file, length) == 0;
}

/* Some cluster file systems have no locks, which is no reason to refuse. */
static bool lock_file(int file)
{
    return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static void make_folder(const char *path)
{
    mkdir(path, 0777);
}

#endif

static bool refuse_write(const Journal *journal, int error_number, Error *error)
{
    return error_set(error, "cannot write %s: %s", journal->path, strerror(error_number));
}

bool journal_open(Journal *journal, const char *path, Error *error)
{
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* A size limit is then an error like a full disk. */
#endif
    journal->path = strdup(path);
    if (!journal->path)
        return error_set(error, "out of memory");
    journal->file = file_open(path, "ab", error);
    return journal->file != NULL;
}

bool journal_claim(Journal *journal)
{
    return lock_file(fileno(journal->file));
}

bool journal_is_same_file(const Journal *a, const Journal *b)
{
    return a->file && b->file && system_is_same_file(fileno(a->file), fileno(b->file));
}

bool journal_truncate(Journal *journal, int64_t length, Error *error)
{
    return cut_file(fileno(journal->file), length) || refuse_write(journal, errno, error);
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
                cut_file(file, file_length(file) - (int64_t)done);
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

bool folder_create(const char *path, Error *error)
{
    Buffer parent = {0};
    for (const char *letter = path; *letter; letter++) {
        if (*letter == '/' && parent.length > 0)
            make_folder(buffer_text(&parent));
        buffer_add_char(&parent, *letter);
    }
    buffer_free(&parent);
    make_folder(path);
    const int error_number = errno;
    return file_kind(path) == FILE_FOLDER ||
           error_set(error, "cannot create the folder %s: %s", path, strerror(error_number));
}
