#include "protocol/brain/line.h"

#include "engine/platform/clock.h"
#include "protocol/brain/words.h"
#include "protocol/formats/ascii.h"

#include <string.h>

bool line_ends_session(const Line *line)
{
    return !line->is_cut && words_after(line->text, "END");
}

/* One of Yixin-Board's commands whose next line is the path of a file. */
static bool announces_path(const Line *line)
{
    static const char *const names[] = {"YXHASHDUMP", "YXHASHLOAD",   "YXSETDATABASE", "YXDBTOPOS",
                                        "YXDBTOTXT",  "YXDBTOTXTALL", "YXTXTTODB",     "YXLIBTODB",
                                        "YXDBMERGE",  "YXDBSPLIT"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (ascii_equals(line->text, names[i]))
            return true;
    return false;
}

/* True when a quote after this start of a line opens a comment for Yixin-Board's database. */
static bool announces_comment(const char *start)
{
    const char *rest = words_after(start, "YXEDITTEXTDATABASE");
    return rest && *rest == '\0';
}

bool line_stops_thinking(const Line *line)
{
    if (line->is_cut)
        return false;
    if (line_ends_session(line) || words_after(line->text, "YXSTOP"))
        return true;
    const char *setting = words_after(line->text, "INFO");
    const char *value = setting ? words_after(setting, "timeout_turn") : NULL;
    int64_t turn_ms;
    return value && ascii_parse_integer(value, &turn_ms) && turn_ms <= 0;
}

static bool pass_on(LineFilter *filter, const char *text)
{
    /* Windows editors and PowerShell's pipes start a script with this. */
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = sizeof byte_order_mark - 1;

    if (strncmp(text, byte_order_mark, mark_length) == 0)
        text += mark_length;

    const Line line = {.text = ascii_skip_spaces(text),
                       .is_cut = filter->splitter.is_cut,
                       .read_us = clock_now_us()};
    const bool is_path = filter->awaits_path;
    filter->awaits_path = !is_path && announces_path(&line);
    return is_path || line.text[0] == '\0' || filter->handle(filter->context, &line);
}

/* True when the byte belongs to a comment, in which a backslash escapes a quote or a backslash. */
static bool skip_comment(LineFilter *filter, char byte)
{
    if (filter->is_in_comment) {
        filter->is_in_comment = byte != '"' || filter->is_escaped;
        filter->is_escaped = byte == '\\' && !filter->is_escaped;
        return true;
    }
    filter->splitter.text[filter->splitter.length] = '\0';
    filter->is_in_comment =
        byte == '"' && !filter->awaits_path && announces_comment(filter->splitter.text);
    return filter->is_in_comment;
}

static bool take_byte(LineFilter *filter, char byte)
{
    const bool is_indent = filter->splitter.length == 0 && (byte == ' ' || byte == '\t');
    if (skip_comment(filter, byte) || is_indent)
        return true;
    const char *text = line_splitter_add(&filter->splitter, byte, MAX_LINE_BYTES);
    return !text || pass_on(filter, text);
}

bool line_filter_feed(LineFilter *filter, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!take_byte(filter, bytes[i]))
            return false;
    }
    return true;
}

void line_filter_finish(LineFilter *filter)
{
    filter->is_in_comment = false;
    take_byte(filter, '\n');
}
