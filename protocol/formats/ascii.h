/* Letters and numbers in ASCII, whatever the locale. */
#ifndef PROTOCOL_FORMATS_ASCII_H
#define PROTOCOL_FORMATS_ASCII_H

#include <stdbool.h>
#include <stdint.h>

static inline bool ascii_is_space(int letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static inline bool ascii_is_digit(int letter)
{
    return letter >= '0' && letter <= '9';
}

static inline char ascii_lower(int letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool ascii_is_letter(int letter)
{
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}

/* True when the text has nothing but ASCII. */
bool ascii_is_plain(const char *text);

const char *ascii_skip_spaces(const char *text);

/* Cuts the spaces from both ends, in place. */
char *ascii_trim(char *text);

/* Turns the full-width letters, digits and marks of East Asian keyboards into ASCII, in place. */
char *ascii_narrow(char *text);

/* These ignore letter case. */
bool ascii_equals(const char *a, const char *b);
bool ascii_starts_with(const char *text, const char *prefix);
bool ascii_contains(const char *text, const char *part);
bool ascii_ends_with(const char *text, const char *suffix);

/* Each skips spaces, and moves the cursor only when it finds what it looks for. An integer may
 * have a sign, and has at most 18 digits. */
bool ascii_scan_integer(const char **cursor, int64_t *value);
bool ascii_scan_letter(const char **cursor, char lower_case);

/* True when the whole text is one integer. */
bool ascii_parse_integer(const char *text, int64_t *value);

/* Reads a row of up to `most` integers, which a spreadsheet may have quoted and padded. Returns how
 * many it has, or -1 when it has more, or anything else. */
int ascii_parse_row(const char *text, int64_t *values, int most);

#endif
