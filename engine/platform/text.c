#include "engine/platform/text.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef _WIN32

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <windows.h>

/* Windows has numbers for these, but converts only from UTF-16 in its own order. */
enum { UTF16_LITTLE = 1200, UTF16_BIG = 1201 };

struct Charset {
    UINT code_page;
};

/* Windows knows charsets only by number. 0 for none. */
static UINT find_code_page(const char *name)
{
    static const struct {
        const char *name;
        UINT code_page; /* For a family, what its members' numbers add to. */
    } NAMES[] = {
        {"utf8", CP_UTF8},   {"shiftjis", 932},         {"sjis", 932},
        {"windows31j", 932}, {"eucjp", 20932},          {"gb2312", 20936},
        {"gbk", 936},        {"gb18030", 54936},        {"big5", 950},
        {"euckr", 949},      {"koi8r", 20866},          {"koi8u", 21866},
        {"latin1", 28591},   {"iso8859", 28590},        {"windows", 0},
        {"cp", 0},           {"utf16le", UTF16_LITTLE}, {"utf16be", UTF16_BIG},
    };
    char bare[32] = "";
    for (size_t length = 0; *name && length < sizeof bare - 1; name++)
        if (isalnum((unsigned char)*name))
            bare[length++] = (char)tolower((unsigned char)*name);
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const size_t length = strlen(NAMES[i].name);
        if (strncmp(bare, NAMES[i].name, length) == 0)
            return NAMES[i].code_page + (UINT)strtoul(bare + length, NULL, 10);
    }
    return 0;
}

Charset *charset_open(const char *name)
{
    const UINT code_page = find_code_page(name);
    const bool is_known =
        code_page == UTF16_LITTLE || code_page == UTF16_BIG || IsValidCodePage(code_page);
    Charset *charset = is_known ? malloc(sizeof *charset) : NULL;
    if (charset)
        charset->code_page = code_page;
    return charset;
}

void charset_close(Charset *charset)
{
    free(charset);
}

size_t charset_decode(Charset *charset, const char *bytes, size_t count, char *utf8,
                      size_t capacity)
{
    wchar_t *wide = count <= INT_MAX && capacity <= INT_MAX ? calloc(count, sizeof *wide) : NULL;
    if (!wide)
        return 0;
    int units = count % 2 == 0 ? (int)count / 2 : 0;
    if (charset->code_page == UTF16_LITTLE)
        memcpy(wide, bytes, count);
    else if (charset->code_page == UTF16_BIG)
        _swab((char *)bytes, (char *)wide, 2 * units);
    else
        units = MultiByteToWideChar(charset->code_page, MB_ERR_INVALID_CHARS, bytes, (int)count,
                                    wide, (int)count);
    const int length = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, utf8,
                                           (int)capacity, NULL, NULL);
    free(wide);
    return (size_t)length;
}

size_t charset_encode(const char *name, const char *utf8, size_t count, char *bytes,
                      size_t capacity)
{
    const UINT code_page = find_code_page(name);
    const bool is_possible = code_page && count <= INT_MAX && capacity <= INT_MAX;
    wchar_t *wide = is_possible ? calloc(count, sizeof *wide) : NULL;
    if (!wide)
        return 0;
    const int units = MultiByteToWideChar(CP_UTF8, 0, utf8, (int)count, wide, (int)count);
    /* These two hold every letter, and refuse to be asked. */
    const bool holds_all = code_page == CP_UTF8 || code_page == find_code_page("gb18030");
    BOOL has_replaced = FALSE;
    const int length =
        WideCharToMultiByte(code_page, holds_all ? 0 : WC_NO_BEST_FIT_CHARS, wide, units, bytes,
                            (int)capacity, NULL, holds_all ? NULL : &has_replaced);
    free(wide);
    return has_replaced ? 0 : (size_t)length;
}

#else

#include <iconv.h>
#include <locale.h>
#include <stdint.h>

/* A Charset is iconv's own handle. */
Charset *charset_open(const char *name)
{
#ifdef __wasi__
    /* Its iconv reads and writes UTF-8 through the locale, and overruns its output without one. */
    (void)setlocale(LC_CTYPE, "C.UTF-8");
#endif
    /* To iconv, no name means the locale's charset. */
    iconv_t converter = *name ? iconv_open("UTF-8", name) : NULL;
    return (intptr_t)converter != -1 ? (Charset *)converter : NULL;
}

void charset_close(Charset *charset)
{
    if (charset)
        iconv_close((iconv_t)charset);
}

size_t charset_decode(Charset *charset, const char *bytes, size_t count, char *utf8,
                      size_t capacity)
{
    char *next = (char *)bytes;
    size_t room = capacity;
    const bool is_whole = iconv((iconv_t)charset, &next, &count, &utf8, &room) != (size_t)-1;
    /* Some charsets hold a letter back, in case an accent follows. */
    const bool has_ended = iconv((iconv_t)charset, NULL, NULL, &utf8, &room) != (size_t)-1;
    return is_whole && has_ended ? capacity - room : 0;
}

size_t charset_encode(const char *name, const char *utf8, size_t count, char *bytes,
                      size_t capacity)
{
    iconv_t converter = iconv_open(name, "UTF-8");
    if ((intptr_t)converter == -1)
        return 0;
    char *next = (char *)utf8;
    size_t room = capacity;
    const bool is_exact = iconv(converter, &next, &count, &bytes, &room) == 0 &&
                          iconv(converter, NULL, NULL, &bytes, &room) == 0;
    iconv_close(converter);
    return is_exact ? capacity - room : 0;
}

#endif
