/* Turning text in a named charset into UTF-8 and back, by the system's own tables. */
#ifndef ENGINE_PLATFORM_TEXT_H
#define ENGINE_PLATFORM_TEXT_H

#include <stddef.h>

typedef struct Charset Charset;

/* By a name such as "Shift_JIS" or "gbk". NULL for one that the system does not know. */
Charset *charset_open(const char *name);
void charset_close(Charset *charset);

/* Returns how many bytes it wrote, with no terminator; or 0 unless all the bytes are whole
 * characters and fit. */
size_t charset_decode(Charset *charset, const char *bytes, size_t count, char *utf8,
                      size_t capacity);

/* The other way, with the same result. No letter is replaced by one that looks like it. */
size_t charset_encode(const char *name, const char *utf8, size_t count, char *bytes,
                      size_t capacity);

#endif
