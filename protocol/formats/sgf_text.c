#include "protocol/formats/sgf_text.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

#include <string.h>

enum { MAX_CHARACTER_BYTES = 4, MAX_CHARSET_NAME = 40 };

void sgf_text_declare(SgfText *text, const char *charset)
{
    sgf_text_end(text);
    text->has_sought_charset = true;
    char padded[MAX_CHARSET_NAME];
    utf8_copy_line(padded, sizeof padded, charset);
    const char *name = ascii_trim(padded);
    /* An editor that saves a file again as Unicode leaves CA as it was. */
    if (!text_is_marked_unicode(text->reader) && !ascii_starts_with(name, "UTF"))
        text->charset = charset_open(name);
}

void sgf_text_end(SgfText *text)
{
    charset_close(text->charset);
    text->charset = NULL;
}

/* CA may follow the names and comments that need it, anywhere in its node. */
static void seek_charset(SgfText *text)
{
    TextReader *reader = text->reader;
    sgf_text_declare(text, text->usual_charset ? text->usual_charset : "UTF-8");
    for (int ahead = 0; ahead < TEXT_MAX_PEEK - 2 * TEXT_MAX_RUN; ahead++) {
        if (text_peek(reader, ahead) != ']')
            continue;
        const int start = text_spaces_end(reader, ahead + 1);
        const int first = text_peek(reader, start);
        if (first == ';' || first == '(' || first == ')')
            return;
        if (!text_looks_ahead_at(reader, start, "CA["))
            continue;
        char name[MAX_CHARSET_NAME] = "";
        for (int i = 0; i < MAX_CHARSET_NAME - 1; i++)
            name[i] = (char)text_peek(reader, start + (int)strlen("CA[") + i);
        name[strcspn(name, "]")] = '\0';
        sgf_text_declare(text, name);
        return;
    }
}

/* Adds the character that `bytes` start with, and returns how many it has; 0 if they start none. */
static int add_character(Charset *charset, const char *bytes, Buffer *out)
{
    if (!charset) {
        const char *end = bytes;
        utf8_next(&end);
        if (end == bytes + 1)
            return 0;
        buffer_add_bytes(out, bytes, (size_t)(end - bytes));
        return (int)(end - bytes);
    }
    for (size_t count = 1; count <= strlen(bytes); count++) {
        char utf8[2 * UTF8_MAX_BYTES];
        const size_t length = charset_decode(charset, bytes, count, utf8, sizeof utf8);
        if (length > 0) {
            buffer_add_bytes(out, utf8, length);
            return (int)count;
        }
    }
    return 0;
}

/* Reads the rest of a character beyond ASCII. False when `first` starts none. */
static bool read_character(SgfText *text, int first, Buffer *out)
{
    if (!text->has_sought_charset)
        seek_charset(text);
    char bytes[MAX_CHARACTER_BYTES + 1] = {(char)first};
    for (int i = 1; i < MAX_CHARACTER_BYTES && text_peek(text->reader, i - 1) != TEXT_END; i++)
        bytes[i] = (char)text_peek(text->reader, i - 1);
    const int count = add_character(text->charset, bytes, out);
    for (int i = 1; i < count; i++)
        text_next(text->reader);
    if (count == 0)
        utf8_add(out, UTF8_REPLACEMENT);
    text->is_broken |= count == 0;
    return count > 0;
}

/* c-gomoku-cli does not escape names, so in PB[a[1] x] the first ']' is text. It is the end of the
 * value when what follows reads as SGF. */
static bool is_followed_by_sgf(TextReader *reader)
{
    const int start = text_spaces_end(reader, 0);
    const int first = text_peek(reader, start);
    if (first == TEXT_END || first == ';' || first == '(' || first == ')' || first == '[' ||
        first == '#' || ascii_is_space(first))
        return true;
    const int name_end = text_letters_end(reader, start + (first == '5'));
    const int after_name = text_peek(reader, text_spaces_end(reader, name_end));
    return after_name == '[' || after_name == TEXT_END;
}

SgfTextStatus sgf_text_read(SgfText *text, Buffer *out)
{
    TextReader *reader = text->reader;
    const size_t end = out->length + SGF_MAX_VALUE_BYTES;
    int open_brackets = 0;
    bool is_after_broken = false;
    for (int count = 0; count <= SGF_MAX_VALUE_BYTES && out->length <= end; count++) {
        int letter = text_next(reader);
        if (letter == TEXT_END ||
            (letter == ']' && (open_brackets-- == 0 || is_followed_by_sgf(reader)))) {
            buffer_add_char(out, '\0');
            return SGF_TEXT_OK;
        }
        open_brackets += letter == '[';
        if (letter == '\\') {
            letter = text_next(reader);
            if (letter == ']' && is_after_broken && is_followed_by_sgf(reader)) {
                buffer_add_char(out, '\0');
                return SGF_TEXT_UNCLEAR_END;
            }
            if (letter == '\n' || letter == TEXT_END)
                continue;
        }
        is_after_broken = false;
        if (letter >= 0x80)
            is_after_broken = !read_character(text, letter, out);
        else
            buffer_add_char(out, (char)(letter == '\0' ? '?' : letter));
    }
    return SGF_TEXT_TOO_LONG;
}
