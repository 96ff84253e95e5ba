/* The calls under file.h that differ between POSIX and Windows. Each sets errno when it fails. */
#ifndef PROTOCOL_FORMATS_FILE_SYSTEM_H
#define PROTOCOL_FORMATS_FILE_SYSTEM_H

#include "engine/platform/path.h"
#include "protocol/formats/file.h"

bool system_rename_over(const char *from, const char *to);
void system_remove(const char *path);
int system_process_id(void);

/* False for what a rename must not replace: a link, a device, a pipe, a read-only file. */
bool system_can_replace(const char *path);

/* Gives an open descriptor the group and permissions of a file, as far as the system allows. */
void system_copy_permissions(const char *from, int to);

/* Waits until an open descriptor's bytes are on the disk. */
bool system_sync(int file);

/* Adds each entry's name and its terminator. */
bool system_list_folder(const char *folder, Buffer *names);

/* Takes two open descriptors. */
bool system_is_same_file(int a, int b);

/* Standard input, with its bytes unchanged. */
FILE *system_binary_stdin(void);

#endif
