#include "protocol/formats/text_reader.h"

#include "engine/platform/file.h"
#include "engine/platform/streams.h"
#include "engine/platform/text.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/spreadsheet.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { READ_BYTES = 4 * TEXT_MAX_PEEK, DOS_END_OF_FILE = 0x1A };

struct TextReader {
    const char *name;
    FILE *file; /* NULL for memory. */
    const char *memory;
    size_t memory_left;
    Charset *utf16; /* NULL for bytes that are passed on as they are. */
    bool is_binary; /* It fails when it is read as text. */
    bool has_mark, has_ended, has_failed;
    Error failure;
    char *next, *end; /* The part of the chunk that is yet to be read. */
    int64_t end_offset;
    int64_t line_number, last_line_number;
    const char *line;
    LineSplitter splitter;
    Buffer uncommented;
    char chunk[2 * READ_BYTES]; /* UTF-16 can grow by half, and joins what was peeked at. */
};

static void fail(TextReader *reader, const char *cause)
{
    error_set(&reader->failure, "cannot read %s: %s", reader->name, cause);
    reader->has_failed = reader->has_ended = true;
}

/* Standard input gives what it has, so that its lines are answered as they come. */
static size_t read_some(TextReader *reader, char *bytes, size_t most)
{
    if (reader->file == stdin) {
        errno = 0;
        const size_t count = streams_read_input(bytes, most);
        if (count == 0 && errno != 0 && errno != EINTR)
            fail(reader, strerror(errno));
        return count;
    }
    if (reader->file) {
        const size_t count = feof(reader->file) ? 0 : fread(bytes, 1, most, reader->file);
        if (ferror(reader->file))
            fail(reader, strerror(errno ? errno : EIO));
        return count;
    }
    const size_t count = most < reader->memory_left ? most : reader->memory_left;
    memcpy(bytes, reader->memory, count);
    reader->memory += count;
    reader->memory_left -= count;
    return count;
}

static size_t read_stored(TextReader *reader, char *bytes, size_t most)
{
    size_t count = 0;
    for (size_t more = 1; count < most && more > 0; count += more)
        more = read_some(reader, bytes + count, most - count);
    return count;
}

static size_t read_utf16(TextReader *reader, char *utf8, size_t capacity)
{
    char stored[READ_BYTES + 2];
    size_t count = read_stored(reader, stored, READ_BYTES);
    size_t length = charset_decode(reader->utf16, stored, count, utf8, capacity);
    if (length == 0) { /* The last character may lack its second half. */
        count += read_stored(reader, stored + count, 2);
        length = charset_decode(reader->utf16, stored, count, utf8, capacity);
    }
    if (length == 0 && count > 0)
        fail(reader, "its UTF-16 is damaged");
    return length;
}

static void refill(TextReader *reader)
{
    const size_t kept = (size_t)(reader->end - reader->next);
    reader->next = memmove(reader->chunk, reader->next, kept);
    reader->end = reader->next + kept;
    const size_t count = reader->utf16
                             ? read_utf16(reader, reader->end, sizeof reader->chunk - kept)
                             : read_some(reader, reader->end, READ_BYTES);
    reader->has_ended |= count == 0;
    reader->end += count;
    reader->end_offset += (int64_t)count;
}

int text_peek(TextReader *reader, int ahead)
{
    while (reader->end - reader->next <= ahead && !reader->has_ended)
        refill(reader);
    return reader->end - reader->next > ahead ? (unsigned char)reader->next[ahead] : TEXT_END;
}

bool text_is_awaited(const TextReader *reader, int ahead)
{
    return reader->file == stdin && reader->end - reader->next <= ahead && !reader->has_ended;
}

/* Files joined end to end have marks in the middle too. */
static void pass_byte_order_marks(TextReader *reader)
{
    while (text_peek(reader, 0) == 0xEF && text_peek(reader, 1) == 0xBB &&
           text_peek(reader, 2) == 0xBF)
        reader->next += 3;
}

static TextReader *start(const char *name, FILE *file, const void *bytes, size_t count,
                         Error *error)
{
    TextReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_cannot(error, "read", name, ENOMEM);
        return NULL;
    }
    reader->name = name;
    reader->file = file;
    reader->memory = bytes ? bytes : "";
    reader->memory_left = count;
    reader->line_number = reader->last_line_number = 1;
    char *const first = reader->chunk;
    reader->end_offset = (int64_t)read_stored(reader, first, 2);
    reader->next = reader->end = first + reader->end_offset;
    if (memcmp(first, "\xFF\xFE", 2) == 0 || memcmp(first, "\xFE\xFF", 2) == 0) {
        reader->utf16 = charset_open(*first == '\xFF' ? "UTF-16LE" : "UTF-16BE");
        if (!reader->utf16)
            fail(reader, "this system does not decode UTF-16");
    } else {
        reader->is_binary = reader->end_offset == 2 && !first[0] != !first[1];
        reader->next = first;
    }
    pass_byte_order_marks(reader);
    reader->has_mark = text_offset(reader) > 0;
    return reader;
}

TextReader *text_open_file(const char *path, Error *error)
{
    FILE *file = file_open(path, "rb", error);
    TextReader *reader = file ? start(path, file, NULL, 0, error) : NULL;
    if (file && !reader)
        (void)fclose(file);
    return reader;
}

TextReader *text_open(const char *path, Error *error)
{
    return strcmp(path, "-") == 0 ? start("stdin", streams_binary_input(), NULL, 0, error)
                                  : text_open_file(path, error);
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
    charset_close(reader->utf16);
    buffer_free(&reader->uncommented);
    free(reader);
}

const char *text_name(const TextReader *reader)
{
    return reader->name;
}

bool text_is_marked_unicode(const TextReader *reader)
{
    return reader->has_mark;
}

int64_t text_line_number(const TextReader *reader)
{
    return reader->line_number;
}

int64_t text_offset(const TextReader *reader)
{
    return reader->end_offset - (reader->end - reader->next);
}

int text_next_byte(TextReader *reader)
{
    const int byte = text_peek(reader, 0);
    reader->next += byte != TEXT_END;
    return byte;
}

int text_next(TextReader *reader)
{
    if (reader->is_binary) {
        fail(reader, "this is not a text file, or it is UTF-16 without a byte-order mark");
        reader->next = reader->end;
    }
    pass_byte_order_marks(reader);
    int byte = text_next_byte(reader);
    if (byte == '\r' || byte == '\n') {
        if (byte == '\r' && text_peek(reader, 0) == '\n')
            reader->next++;
        byte = '\n';
        reader->line_number++;
    }
    if (!text_is_awaited(reader, 0))
        pass_byte_order_marks(reader);
    return byte;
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

PeekedLine text_peek_line(TextReader *reader, int *ahead)
{
    PeekedLine line = {""};
    size_t length = 0;
    for (; *ahead < TEXT_MAX_PEEK; ++*ahead) {
        const int letter = text_peek(reader, *ahead);
        const bool is_end = letter == '\n' || letter == '\r';
        if (letter == TEXT_END || (is_end && length > 0))
            break;
        if (length < sizeof line.text - 1 && (length > 0 || !ascii_is_space(letter)))
            line.text[length++] = (char)(letter ? letter : '?');
    }
    ascii_narrow(line.text);
    return line;
}

int text_find_ahead(TextReader *reader, const char *text)
{
    bool is_in_comment = false;
    int previous = '\n';
    for (int ahead = 0; ahead < TEXT_MAX_PEEK - 4 * TEXT_MAX_RUN && previous != TEXT_END; ahead++) {
        const int letter = text_peek(reader, ahead);
        if (previous == '\n' || previous == '\r')
            is_in_comment = letter == '#';
        if (!is_in_comment && text_looks_ahead_at(reader, ahead, text))
            return ahead;
        previous = letter;
    }
    return -1;
}

void text_skip_blanks(TextReader *reader)
{
    bool is_in_comment = false;
    pass_byte_order_marks(reader);
    for (int run = 0; run < TEXT_MAX_LINE_BYTES; run++) {
        const int letter = text_peek(reader, 0);
        int ahead = 0;
        if (!is_in_comment && letter == '#')
            is_in_comment = !spreadsheet_is_error(text_peek_line(reader, &ahead).text);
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
    if (reader->has_failed)
        *error = reader->failure;
    return !reader->has_failed;
}

bool text_blame_line(const TextReader *reader, Error *error)
{
    return error_prefix(error, "%s:%" PRId64, reader->name, reader->last_line_number);
}

static bool read_whole_line(TextReader *reader, Error *error)
{
    for (reader->line = NULL; !reader->line;) {
        int byte = text_next(reader);
        if (byte == '\0')
            return error_set(error, "this is not a text file");
        /* Text pasted from a web page may have no-break spaces. */
        const bool is_no_break_space = byte == 0xC2 && text_peek(reader, 0) == 0xA0;
        if (is_no_break_space)
            text_next(reader);
        if (is_no_break_space || byte == DOS_END_OF_FILE)
            byte = ' ';
        reader->line = line_splitter_add(&reader->splitter, (char)(byte == TEXT_END ? '\n' : byte),
                                         TEXT_MAX_LINE_BYTES);
    }
    return !reader->splitter.is_cut ||
           error_set(error, "the line is longer than %d bytes", TEXT_MAX_LINE_BYTES);
}

/* A name such as "C#" holds no comment. */
static bool starts_comment(const char *line, const char *at)
{
    return *at == '#' && (at == line || ascii_is_space(at[-1]) || ascii_is_digit(at[-1])) &&
           !spreadsheet_is_error(at);
}

static bool cut_comment(TextReader *reader, Error *error)
{
    const char *line = reader->line;
    const char *end = line;
    while (*end && !starts_comment(line, end))
        end++;
    buffer_clear(&reader->uncommented);
    buffer_add_bytes(&reader->uncommented, line, (size_t)(end - line));
    return !reader->uncommented.has_failed || error_set(error, "out of memory");
}

const char *text_whole_line(const TextReader *reader)
{
    return reader->line;
}

ReadStatus text_next_line(TextReader *reader, const char **line, Error *error)
{
    while (text_peek(reader, 0) != TEXT_END) {
        reader->last_line_number = reader->line_number;
        if (!read_whole_line(reader, error) || !cut_comment(reader, error)) {
            text_blame_line(reader, error);
            return READ_FAILED;
        }
        *line =
            reader->uncommented.length ? ascii_trim(ascii_narrow(reader->uncommented.bytes)) : "";
        if (**line && !reader->has_failed)
            return READ_OK;
    }
    return text_check(reader, error) ? READ_END : READ_FAILED;
}
