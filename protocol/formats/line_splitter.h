/* Cuts a stream of bytes into lines, in bounded memory. */
#ifndef PROTOCOL_FORMATS_LINE_SPLITTER_H
#define PROTOCOL_FORMATS_LINE_SPLITTER_H

#include <stdbool.h>
#include <stddef.h>

enum { LONGEST_LINE_BYTES = 1 << 16 };

/* Starts as zeros. */
typedef struct {
    size_t length; /* Of the line so far. */
    bool is_cut;   /* The line last returned was too long, and its rest is being dropped. */
    bool is_after_cr;
    char text[LONGEST_LINE_BYTES + 1];
} LineSplitter;

/* Returns the line that this byte ends, trimmed and valid until the next call; otherwise NULL.
 * CR, LF and CR LF each end one. A line of more than `limit` bytes, which is LONGEST_LINE_BYTES at
 * most, is returned as soon as that is known, and its end then gives an empty one. */
char *line_splitter_add(LineSplitter *splitter, char byte, size_t limit);

#endif
