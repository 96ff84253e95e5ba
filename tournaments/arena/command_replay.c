/* Says again what a transcript holds, waiting wherever the engine had answered. */
#include "engine/platform/clock.h"
#include "protocol/formats/ascii.h"
#include "tournaments/arena/commands.h"
#include "tournaments/arena/game/transcript.h"

#include <stdio.h>
#include <string.h>

static bool check_version(const char *path, const Buffer *text, Error *error)
{
    const char *cursor = strstr(buffer_text(text), TRANSCRIPT_SIGNATURE);
    int64_t version;
    if (cursor)
        cursor += strlen(TRANSCRIPT_SIGNATURE);
    if (!cursor || !ascii_scan_integer(&cursor, &version))
        return error_set(error, "%s is no transcript of sente-arena", path);
    return version <= TRANSCRIPT_VERSION || error_set(error, "%s needs a newer sente-arena", path);
}

static bool is_answer(const char *line)
{
    const ReplyKind kind = reply_parse(line).kind;
    return kind == REPLY_OK || kind == REPLY_POINTS || kind == REPLY_SUGGEST ||
           kind == REPLY_SWAP || kind == REPLY_ABOUT;
}

/* NULL, with a note in the transcript, when none comes. */
static const char *await_answer(Link *link, int64_t wait_ms)
{
    link_flush(link, (int)wait_ms);
    const int64_t deadline_us = clock_now_us() + wait_ms * 1000;
    const char *line;
    LinkStatus status;
    while ((status = link_read(link, deadline_us, &line)) == LINK_LINE)
        if (is_answer(line))
            return line;
    char note[64] = "no answer";
    if (status == LINK_CLOSED)
        process_end_describe(link_close(link, 1000), note, sizeof note);
    link_note(link, note);
    return NULL;
}

/* False when the engine fell silent or died. */
static bool repeat_talk(Link *link, const char *cursor, int64_t wait_ms)
{
    for (TranscriptLine line; transcript_next(&cursor, &line);) {
        char text[LINK_LINE_BYTES];
        snprintf(text, sizeof text, "%.*s", line.length, line.text);
        if (line.mark == '>')
            link_say(link, "%s", text);
        if (line.mark != '<' || !is_answer(text))
            continue;
        const char *answer = await_answer(link, wait_ms);
        if (!answer)
            return false;
        if (ascii_is_digit(*text) && strcmp(answer, text) != 0)
            link_note(link, "this answer differs from the recorded one");
    }
    return link->outgoing.length == 0 || await_answer(link, wait_ms);
}

ExitStatus command_replay(Invocation *invocation)
{
    int64_t wait_ms = 30000;
    const Flag flags[] = {{"-wait", "MS", "how long to wait for each answer (30000)",
                           .integer = &wait_ms, .min = 1, .max = INT32_MAX},
                          {0}};
    ExitStatus status;
    if (!invocation_parse(invocation, (const Flag *const[]){flags, NULL}, &status))
        return status;
    if (invocation->count != 2)
        return invocation_misuse(invocation, "give a transcript and a brain");

    Buffer transcript = {0};
    Buffer command = {0};
    Link link = {0};
    Error error;
    command_line_from_argument(&command, invocation->arguments[1]);
    if (transcript_load(invocation->arguments[0], &transcript, &error) &&
        check_version(invocation->arguments[0], &transcript, &error) &&
        link_open(&link, buffer_text(&command), &error)) {
        const bool has_answered = repeat_talk(&link, buffer_text(&transcript), wait_ms);
        transcript_print(stdout, buffer_text(&link.transcript));
        status = has_answered ? STATUS_DONE
                              : invocation_fail(invocation, "the brain did not answer to the end");
    } else {
        status = invocation_fail(invocation, "%s", error.message);
    }
    link_free(&link);
    buffer_free(&command);
    buffer_free(&transcript);
    return status;
}
