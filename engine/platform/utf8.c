#include "engine/platform/utf8.h"

#include <string.h>

/* The smallest character that needs so many continuation bytes. */
static const uint32_t SMALLEST[UTF8_MAX_BYTES] = {0, 0x80, 0x800, 0x10000};

static bool is_character(uint32_t value)
{
    return value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
}

uint32_t utf8_next(const char **cursor)
{
    const unsigned char *bytes = (const unsigned char *)(*cursor)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return UTF8_REPLACEMENT;

    const int extra = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < SMALLEST[extra] || !is_character(character))
        return UTF8_REPLACEMENT;
    *cursor += extra;
    return character;
}

/* Returns the number of bytes. */
static int utf8_encode(uint32_t character, char bytes[UTF8_MAX_BYTES])
{
    static const uint32_t LEADS[UTF8_MAX_BYTES] = {0, 0xC0, 0xE0, 0xF0};
    if (!is_character(character))
        character = UTF8_REPLACEMENT;
    int extra = UTF8_MAX_BYTES - 1;
    while (extra > 0 && character < SMALLEST[extra])
        extra--;
    for (int i = extra; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(LEADS[extra] | character);
    return extra + 1;
}

void utf8_add(Buffer *buffer, uint32_t character)
{
    char bytes[UTF8_MAX_BYTES];
    const int count = utf8_encode(character, bytes);
    buffer_add_bytes(buffer, bytes, (size_t)count);
}

void utf8_copy_line(char *target, size_t size, const char *text)
{
    size_t length = 0;
    while (*text) {
        const uint32_t character = utf8_next(&text);
        char bytes[UTF8_MAX_BYTES];
        const size_t count =
            (size_t)utf8_encode(utf8_is_control(character) ? ' ' : character, bytes);
        if (length + count >= size)
            break;
        memcpy(target + length, bytes, count);
        length += count;
    }
    target[length] = '\0';
}

void utf8_add_line(Buffer *buffer, const char *text)
{
    while (*text) {
        const uint32_t character = utf8_next(&text);
        utf8_add(buffer, utf8_is_control(character) ? ' ' : character);
    }
}
