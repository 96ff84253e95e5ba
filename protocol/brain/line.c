#include "protocol/brain/line.h"

#include "engine/platform/buffer.h"
#include "engine/platform/clock.h"
#include "protocol/formats/ascii.h"

#include <limits.h>
#include <string.h>

const char *words_after(const char *text, const char *word)
{
    if (!ascii_starts_with(text, word))
        return NULL;
    const char *rest = text + strlen(word);
    return *rest == '\0' || ascii_is_space(*rest) ? ascii_skip_spaces(rest) : NULL;
}

int words_integers(const char *text, int *values, int capacity)
{
    for (int count = 0; count < capacity;) {
        int64_t value;
        if (!ascii_scan_integer(&text, &value) || value < INT_MIN || value > INT_MAX)
            return 0;
        values[count++] = (int)value;
        if (*ascii_skip_spaces(text) == '\0')
            return count;
        if (!ascii_scan_letter(&text, ',') && !ascii_is_space(*text))
            return 0;
    }
    return 0;
}

Excerpt words_excerpt(const char *text)
{
    static const char ellipsis[] = "...";
    Excerpt excerpt = {{0}};
    size_t length = 0;
    for (; text[length] != '\0' && length < sizeof excerpt.text - sizeof ellipsis; length++) {
        const char letter = text[length];
        excerpt.text[length] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    if (text[length] != '\0')
        memcpy(excerpt.text + length, ellipsis, sizeof ellipsis);
    return excerpt;
}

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

static bool pass_on_database(LineFilter *filter, Line path)
{
    Buffer setting = {0};
    buffer_printf(&setting, "INFO database %s", path.text);
    path.text = buffer_text(&setting);
    const bool goes_on = setting.has_failed || filter->handle(filter->context, &path);
    buffer_free(&setting);
    return goes_on;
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
    if (filter->awaits_database) {
        filter->awaits_path = filter->awaits_database = false;
        return pass_on_database(filter, line);
    }
    const bool is_path = filter->awaits_path;
    filter->awaits_database = !is_path && ascii_equals(line.text, "YXSETDATABASE");
    filter->awaits_path = !is_path && announces_path(&line);
    return is_path || line.text[0] == '\0' || filter->handle(filter->context, &line);
}

/* True when the byte belongs to a comment for Yixin-Board's database, in which a backslash escapes
 * a quote or a backslash. */
static bool skip_comment(LineFilter *filter, char byte)
{
    if (filter->is_in_comment) {
        filter->is_in_comment = byte != '"' || filter->is_escaped;
        filter->is_escaped = byte == '\\' && !filter->is_escaped;
        return true;
    }
    filter->splitter.text[filter->splitter.length] = '\0';
    const char *rest =
        byte == '"' ? words_after(filter->splitter.text, "YXEDITTEXTDATABASE") : NULL;
    filter->is_in_comment = rest && *rest == '\0' && !filter->awaits_path;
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
