/* What the standard streams are connected to. */
#ifndef PROTOCOL_TERMINAL_TERMINAL_H
#define PROTOCOL_TERMINAL_TERMINAL_H

#include "protocol/formats/buffer.h"

#include <stdio.h>

/* On Windows: switches the console to UTF-8 and escape codes, and the arguments to UTF-8.
 * program_run calls it. */
void terminal_start(int *argc, char ***argv);

/* True for a terminal that can move its cursor. */
bool terminal_is_interactive(FILE *stream);

/* The same, unless NO_COLOR is set. */
bool terminal_has_colour(FILE *stream);

/* True when the standard input is a terminal, so that a person is there to ask. */
bool terminal_has_keyboard(void);

/* 80 when unknown. */
int terminal_columns(FILE *stream);

/* Writes the text, flushes the stream and empties the buffer. */
void terminal_print(FILE *stream, Buffer *text);

/* Prints one line, and ends it. The arguments may be users' text: no control character passes. */
void terminal_print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
