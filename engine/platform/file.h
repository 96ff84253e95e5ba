/* Files and folders. Paths are UTF-8 on every system, and errors name them. */
#ifndef ENGINE_PLATFORM_FILE_H
#define ENGINE_PLATFORM_FILE_H

#include "engine/platform/error.h"
#include "engine/platform/file_system.h"

/* True when both paths lead to one plain file, however they are spelled. */
bool file_is_same(const char *a, const char *b);

/* True for a plain file, unless it is empty. The path may be NULL. */
bool file_has_contents(const char *path);

/* As fopen. */
FILE *file_open(const char *path, const char *mode, Error *error);

/* Adds the file's first bytes, up to `most`. */
bool file_read_start(const char *path, size_t most, Buffer *bytes, Error *error);

/* Replaces a plain file in one step, so that a full disk, a kill or a power cut leaves the old one
 * or the new one whole. It keeps its permissions. Fails for a buffer that has failed.
 * A path from the user goes through output_save. */
bool file_save(const char *path, const Buffer *content, Error *error);

/* Tries whether file_save would be allowed, and changes nothing. */
bool file_can_save(const char *path, Error *error);

/* With its parents. A folder that exists is fine. */
bool folder_create(const char *path, Error *error);

typedef struct {
    char **paths;
    int count, capacity;
} PathList;

/* Adds a copy of the path. False when memory has run out. */
bool path_list_add(PathList *list, const char *path);

/* Adds a folder's entries but the hidden ones, in the order of their names. */
bool path_list_add_folder(PathList *list, const char *folder, Error *error);
void path_list_free(PathList *list);

#endif
