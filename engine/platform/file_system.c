#include "engine/platform/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static FileKind kind_of_mode(unsigned mode)
{
    if (S_ISDIR(mode))
        return FILE_FOLDER;
    return S_ISREG(mode) ? FILE_PLAIN : FILE_STREAM;
}

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <windows.h>

enum { MAX_WIDE_PATH = 4096 };

typedef struct {
    wchar_t text[MAX_WIDE_PATH];
} WidePath;

/* A path that is too long becomes empty, which names no file. */
static WidePath path_widen(const char *path)
{
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, MAX_WIDE_PATH))
        wide.text[0] = L'\0';
    return wide;
}

FILE *path_open(const char *path, const char *mode)
{
    return _wfopen(path_widen(path).text, path_widen(mode).text);
}

FileKind file_kind(const char *path)
{
    /* _wstat64 refuses a folder's name that ends with a slash. */
    const DWORD attributes = GetFileAttributesW(path_widen(path).text);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY))
        return FILE_FOLDER;
    struct _stat64 status;
    return _wstat64(path_widen(path).text, &status) == 0 ? kind_of_mode(status.st_mode)
                                                         : FILE_ABSENT;
}

bool system_rename_over(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExW(path_widen(from).text, path_widen(to).text, MOVEFILE_REPLACE_EXISTING);
}

void system_remove(const char *path)
{
    (void)_wremove(path_widen(path).text);
}

bool system_can_replace(const char *path)
{
    const FileKind kind = file_kind(path);
    return kind == FILE_ABSENT || (kind == FILE_PLAIN && system_can_write(path));
}

/* A file here usually takes its permissions from its folder. */
void system_copy_permissions(const char *from, int to)
{
    (void)from;
    (void)to;
}

bool system_sync(int file)
{
    return _commit(file) == 0;
}

bool system_list_folder(const char *folder, Buffer *names)
{
    _WDIR *listing = _wopendir(path_widen(folder).text);
    if (!listing)
        return false;
    for (const struct _wdirent *entry; (entry = _wreaddir(listing));) {
        char name[MAX_WIDE_PATH];
        if (WideCharToMultiByte(CP_UTF8, 0, entry->d_name, -1, name, sizeof name, NULL, NULL))
            buffer_add_bytes(names, name, strlen(name) + 1);
    }
    _wclosedir(listing);
    return true;
}

static bool is_same_file(int a, int b)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return GetFileInformationByHandle((HANDLE)_get_osfhandle(a), &first) &&
           GetFileInformationByHandle((HANDLE)_get_osfhandle(b), &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

int64_t system_file_length(int file)
{
    return _filelengthi64(file);
}

bool system_cut_file(int file, int64_t length)
{
    return _chsize_s(file, length) == 0;
}

/* Windows' locks bar readers too, so this one lies far beyond the end. */
bool system_lock_file(int file)
{
    OVERLAPPED far_away = {.OffsetHigh = 1U << 30};
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx((HANDLE)_get_osfhandle(file), flags, 0, 1, 0, &far_away) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void system_make_folder(const char *path)
{
    _wmkdir(path_widen(path).text);
}

bool system_can_write(const char *path)
{
    return _waccess(path_widen(path).text, W_OK) == 0;
}

bool system_is_same_place(const char *a, const char *b)
{
    FILE *const files[] = {path_open(a, "rb"), path_open(b, "rb")};
    WidePath full[2];
    const bool is_same = files[0] && files[1]
                             ? is_same_file(fileno(files[0]), fileno(files[1]))
                             : _wfullpath(full[0].text, path_widen(a).text, MAX_WIDE_PATH) &&
                                   _wfullpath(full[1].text, path_widen(b).text, MAX_WIDE_PATH) &&
                                   _wcsicmp(full[0].text, full[1].text) == 0;
    for (int i = 0; i < 2; i++)
        if (files[i])
            (void)fclose(files[i]);
    return is_same;
}

#else

#include <fcntl.h>
#include <strings.h>
#include <sys/file.h>

#ifdef __APPLE__
#define COMPARE_NAMES strcasecmp
#else
#define COMPARE_NAMES strcmp
#endif

FILE *path_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

FileKind file_kind(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? kind_of_mode(status.st_mode) : FILE_ABSENT;
}

bool system_rename_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void system_remove(const char *path)
{
    (void)remove(path);
}

bool system_can_replace(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && system_can_write(path));
}

void system_copy_permissions(const char *from, int to)
{
#ifdef __wasi__
    (void)from; /* It has no owners or permissions. */
    (void)to;
#else
    struct stat status;
    if (stat(from, &status) != 0)
        return;
    /* One group's rights must not pass to another. */
    const bool keeps_group = fchown(to, (uid_t)-1, status.st_gid) == 0;
    (void)fchmod(to, status.st_mode & (S_IRWXU | (keeps_group ? S_IRWXG : 0) | S_IRWXO));
#endif
}

bool system_sync(int file)
{
#ifdef __APPLE__
    /* There, fsync leaves the bytes in the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool system_list_folder(const char *folder, Buffer *names)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        buffer_add_bytes(names, entry->d_name, strlen(entry->d_name) + 1);
    closedir(listing);
    return true;
}

int64_t system_file_length(int file)
{
    return (lseek)(file, 0, SEEK_END); /* WASI's macro of that name is not standard C. */
}

bool system_cut_file(int file, int64_t length)
{
    return ftruncate(file, length) == 0;
}

/* Some cluster file systems have no locks, which is no reason to refuse. */
bool system_lock_file(int file)
{
#ifdef __wasi__
    return file >= 0; /* Nor has WASI. */
#else
    return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
#endif
}

void system_make_folder(const char *path)
{
    mkdir(path, 0777);
}

bool system_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

/* Finds the file, and returns "", or else its folder, and returns its name. NULL for neither. */
static const char *locate(const char *path, struct stat *status)
{
    if (stat(path, status) == 0)
        return "";
    const char *const slash = strrchr(path, '/');
    const char *const name = slash ? slash + 1 : path;
    char *const folder = slash ? strndup(path, (size_t)(name - path)) : strdup(".");
    const bool has_folder = folder && stat(folder, status) == 0;
    free(folder);
    return has_folder ? name : NULL;
}

bool system_is_same_place(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    const char *const first_name = locate(a, &first);
    const char *const second_name = locate(b, &second);
    return first_name && second_name && COMPARE_NAMES(first_name, second_name) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

#endif
