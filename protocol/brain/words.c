#include "protocol/brain/words.h"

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

bool line_announces_path(const Line *line)
{
    static const char *const names[] = {"YXHASHDUMP", "YXHASHLOAD",   "YXSETDATABASE", "YXDBTOPOS",
                                        "YXDBTOTXT",  "YXDBTOTXTALL", "YXTXTTODB",     "YXLIBTODB",
                                        "YXDBMERGE",  "YXDBSPLIT"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (ascii_equals(line->text, names[i]))
            return true;
    return false;
}

bool line_announces_comment(const char *start)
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
