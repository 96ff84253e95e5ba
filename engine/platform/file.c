#include "engine/platform/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *file_open(const char *path, const char *mode, Error *error)
{
    if (file_kind(path) == FILE_FOLDER) {
        error_set(error, "cannot open %s: it is a folder", path);
        return NULL;
    }
    FILE *file = path_open(path, mode);
    if (!file)
        error_cannot(error, "open", path, errno);
    return file;
}

bool file_is_same(const char *a, const char *b)
{
    return file_kind(a) == FILE_PLAIN && system_is_same_place(a, b);
}

bool file_has_contents(const char *path)
{
    if (!path || file_kind(path) != FILE_PLAIN)
        return false;
    FILE *file = path_open(path, "rb");
    if (!file)
        return true; /* Whoever reads it will say why that fails. */
    const bool is_empty = system_file_length(fileno(file)) == 0;
    (void)fclose(file);
    return !is_empty;
}

bool file_read_start(const char *path, size_t most, Buffer *bytes, Error *error)
{
    FILE *file = file_open(path, "rb", error);
    if (!file)
        return false;
    char block[BUFSIZ];
    for (size_t count = 1; most > 0 && count > 0; most -= count) {
        count = fread(block, 1, most < sizeof block ? most : sizeof block, file);
        buffer_add_bytes(bytes, block, count);
    }
    const int cause = ferror(file) ? errno : bytes->has_failed ? ENOMEM : 0;
    (void)fclose(file);
    return cause == 0 || error_cannot(error, "read", path, cause);
}

static bool put(FILE *file, const Buffer *content)
{
    return fwrite(buffer_text(content), 1, content->length, file) == content->length;
}

static bool write_in_place(const char *path, const Buffer *content)
{
    FILE *file = path_open(path, "wb");
    if (!file)
        return false;
    const bool is_written = put(file, content);
    return fclose(file) == 0 && is_written;
}

/* A rename can reach the disk before the bytes do, so that a power cut takes both versions. A new
 * file has no old version to lose, and a tournament writes thousands, so it is not waited for. */
static bool write_through_draft(const char *path, const char *draft, const Buffer *content)
{
    FILE *file = path_open(draft, "wb");
    if (!file)
        return false;
    const bool replaces = file_kind(path) == FILE_PLAIN;
    if (replaces)
        system_copy_permissions(path, fileno(file));
    const bool is_written =
        put(file, content) && fflush(file) == 0 && (!replaces || system_sync(fileno(file)));
    return fclose(file) == 0 && is_written && system_rename_over(draft, path);
}

static Buffer draft_path(const char *path)
{
    Buffer draft = {0};
    buffer_printf(&draft, "%s.%d.tmp", path, (int)getpid());
    return draft;
}

bool file_save(const char *path, const Buffer *content, Error *error)
{
    Buffer draft = draft_path(path);
    if (content->has_failed || draft.has_failed) {
        buffer_free(&draft);
        return error_set(error, "cannot write %s: out of memory", path);
    }
    const bool uses_draft = system_can_replace(path);
    const bool is_saved = uses_draft ? write_through_draft(path, draft.bytes, content)
                                     : write_in_place(path, content);
    if (!is_saved) {
        error_cannot(error, "write", path, errno);
        if (uses_draft)
            system_remove(draft.bytes);
    }
    buffer_free(&draft);
    return is_saved;
}

bool file_can_save(const char *path, Error *error)
{
    if (file_kind(path) != FILE_ABSENT && !system_can_replace(path))
        return system_can_write(path) || error_cannot(error, "write", path, errno);
    Buffer draft = draft_path(path);
    FILE *file = path_open(buffer_text(&draft), "wb");
    const bool can_save = file != NULL;
    if (file) {
        (void)fclose(file);
        system_remove(draft.bytes);
    } else {
        error_cannot(error, "write", path, errno);
    }
    buffer_free(&draft);
    return can_save;
}

bool folder_create(const char *path, Error *error)
{
    Buffer parent = {0};
    for (const char *letter = path; *letter; letter++) {
        if (*letter == '/' && parent.length > 0)
            system_make_folder(buffer_text(&parent));
        buffer_add_char(&parent, *letter);
    }
    buffer_free(&parent);
    system_make_folder(path);
    const int error_number = errno;
    return file_kind(path) == FILE_FOLDER ||
           error_cannot(error, "create the folder", path, error_number);
}

static bool add_path(PathList *list, const char *folder, const char *name)
{
    char **paths = array_grow((void *)list->paths, list->count, &list->capacity, sizeof *paths);
    if (!paths)
        return false;
    list->paths = paths;
    const char *separator = !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/";
    const size_t size = strlen(folder) + strlen(separator) + strlen(name) + 1;
    paths[list->count] = malloc(size);
    return paths[list->count] &&
           snprintf(paths[list->count++], size, "%s%s%s", folder, separator, name) >= 0;
}

bool path_list_add(PathList *list, const char *path)
{
    return add_path(list, "", path);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool path_list_add_folder(PathList *list, const char *folder, Error *error)
{
    Buffer names = {0};
    if (!system_list_folder(folder, &names))
        return error_cannot(error, "list", folder, errno);

    const int first = list->count;
    bool is_listed = !names.has_failed;
    for (size_t at = 0; is_listed && at < names.length; at += strlen(names.bytes + at) + 1)
        is_listed = names.bytes[at] == '.' || add_path(list, folder, names.bytes + at);
    buffer_free(&names);
    if (list->count > first)
        qsort((void *)(list->paths + first), (size_t)(list->count - first), sizeof *list->paths,
              compare_paths);
    return is_listed || error_set(error, "cannot list %s: out of memory", folder);
}

void path_list_free(PathList *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->paths[i]);
    free((void *)list->paths);
    *list = (PathList){0};
}
