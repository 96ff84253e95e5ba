#include "protocol/formats/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static FileKind kind_of_mode(unsigned mode)
{
    if (S_ISDIR(mode))
        return FILE_FOLDER;
    return S_ISREG(mode) ? FILE_PLAIN : FILE_STREAM;
}

int system_process_id(void)
{
    return (int)getpid();
}

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

enum { WRITE_ACCESS = 2 };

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
    return kind == FILE_ABSENT ||
           (kind == FILE_PLAIN && _waccess(path_widen(path).text, WRITE_ACCESS) == 0);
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
        const int size =
            WideCharToMultiByte(CP_UTF8, 0, entry->d_name, -1, name, sizeof name, NULL, NULL);
        buffer_add_bytes(names, name, (size_t)size);
    }
    _wclosedir(listing);
    return true;
}

bool system_is_same_file(int a, int b)
{
    BY_HANDLE_FILE_INFORMATION first;
    BY_HANDLE_FILE_INFORMATION second;
    return GetFileInformationByHandle((HANDLE)_get_osfhandle(a), &first) &&
           GetFileInformationByHandle((HANDLE)_get_osfhandle(b), &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

FILE *system_binary_stdin(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    return stdin;
}

#else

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
    return lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && access(path, W_OK) == 0);
}

void system_copy_permissions(const char *from, int to)
{
    struct stat status;
    if (stat(from, &status) != 0)
        return;
    /* One group's rights must not pass to another. */
    const bool keeps_group = fchown(to, (uid_t)-1, status.st_gid) == 0;
    (void)fchmod(to, status.st_mode & (S_IRWXU | (keeps_group ? S_IRWXG : 0) | S_IRWXO));
}

bool system_sync(int file)
{
    return fsync(file) == 0 || errno == EINVAL;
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

bool system_is_same_file(int a, int b)
{
    struct stat first;
    struct stat second;
    return fstat(a, &first) == 0 && fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

FILE *system_binary_stdin(void)
{
    return stdin;
}

#endif
