#include "tournaments/arena/game/transcript.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"
#include "protocol/formats/text_reader.h"
#include "protocol/terminal/terminal.h"

#include <stdlib.h>
#include <string.h>

void transcript_write(Buffer *out, const Contestant *contestant, int game_number)
{
    char command[MAX_COMMAND_BYTES];
    utf8_copy_line(command, sizeof command, contestant->engine->command);
    buffer_printf(out, TRANSCRIPT_SIGNATURE "%d\n# game %d, %s, cmd=%s\n", TRANSCRIPT_VERSION,
                  game_number + 1, contestant->engine->name, command);
    buffer_add(out, buffer_text(&contestant->link.transcript));
}

bool transcript_load(const char *path, Buffer *text, Error *error)
{
    TextReader *reader = text_open(path, error);
    if (!reader)
        return false;
    for (int letter; text->length <= MAX_TRANSCRIPT_BYTES && !text->has_failed &&
                     (letter = text_next(reader)) != TEXT_END;)
        buffer_add_char(text, (char)(letter ? letter : '?'));
    const bool is_read = text_check(reader, error);
    text_close(reader);
    if (!is_read)
        return false;
    if (text->length > MAX_TRANSCRIPT_BYTES || text->has_failed)
        return error_set(error, "%s is over %d MB", path, MAX_TRANSCRIPT_BYTES >> 20);
    return true;
}

bool transcript_next(const char **cursor, TranscriptLine *line)
{
    while (**cursor) {
        const char *start = ascii_skip_spaces(*cursor);
        const char *end = start + strcspn(start, "\r\n");
        *cursor = end;
        while (end > start && ascii_is_space(end[-1]))
            end--;
        if (!ascii_is_digit(*start))
            continue;
        char *rest;
        line->ms = strtod(start, &rest);
        if (end - rest > 3 && rest[0] == ' ' && rest[2] == ' ') {
            line->mark = rest[1];
            line->text = rest + 3;
            line->length = (int)(end - line->text);
            return true;
        }
    }
    return false;
}

void transcript_print(FILE *stream, const char *transcript)
{
    while (*transcript) {
        const int length = (int)strcspn(transcript, "\n");
        terminal_print_line(stream, "%.*s", length, transcript);
        transcript += length + (transcript[length] == '\n');
    }
}

void transcript_write_input(Buffer *out, const char *transcript)
{
    for (TranscriptLine line; transcript_next(&transcript, &line);)
        if (line.mark == '>')
            buffer_printf(out, "%.*s\n", line.length, line.text);
}
