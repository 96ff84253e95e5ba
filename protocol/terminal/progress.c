#include "protocol/terminal/progress.h"

#include "engine/platform/clock.h"
#include "engine/platform/utf8.h"
#include "protocol/terminal/terminal.h"

#include <inttypes.h>

enum {
    BAR_WIDTH = 20,
    BAR_INTERVAL_US = 100 * 1000,
    LINE_INTERVAL_US = 10 * 1000 * 1000,
    MAX_LINE_BYTES = 256
};

void progress_start(Progress *progress, const char *unit, int64_t done, int64_t total)
{
    const int64_t now = clock_now_us();
    *progress = (Progress){.unit = unit,
                           .total = total,
                           .done_at_start = done,
                           .started_us = now,
                           .drawn_us = now,
                           .is_bar = terminal_is_interactive(stderr)};
}

static void write_bar(Buffer *out, int64_t done, int64_t total)
{
    const double filled = BAR_WIDTH * (double)done / (double)total;
    buffer_add_char(out, '[');
    for (int i = 1; i <= BAR_WIDTH; i++)
        buffer_add_char(out, i <= filled ? '#' : '-');
    buffer_add(out, "] ");
}

static void write_time_left(Buffer *out, const Progress *progress, int64_t done)
{
    if (done <= progress->done_at_start || done >= progress->total)
        return;
    const double seconds = (double)(progress->drawn_us - progress->started_us) * 1e-6 *
                           (double)(progress->total - done) /
                           (double)(done - progress->done_at_start);
    if (seconds < 100)
        buffer_printf(out, ", %.0f s left", seconds);
    else if (seconds < 100 * 60)
        buffer_printf(out, ", %.0f min left", seconds / 60);
    else
        buffer_printf(out, ", %.1f h left", seconds / 3600);
}

void progress_update(Progress *progress, int64_t done, const char *status)
{
    const int64_t now = clock_now_us();
    const bool was_cleared = progress->is_bar && !progress->is_visible;
    if (!was_cleared &&
        now - progress->drawn_us < (progress->is_bar ? BAR_INTERVAL_US : LINE_INTERVAL_US))
        return;
    progress->drawn_us = now;

    Buffer text = {0};
    if (progress->is_bar && progress->total > 0)
        write_bar(&text, done, progress->total);
    buffer_printf(&text, "%" PRId64, done);
    if (progress->total > 0)
        buffer_printf(&text, "/%" PRId64, progress->total);
    buffer_printf(&text, " %s", progress->unit);
    write_time_left(&text, progress, done);
    if (status && *status)
        buffer_printf(&text, "  %s", status);

    /* A bar that wrapped could not be erased. No character is wider than its bytes. */
    char line[MAX_LINE_BYTES];
    const size_t room = progress->is_bar ? (size_t)terminal_columns(stderr) : sizeof line;
    utf8_copy_line(line, room < sizeof line ? room : sizeof line, buffer_text(&text));
    buffer_free(&text);
    (void)fprintf(stderr, progress->is_bar ? "\r%s\033[K" : "%s\n", line);
    (void)fflush(stderr);
    progress->is_visible = progress->is_bar;
}

void progress_clear(Progress *progress)
{
    if (progress->is_visible) {
        (void)fputs("\r\033[K", stderr);
        (void)fflush(stderr);
    }
    progress->is_visible = false;
}
