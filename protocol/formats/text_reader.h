/* Text from a file or from memory, in small memory however long it is. UTF-16, known by its
 * byte-order mark, comes out as UTF-8,
 * every line end as '\n', and byte-order marks are dropped. */
#ifndef PROTOCOL_FORMATS_TEXT_READER_H
#define PROTOCOL_FORMATS_TEXT_READER_H

#include "engine/platform/buffer.h"
#include "engine/platform/error.h"
#include "protocol/formats/line_splitter.h"

#include <stdint.h>

enum {
    TEXT_END = -1,
    TEXT_MAX_LINE_BYTES = LONGEST_LINE_BYTES,
    TEXT_MAX_RUN = 64,
    TEXT_MAX_PEEK = 4096
};

/* What came of reading the next line, game or position, from the mildest to the gravest. */
typedef enum {
    READ_OK,
    READ_END,
    READ_BAD,   /* This one is bad; the next can be read. */
    READ_CUT,   /* The file ends in the middle of this one. */
    READ_FAILED /* Beyond a limit, out of memory, or a read error: nothing more can be read. */
} ReadStatus;

typedef struct TextReader TextReader;

/* To the first, the path "-" is standard input. The path, name and bytes must outlive the reader.
 */
TextReader *text_open(const char *path, Error *error);
TextReader *text_open_file(const char *path, Error *error);
TextReader *text_open_memory(const char *name, const void *bytes, size_t count, Error *error);
void text_close(TextReader *reader);

const char *text_name(const TextReader *reader);

/* True for UTF-16, and for UTF-8 that starts with a byte-order mark. */
bool text_is_marked_unicode(const TextReader *reader);

/* Of the next byte: its line from 1, and its offset in the file, unless that is UTF-16. */
int64_t text_line_number(const TextReader *reader);
int64_t text_offset(const TextReader *reader);

/* The next byte, or TEXT_END. */
int text_next(TextReader *reader);

/* The next byte as it is stored, for a binary format. */
int text_next_byte(TextReader *reader);

/* What lies `ahead` places on, below TEXT_MAX_PEEK. A line end may show as '\r'. */
int text_peek(TextReader *reader, int ahead);

/* How far ahead the spaces or letters that start at `ahead` end, or TEXT_MAX_RUN of them. */
int text_spaces_end(TextReader *reader, int ahead);
int text_letters_end(TextReader *reader, int ahead);

/* True when this ASCII text comes next, or `ahead` places on, in either case. */
bool text_looks_at(TextReader *reader, const char *text);
bool text_looks_ahead_at(TextReader *reader, int ahead, const char *text);

/* True when a peek so far ahead would wait for standard input. */
bool text_is_awaited(const TextReader *reader, int ahead);

typedef struct {
    char text[256];
} PeekedLine;

/* The start of the first line from `ahead` on that is not empty, which then moves past it. */
PeekedLine text_peek_line(TextReader *reader, int *ahead);

/* How far ahead this text first stands outside a `#` comment, or -1 if not within sight. */
int text_find_ahead(TextReader *reader, const char *text);

/* Passes spaces, blank lines and `#` comments, up to a line's worth of bytes at a time. */
void text_skip_blanks(TextReader *reader);

/* False, with the cause, when TEXT_END was a read error. */
bool text_check(const TextReader *reader, Error *error);

/* The next line that has anything on it, trimmed and without its `#` comment, which starts the
 * line or follows a space or a digit. Full-width letters come as ASCII. The line is valid until the
 * next call. Gives READ_OK, READ_END or READ_FAILED. */
ReadStatus text_next_line(TextReader *reader, const char **line, Error *error);

/* The line last read as it was written, for a name such as "Player #1". */
const char *text_whole_line(const TextReader *reader);

/* Puts "name:number: " of the line last read before the message. Returns false. */
bool text_blame_line(const TextReader *reader, Error *error);

#endif
