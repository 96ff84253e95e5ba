/* What has become of the program that reads our output. */
#ifndef ENGINE_PLATFORM_PIPE_H
#define ENGINE_PLATFORM_PIPE_H

#include <stdbool.h>

/* True when the standard output is a pipe whose other end is closed. It writes nothing. */
bool pipe_has_lost_reader(void);

#endif
