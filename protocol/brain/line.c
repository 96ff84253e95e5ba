#include "protocol/brain/line.h"

#include "engine/platform/clock.h"
#include "protocol/brain/words.h"
#include "protocol/formats/ascii.h"

#include <string.h>

static bool pass_on(LineSplitter *splitter, bool is_cut)
{
    /* Windows editors and PowerShell's pipes start a script with this. */
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = sizeof byte_order_mark - 1;

    char *text = splitter->text;
    text[splitter->length] = '\0';
    splitter->length = 0;
    splitter->is_skipping = is_cut;
    if (strncmp(text, byte_order_mark, mark_length) == 0)
        text += mark_length;

    const Line line = {.text = ascii_trim(text), .is_cut = is_cut, .read_us = clock_now_us()};
    const bool is_path = splitter->awaits_path;
    splitter->awaits_path = !is_path && line_announces_path(&line);
    return is_path || line.text[0] == '\0' || splitter->handle(splitter->context, &line);
}

/* True when the byte belongs to a comment, in which a backslash escapes a quote or a backslash. */
static bool skip_comment(LineSplitter *splitter, char byte)
{
    if (splitter->is_in_comment) {
        splitter->is_in_comment = byte != '"' || splitter->is_escaped;
        splitter->is_escaped = byte == '\\' && !splitter->is_escaped;
        return true;
    }
    splitter->text[splitter->length] = '\0';
    splitter->is_in_comment =
        byte == '"' && !splitter->awaits_path && line_announces_comment(splitter->text);
    return splitter->is_in_comment;
}

static bool take_byte(LineSplitter *splitter, char byte)
{
    if (skip_comment(splitter, byte))
        return true;
    const bool completes_cr_lf = splitter->is_after_cr && byte == '\n';
    splitter->is_after_cr = byte == '\r';
    if (completes_cr_lf)
        return true;
    if (byte == '\r' || byte == '\n')
        return pass_on(splitter, false);
    if (splitter->is_skipping || (splitter->length == 0 && ascii_is_space(byte)))
        return true;
    if (splitter->length == MAX_LINE_BYTES)
        return pass_on(splitter, true);
    /* A zero byte would hide the rest of the line from the checks. */
    splitter->text[splitter->length++] = (char)(byte == '\0' ? '?' : byte);
    return true;
}

bool line_splitter_feed(LineSplitter *splitter, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!take_byte(splitter, bytes[i]))
            return false;
    }
    return true;
}

void line_splitter_finish(LineSplitter *splitter)
{
    pass_on(splitter, false);
}
