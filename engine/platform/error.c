#include "engine/platform/error.h"

#include "engine/platform/utf8.h"

#include <stdio.h>
#include <string.h>

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    char *end = error->message;
    for (const char *cursor = error->message; *cursor;) {
        const char *const start = cursor;
        const uint32_t character = utf8_next(&cursor);
        const bool is_broken = character == UTF8_REPLACEMENT && cursor == start + 1;
        if (is_broken || utf8_is_control(character))
            *end++ = '?';
        else
            for (const char *byte = start; byte < cursor; byte++)
                *end++ = *byte;
    }
    *end = '\0';
    return false;
}

bool error_cannot(Error *error, const char *verb, const char *path, int error_number)
{
    return error_set(error, "cannot %s %s: %s", verb, path, strerror(error_number));
}

bool error_prefix(Error *error, const char *format, ...)
{
    const Error cause = *error;
    char place[sizeof error->message * 3 / 4]; /* A long path must leave room for the cause. */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return error_set(error, "%s: %s", place, cause.message);
}
