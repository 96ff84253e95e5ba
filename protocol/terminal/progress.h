/* Progress on stderr: a bar on a terminal, and elsewhere a plain line every ten seconds. */
#ifndef PROTOCOL_TERMINAL_PROGRESS_H
#define PROTOCOL_TERMINAL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* For one thread at a time. */
typedef struct {
    const char *unit;
    int64_t total, done_at_start;
    int64_t started_us, drawn_us;
    bool is_bar, is_visible;
} Progress;

/* The unit is a plural: "games". A total of 0 is unknown. `done` is not 0 for resumed work. */
void progress_start(Progress *progress, const char *unit, int64_t done, int64_t total);

/* Cheap to call often. The status, such as the standing, may be NULL. */
void progress_update(Progress *progress, int64_t done, const char *status);

/* Erases the bar: before printing anything else, and at the end. An update brings it back. */
void progress_clear(Progress *progress);

#endif
