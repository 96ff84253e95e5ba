/* UTF-8, which all text inside the programs is meant to be. */
#ifndef ENGINE_PLATFORM_UTF8_H
#define ENGINE_PLATFORM_UTF8_H

#include "engine/platform/buffer.h"

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xFFFD, UTF8_MAX_BYTES = 4 };

/* Reads one character of a text that is not at its end. A broken sequence gives the replacement
 * character and is passed one byte at a time. */
uint32_t utf8_next(const char **cursor);

void utf8_add(Buffer *buffer, uint32_t character);

static inline bool utf8_is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

/* Copies as many whole characters as fit, as one line that is safe to print: broken sequences are
 * replaced, and control characters become spaces. */
void utf8_copy_line(char *target, size_t size, const char *text);

/* The same, of any length. Users' text reaches the terminal through one of these two. */
void utf8_add_line(Buffer *buffer, const char *text);

#endif
