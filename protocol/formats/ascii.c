#include "protocol/formats/ascii.h"

#include "engine/platform/utf8.h"

#include <stdlib.h>
#include <string.h>

bool ascii_is_plain(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

const char *ascii_skip_spaces(const char *text)
{
    while (ascii_is_space(*text))
        text++;
    return text;
}

char *ascii_trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && ascii_is_space(text[length - 1]))
        text[--length] = '\0';
    return text + (ascii_skip_spaces(text) - text);
}

/* The ASCII for a character of three bytes, or 0. */
static char narrow_form(const char *text)
{
    static const char *const MARKS[] = {" \xE3\x80\x80", ",、", ".。", "-−"};
    enum { FIRST_WIDE = 0xFF01, LAST_WIDE = 0xFF5E };
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++)
        if (ascii_starts_with(text, MARKS[i] + 1))
            return MARKS[i][0];
    const uint32_t character = utf8_next(&text);
    return (char)(character >= FIRST_WIDE && character <= LAST_WIDE ? character - FIRST_WIDE + '!'
                                                                    : 0);
}

char *ascii_narrow(char *text)
{
    char *end = text;
    for (const char *next = text; *next; end++) {
        const char narrow = (char)(*next & 0x80 ? narrow_form(next) : 0);
        *end = (char)(narrow ? narrow : *next);
        next += narrow ? 3 : 1;
    }
    *end = '\0';
    return text;
}

bool ascii_starts_with(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (ascii_lower(*text) != ascii_lower(*prefix))
            return false;
    return true;
}

bool ascii_equals(const char *a, const char *b)
{
    return strlen(a) == strlen(b) && ascii_starts_with(a, b);
}

bool ascii_contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (ascii_starts_with(text, part))
            return true;
    return !*part;
}

bool ascii_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    return length >= strlen(suffix) && ascii_equals(text + length - strlen(suffix), suffix);
}

bool ascii_scan_integer(const char **cursor, int64_t *value)
{
    const long long bound = 1000000000000000000; /* Which leaves room to add some. */
    char *end;
    const long long number = strtoll(*cursor, &end, 10);
    if (end == *cursor || number <= -bound || number >= bound)
        return false;
    *value = number;
    *cursor = end;
    return true;
}

bool ascii_scan_letter(const char **cursor, char lower_case)
{
    const char *text = ascii_skip_spaces(*cursor);
    if (ascii_lower(*text) != lower_case)
        return false;
    *cursor = text + 1;
    return true;
}

bool ascii_parse_integer(const char *text, int64_t *value)
{
    return ascii_scan_integer(&text, value) && !*ascii_skip_spaces(text);
}

int ascii_parse_row(const char *text, int64_t *values, int most)
{
    for (int count = 0;; count++) {
        text += strspn(text, " \t,;|\"");
        if (!*text)
            return count;
        if (count == most || !ascii_scan_integer(&text, &values[count]))
            return -1;
    }
}
