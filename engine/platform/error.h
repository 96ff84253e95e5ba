/* Why something failed, in words for the user. A function that can fail takes an Error last, and
 * returns false or NULL. Only a program's commands print one. */
#ifndef ENGINE_PLATFORM_ERROR_H
#define ENGINE_PLATFORM_ERROR_H

#include "engine/platform/buffer.h"

/* One line, without a capital or a full stop. */
typedef struct {
    char message[1024];
} Error;

/* All return false, so that a function can fail with `return error_set(...)`. Control
 * characters and broken UTF-8 become `?`, because messages quote their input. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* "cannot write a.txt: " and the system's words for an errno. */
bool error_cannot(Error *error, const char *verb, const char *path, int error_number);

/* Says where it happened: "a.txt:3" before "h8 is taken" gives "a.txt:3: h8 is taken". */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
