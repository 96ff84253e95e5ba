/* Picks the lines that are commands out of what the manager writes, and reads their words. */
#ifndef PROTOCOL_BRAIN_LINE_H
#define PROTOCOL_BRAIN_LINE_H

#include "protocol/formats/line_splitter.h"

#include <stdint.h>

enum { MAX_LINE_BYTES = 8191 };

typedef struct {
    const char *text; /* Not empty, and without spaces at either end. */
    bool is_cut;      /* The line was too long, and this is its start. */
    int64_t read_us;  /* When it arrived, by clock_now_us. */
} Line;

/* If the text starts with this whole word, in either case, returns what follows it and its
 * spaces. Otherwise NULL. */
const char *words_after(const char *text, const char *word);

/* Reads a text made only of integers, parted by commas or spaces. Returns how many there are, or
 * 0 for any other text and for more than `capacity`. */
int words_integers(const char *text, int *values, int capacity);

/* The start of a text in printable ASCII, to quote in a reply. */
typedef struct {
    char text[36];
} Excerpt;

Excerpt words_excerpt(const char *text);

/* END, after which nothing is read. */
bool line_ends_session(const Line *line);

/* END, YXSTOP and `INFO timeout_turn 0`: every move asked for so far is wanted at once. */
bool line_stops_thinking(const Line *line);

/* Returns false to hear no more. The line lasts only for the call. */
typedef bool LineHandler(void *context, const Line *line);

/* Start it with the handler and its context, and zeros elsewhere. */
typedef struct {
    LineHandler *handle;
    void *context;
    bool awaits_path;
    bool awaits_database; /* That path is passed on, as INFO database. */
    bool is_in_comment, is_escaped;
    LineSplitter splitter;
} LineFilter;

/* CR and LF both end a line. A line that is too long is passed on as soon as that is known.
 * Users' text could read as commands, and is dropped: the path that follows a command such as
 * YXHASHLOAD, and the quoted comment of YXEDITTEXTDATABASE, which may span lines.
 * False once the handler has declined. */
bool line_filter_feed(LineFilter *filter, const char *bytes, size_t count);

/* Passes on a last line that has no line end. */
void line_filter_finish(LineFilter *filter);

#endif
