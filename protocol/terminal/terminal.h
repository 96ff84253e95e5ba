/* Printing, for people and for pipes. */
#ifndef PROTOCOL_TERMINAL_TERMINAL_H
#define PROTOCOL_TERMINAL_TERMINAL_H

#include "engine/platform/buffer.h"
#include "engine/platform/streams.h"

/* Writes the text, flushes the stream and empties the buffer. */
void terminal_print(FILE *stream, Buffer *text);

/* Prints one line, and ends it. The arguments may be users' text: no control character passes. */
void terminal_print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
