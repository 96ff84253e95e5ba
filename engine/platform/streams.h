/* The standard streams, and the terminal that they may lead to. */
#ifndef ENGINE_PLATFORM_STREAMS_H
#define ENGINE_PLATFORM_STREAMS_H

#include <stdbool.h>
#include <stdio.h>

/* For the start of a program. A stream that is closed gets the null device, or the next file opened
 * would take its place. A limit on files' size becomes an error like a full disk. On Windows, the
 * console and the arguments become UTF-8, and escape codes work. */
void streams_start(int *argc, char ***argv);

/* Standard input, with its bytes unchanged. */
FILE *streams_binary_input(void);

/* Waits only for some bytes of it, unlike fread. Returns their count, or 0 at the end or after
 * an interrupt. */
size_t streams_read_input(char *bytes, size_t capacity);

/* True when the standard output is a pipe whose other end is closed. It writes nothing. */
bool streams_has_lost_reader(void);

/* True for a terminal that can move its cursor. */
bool terminal_is_interactive(FILE *stream);

/* The same, unless NO_COLOR is set. */
bool terminal_has_colour(FILE *stream);

/* True when the standard input is a terminal, so that a person is there to ask. */
bool terminal_has_keyboard(void);

/* 80 and 24 when unknown. */
int terminal_columns(FILE *stream);
int terminal_rows(FILE *stream);

#endif
