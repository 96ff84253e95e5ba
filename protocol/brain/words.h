/* The pieces that commands are made of. */
#ifndef PROTOCOL_BRAIN_WORDS_H
#define PROTOCOL_BRAIN_WORDS_H

#include "protocol/brain/line.h"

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

/* One of Yixin-Board's commands whose next line is the path of a file. */
bool line_announces_path(const Line *line);

/* True when a quote after this start of a line opens a comment for Yixin-Board's database. */
bool line_announces_comment(const char *start);

/* END, YXSTOP and `INFO timeout_turn 0`: every move asked for so far is wanted at once. */
bool line_stops_thinking(const Line *line);

#endif
