#include "protocol/formats/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    for (char *letter = error->message; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == '\x7F')
            *letter = '?';
    return false;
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
