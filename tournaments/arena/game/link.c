#include "tournaments/arena/game/link.h"

#include "engine/platform/clock.h"
#include "engine/platform/file_system.h"
#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool link_open(Link *link, const char *command, Error *error)
{
    CommandLine words;
    link->line = link->complaint = (LineSplitter){0};
    link->chunk_start = link->chunk_end = 0;
    link->line_end = LINE_END;
    link->last_complaint[0] = '\0';
    buffer_clear(&link->outgoing);
    link_clear_transcript(link);
    if (command_line_parse(command, &words, error))
        link->process = process_start(&words, error);
    return link->process || error_prefix(error, "cannot start '%s'", command);
}

ProcessEnd link_close(Link *link, int grace_ms)
{
    const ProcessEnd end = link->process ? process_stop(link->process, grace_ms) : (ProcessEnd){0};
    link->process = NULL;
    link->is_suspended = false;
    return end;
}

void link_free(Link *link)
{
    link_close(link, 0);
    buffer_free(&link->outgoing);
    buffer_free(&link->transcript);
}

void link_clear_transcript(Link *link)
{
    buffer_clear(&link->transcript);
    link->transcript_started_us = clock_now_us();
    link->transcript_chatter = 0;
}

static void transcribe(Link *link, char mark, const char *text, size_t length)
{
    const long long us = clock_now_us() - link->transcript_started_us;
    buffer_printf(&link->transcript, "%7lld.%03lld %c ", us / 1000, us % 1000, mark);
    buffer_add_bytes(&link->transcript, text, length);
    buffer_add_char(&link->transcript, '\n');
}

void link_note(Link *link, const char *text)
{
    transcribe(link, '#', text, strlen(text));
}

/* Past its allowance, only an engine's moves are kept, and those within a second allowance. */
static void transcribe_output(Link *link, char mark, const char *text)
{
    const size_t allowance = (size_t)TRANSCRIPT_CHATTER_BYTES * (ascii_is_digit(*text) ? 2 : 1);
    if (link->transcript_chatter >= allowance)
        return;
    const size_t before = link->transcript.length;
    transcribe(link, mark, text, strlen(text));
    link->transcript_chatter += link->transcript.length - before;
    if (link->transcript_chatter >= allowance)
        link_note(link, "further output is left out");
}

void link_vsay(Link *link, const char *format, va_list arguments)
{
    char lines[LINK_LINE_BYTES];
    vsnprintf(lines, sizeof lines, format, arguments);
    for (const char *letter = lines; *letter; letter++) {
        if (*letter == '\n')
            buffer_add(&link->outgoing, link->line_end);
        else
            buffer_add_char(&link->outgoing, *letter);
    }
    buffer_add(&link->outgoing, link->line_end);
}

void link_say(Link *link, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    link_vsay(link, format, arguments);
    va_end(arguments);
}

void link_say_stones(Link *link, const char *heading, const Position *position, bool has_owners)
{
    const MoveList *moves = &position->moves;
    link_say(link, "%s", heading);
    for (int i = 0; i < moves->count; i++)
        link_say(link, "%d,%d%s", moves->points[i].x, moves->points[i].y,
                 !has_owners              ? ""
                 : (moves->count - i) % 2 ? ",2"
                                          : ",1");
    link_say(link, "DONE");
}

void link_suspend(Link *link)
{
    if (!link->is_suspended)
        process_set_suspended(link->process, true);
    link->is_suspended = true;
}

ProcessWrite link_flush(Link *link, int timeout_ms)
{
    if (link->is_suspended)
        process_set_suspended(link->process, false);
    link->is_suspended = false;
    const char *text = buffer_text(&link->outgoing);
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        const size_t length = strcspn(line, "\r\n");
        transcribe(link, '>', line, length);
        line += length;
    }
    const ProcessWrite outcome =
        process_write(link->process, text, link->outgoing.length, timeout_ms);
    buffer_clear(&link->outgoing);
    return outcome;
}

/* Takes bytes from the chunk until a line is whole, and returns it trimmed; else NULL. */
static const char *take_line(Link *link, LineSplitter *line)
{
    while (link->chunk_start < link->chunk_end) {
        const char *text =
            line_splitter_add(line, link->chunk[link->chunk_start++], LINK_LINE_BYTES - 1);
        if (text && *text)
            return text;
    }
    return NULL;
}

static void take_complaints(Link *link)
{
    for (const char *text; (text = take_line(link, &link->complaint));) {
        transcribe_output(link, '!', text);
        utf8_copy_line(link->last_complaint, sizeof link->last_complaint, text);
    }
}

LinkStatus link_read(Link *link, int64_t deadline_us, const char **line)
{
    enum { LONGEST_WAIT_MS = 60000 };
    while (!(*line = take_line(link, &link->line))) {
        if (link->looked_us > deadline_us)
            return LINK_SILENT;
        const int64_t now_us = clock_now_us();
        const int64_t wait_ms = now_us < deadline_us ? (deadline_us - now_us + 999) / 1000 : 0;
        link->looked_us = now_us;
        link->chunk_start = 0;
        link->chunk_end = sizeof link->chunk;
        const ProcessOutput output =
            process_read(link->process, link->chunk, &link->chunk_end,
                         wait_ms < LONGEST_WAIT_MS ? (int)wait_ms : LONGEST_WAIT_MS);
        link->received_bytes += (int64_t)link->chunk_end;
        if (output == PROCESS_CLOSED)
            return LINK_CLOSED;
        if (output == PROCESS_STDERR)
            take_complaints(link);
    }
    transcribe_output(link, '<', *line);
    return LINK_LINE;
}

void process_end_describe(ProcessEnd end, char *text, size_t size)
{
    if (end.was_killed)
        snprintf(text, size, "closed its pipe");
    else if (end.signal == 0)
        snprintf(text, size,
                 end.status > 255 ? "exited with status %#lx" : "exited with status %lu",
                 end.status);
    else
        snprintf(text, size, "was ended by signal %d", end.signal);
}
