/* The calls on files that differ between POSIX and Windows. Each sets errno when it fails. An
 * `int file` is an open descriptor. */
#ifndef ENGINE_PLATFORM_FILE_SYSTEM_H
#define ENGINE_PLATFORM_FILE_SYSTEM_H

#include "engine/platform/path.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { FILE_ABSENT, FILE_PLAIN, FILE_FOLDER, FILE_STREAM } FileKind;

FileKind file_kind(const char *path);

/* For the start of a program. A standard stream that is closed gets the null device, or the next
 * file opened would take its place. A limit on files' size becomes an error like a full disk. */
void system_prepare_files(void);

bool system_rename_over(const char *from, const char *to);
void system_remove(const char *path);
void system_make_folder(const char *path);
int system_process_id(void);

bool system_can_write(const char *path);

/* False for what a rename must not replace: a link, a device, a pipe, a read-only file. */
bool system_can_replace(const char *path);

/* True when both paths lead to one file or, where there is none yet, to one name in a folder. */
bool system_is_same_place(const char *a, const char *b);
bool system_is_same_file(int a, int b);

/* Gives `to` the group and permissions of a file, as far as the system allows. */
void system_copy_permissions(const char *from, int to);

/* Waits until the bytes are on the disk. */
bool system_sync(int file);
int64_t system_file_length(int file);
bool system_cut_file(int file, int64_t length);

/* False when another process has the lock. It lasts until the file is closed. */
bool system_lock_file(int file);

bool system_list_folder(const char *folder, void (*visit)(void *context, const char *name),
                        void *context);

/* Standard input, with its bytes unchanged. */
FILE *system_binary_stdin(void);

#endif
