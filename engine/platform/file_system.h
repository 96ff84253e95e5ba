/* The calls on files that differ between POSIX and Windows. Each sets errno when it fails. Paths
 * are UTF-8 on every system, and an `int file` is an open descriptor. */
#ifndef ENGINE_PLATFORM_FILE_SYSTEM_H
#define ENGINE_PLATFORM_FILE_SYSTEM_H

#include "engine/platform/buffer.h"

#include <stdint.h>
#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#define PATH_LIST_SEPARATOR ";"
#define PROGRAM_ENDING ".exe"
#define LINE_END "\r\n"
#else
#define PATH_SEPARATORS "/"
#define PATH_LIST_SEPARATOR ":"
#define PROGRAM_ENDING ""
#define LINE_END "\n"
#endif

typedef enum { FILE_ABSENT, FILE_PLAIN, FILE_FOLDER, FILE_STREAM } FileKind;

FileKind file_kind(const char *path);

/* As fopen. */
FILE *path_open(const char *path, const char *mode);

bool system_rename_over(const char *from, const char *to);
void system_remove(const char *path);
void system_make_folder(const char *path);

bool system_can_write(const char *path);

/* False for what a rename must not replace: a link, a device, a pipe, a read-only file. */
bool system_can_replace(const char *path);

/* True when both paths lead to one file or, where there is none yet, to one name in a folder. */
bool system_is_same_place(const char *a, const char *b);

/* Gives `to` the group and permissions of a file, as far as the system allows. */
void system_copy_permissions(const char *from, int to);

/* Waits until the bytes are on the disk. */
bool system_sync(int file);
int64_t system_file_length(int file);
bool system_cut_file(int file, int64_t length);

/* False when another process has the lock. It lasts until the file is closed. */
bool system_lock_file(int file);

/* Adds each entry's name, with its terminator. */
bool system_list_folder(const char *folder, Buffer *names);

#endif
