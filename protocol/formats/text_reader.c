#include "protocol/formats/text_reader.h"

#include "engine/platform/file.h"
#include "engine/platform/streams.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_BYTES = 1 << 14,
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    DOS_END_OF_FILE = 0x1A
};

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

struct TextReader {
    const char *name;
    FILE *file; /* NULL for memory. */
    int read_errno;
    Encoding encoding;
    bool has_mark;
    const unsigned char *next, *end; /* The stored bytes at hand. */
    int64_t end_offset;
    char pending[UTF8_MAX_BYTES]; /* A UTF-16 character that is being handed out as UTF-8. */
    int pending_next, pending_count;
    int64_t line_number, last_line_number;
    Buffer line, uncommented;
    unsigned char chunk[CHUNK_BYTES];
};

static void refill(TextReader *reader)
{
    if (!reader->file || feof(reader->file) || reader->read_errno)
        return;
    const size_t kept = (size_t)(reader->end - reader->next);
    memmove(reader->chunk, reader->next, kept);
    const size_t count = fread(reader->chunk + kept, 1, CHUNK_BYTES - kept, reader->file);
    if (ferror(reader->file))
        reader->read_errno = errno ? errno : EIO;
    reader->next = reader->chunk;
    reader->end = reader->chunk + kept + count;
    reader->end_offset += (int64_t)count;
}

static inline int byte_at(TextReader *reader, int ahead)
{
    if (reader->end - reader->next <= ahead)
        refill(reader);
    return reader->end - reader->next > ahead ? reader->next[ahead] : TEXT_END;
}

/* A unit is a byte of UTF-8, or two of UTF-16. */
static inline int unit_at(TextReader *reader, int ahead)
{
    if (reader->encoding == ENCODING_UTF8)
        return byte_at(reader, ahead);
    const int first = byte_at(reader, 2 * ahead);
    const int second = byte_at(reader, 2 * ahead + 1);
    if (first == TEXT_END || second == TEXT_END)
        return TEXT_END;
    return reader->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static void pass_unit(TextReader *reader)
{
    reader->next += reader->encoding == ENCODING_UTF8 ? 1 : 2;
}

/* Files joined end to end have marks in the middle too. */
static void pass_byte_order_marks(TextReader *reader)
{
    if (reader->encoding == ENCODING_UTF8) {
        while (byte_at(reader, 0) == 0xEF && byte_at(reader, 1) == 0xBB &&
               byte_at(reader, 2) == 0xBF)
            reader->next += 3;
        return;
    }
    while (unit_at(reader, 0) == BYTE_ORDER_MARK)
        pass_unit(reader);
}

/* All our formats start with ASCII, so UTF-16 without a mark shows by its zero bytes. */
static Encoding detect_encoding(TextReader *reader)
{
    const int first = byte_at(reader, 0);
    const int second = byte_at(reader, 1);
    if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0 && byte_at(reader, 2) > 0))
        return ENCODING_UTF16_LITTLE;
    if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0))
        return ENCODING_UTF16_BIG;
    return ENCODING_UTF8;
}

static TextReader *start(const char *name, FILE *file, const void *bytes, size_t count,
                         Error *error)
{
    TextReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_set(error, "cannot read %s: out of memory", name);
        return NULL;
    }
    reader->name = name;
    reader->file = file;
    reader->next = bytes ? bytes : reader->chunk;
    reader->end = reader->next + count;
    reader->end_offset = (int64_t)count;
    reader->line_number = reader->last_line_number = 1;
    reader->encoding = detect_encoding(reader);
    pass_byte_order_marks(reader);
    reader->has_mark = text_offset(reader) > 0;
    return reader;
}

TextReader *text_open(const char *path, Error *error)
{
    if (strcmp(path, "-") == 0)
        return start("stdin", streams_binary_input(), NULL, 0, error);
    FILE *file = file_open(path, "rb", error);
    TextReader *reader = file ? start(path, file, NULL, 0, error) : NULL;
    if (file && !reader)
        (void)fclose(file);
    return reader;
}

TextReader *text_open_memory(const char *name, const void *bytes, size_t count, Error *error)
{
    return start(name, NULL, bytes, count, error);
}

void text_close(TextReader *reader)
{
    if (!reader)
        return;
    if (reader->file && reader->file != stdin)
        (void)fclose(reader->file);
    buffer_free(&reader->line);
    buffer_free(&reader->uncommented);
    free(reader);
}

const char *text_name(const TextReader *reader)
{
    return reader->name;
}

bool text_is_marked_unicode(const TextReader *reader)
{
    return reader->has_mark || reader->encoding != ENCODING_UTF8;
}

int64_t text_line_number(const TextReader *reader)
{
    return reader->line_number;
}

int64_t text_offset(const TextReader *reader)
{
    return reader->end_offset - (reader->end - reader->next);
}

/* Returns the first byte of the UTF-16 character that begins with `unit`, and keeps the rest. */
static int decode_wide(TextReader *reader, int unit)
{
    const int high = unit - HIGH_SURROGATE;
    const int low = unit_at(reader, 0) - LOW_SURROGATE;
    if (high >= 0 && high < SURROGATE_COUNT && low >= 0 && low < SURROGATE_COUNT) {
        unit = 0x10000 + high * SURROGATE_COUNT + low;
        pass_unit(reader);
    }
    reader->pending_count = utf8_encode((uint32_t)unit, reader->pending);
    reader->pending_next = 1;
    return (unsigned char)reader->pending[0];
}

int text_next(TextReader *reader)
{
    if (reader->pending_next < reader->pending_count)
        return (unsigned char)reader->pending[reader->pending_next++];
    int unit = unit_at(reader, 0);
    if (unit == TEXT_END)
        return TEXT_END;
    pass_unit(reader);
    if (unit == '\r' || unit == '\n') {
        if (unit == '\r' && unit_at(reader, 0) == '\n')
            pass_unit(reader);
        unit = '\n';
        reader->line_number++;
    } else if (unit >= 0x80 && reader->encoding != ENCODING_UTF8) {
        unit = decode_wide(reader, unit);
    }
    pass_byte_order_marks(reader);
    return unit;
}

int text_peek(TextReader *reader, int ahead)
{
    const int pending = reader->pending_count - reader->pending_next;
    if (ahead < pending)
        return (unsigned char)reader->pending[reader->pending_next + ahead];
    const int unit = unit_at(reader, ahead - pending);
    return unit > UINT8_MAX ? UINT8_MAX : unit;
}

int text_spaces_end(TextReader *reader, int ahead)
{
    int end = ahead;
    while (end - ahead < TEXT_MAX_RUN && ascii_is_space(text_peek(reader, end)))
        end++;
    return end;
}

int text_letters_end(TextReader *reader, int ahead)
{
    int end = ahead;
    while (end - ahead < TEXT_MAX_RUN && ascii_is_letter(text_peek(reader, end)))
        end++;
    return end;
}

bool text_looks_ahead_at(TextReader *reader, int ahead, const char *text)
{
    for (int i = 0; text[i]; i++)
        if (ascii_lower(text_peek(reader, ahead + i)) != ascii_lower(text[i]))
            return false;
    return true;
}

bool text_looks_at(TextReader *reader, const char *text)
{
    return text_looks_ahead_at(reader, 0, text);
}

void text_skip_blanks(TextReader *reader)
{
    bool is_in_comment = false;
    for (int run = 0; run < TEXT_MAX_LINE_BYTES; run++) {
        const int letter = text_peek(reader, 0);
        is_in_comment = is_in_comment || letter == '#';
        if (letter == TEXT_END || !(is_in_comment || ascii_is_space(letter)))
            return;
        if (text_next(reader) == '\n') {
            is_in_comment = false;
            run = 0;
        }
    }
}

bool text_check(const TextReader *reader, Error *error)
{
    return !reader->read_errno ||
           error_set(error, "cannot read %s: %s", reader->name, strerror(reader->read_errno));
}

bool text_blame_line(const TextReader *reader, Error *error)
{
    return error_prefix(error, "%s:%" PRId64, reader->name, reader->last_line_number);
}

static bool read_whole_line(TextReader *reader, Error *error)
{
    Buffer *line = &reader->line;
    buffer_clear(line);
    for (int byte = text_next(reader); byte != TEXT_END && byte != '\n'; byte = text_next(reader)) {
        if (byte == '\0')
            return error_set(error, "this is not a text file");
        if (line->length == TEXT_MAX_LINE_BYTES)
            return error_set(error, "the line is longer than %d bytes", TEXT_MAX_LINE_BYTES);
        /* Text pasted from a web page may have no-break spaces. */
        const bool is_no_break_space = byte == 0xC2 && text_peek(reader, 0) == 0xA0;
        if (is_no_break_space)
            text_next(reader);
        buffer_add_char(line, (char)(is_no_break_space || byte == DOS_END_OF_FILE ? ' ' : byte));
        if (line->has_failed)
            return error_set(error, "out of memory");
    }
    return true;
}

/* A name such as "C#" holds no comment. */
static bool cut_comment(TextReader *reader, Error *error)
{
    const char *line = buffer_text(&reader->line);
    const char *end = line;
    while (*end &&
           !(*end == '#' && (end == line || ascii_is_space(end[-1]) || ascii_is_digit(end[-1]))))
        end++;
    buffer_clear(&reader->uncommented);
    buffer_add_bytes(&reader->uncommented, line, (size_t)(end - line));
    return !reader->uncommented.has_failed || error_set(error, "out of memory");
}

const char *text_whole_line(const TextReader *reader)
{
    return buffer_text(&reader->line);
}

ReadStatus text_next_line(TextReader *reader, const char **line, Error *error)
{
    while (text_peek(reader, 0) != TEXT_END) {
        reader->last_line_number = reader->line_number;
        if (!read_whole_line(reader, error) || !cut_comment(reader, error)) {
            text_blame_line(reader, error);
            return READ_FAILED;
        }
        *line = reader->uncommented.length ? ascii_trim(reader->uncommented.bytes) : "";
        if (**line)
            return READ_OK;
    }
    return text_check(reader, error) ? READ_END : READ_FAILED;
}
