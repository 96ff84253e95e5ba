#include "tournaments/arena/game/reply.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/ascii.h"

#include <stdio.h>
#include <string.h>

static int clamp_coordinate(int64_t value)
{
    enum { FAR = 999999999 };
    return (int)(value > FAR ? FAR : value < -FAR ? -FAR : value);
}

static void scan_points(const char *text, Reply *reply)
{
    while (reply->count < MAX_REPLY_POINTS) {
        const char *cursor = text;
        int64_t x;
        int64_t y;
        if (!ascii_scan_integer(&cursor, &x) || !ascii_scan_letter(&cursor, ',') ||
            !ascii_scan_integer(&cursor, &y) || (*cursor && !ascii_is_space(*cursor)))
            break;
        reply->points[reply->count++] = (Point){clamp_coordinate(x), clamp_coordinate(y)};
        text = cursor;
    }
    int64_t number = 0;
    reply->number = ascii_parse_integer(text, &number) ? clamp_coordinate(number) : 0;
    reply->has_remainder = *ascii_skip_spaces(text) != '\0';
}

/* Where the value of the key "name" starts, or NULL. */
static const char *find_name(const char *line)
{
    for (const char *key = line; *key; key++) {
        if ((key > line && key[-1] != ' ' && key[-1] != ',') || !ascii_starts_with(key, "name"))
            continue;
        const char *cursor = key + strlen("name");
        if (ascii_scan_letter(&cursor, '='))
            return ascii_skip_spaces(cursor);
    }
    return NULL;
}

Reply reply_parse(const char *line)
{
    static const struct {
        char word[8];
        ReplyKind kind;
    } KEYWORDS[] = {{"OK", REPLY_OK},           {"SUGGEST", REPLY_SUGGEST}, {"SWAP", REPLY_SWAP},
                    {"MESSAGE", REPLY_MESSAGE}, {"DEBUG", REPLY_DEBUG},     {"ERROR", REPLY_ERROR},
                    {"UNKNOWN", REPLY_UNKNOWN}};
    Reply reply = {0};
    for (size_t i = 0; i < sizeof KEYWORDS / sizeof *KEYWORDS; i++) {
        if (!ascii_starts_with(line, KEYWORDS[i].word))
            continue;
        const char *rest = line + strlen(KEYWORDS[i].word);
        if (ascii_is_letter(*rest) || ascii_is_digit(*rest))
            break;
        reply.kind = KEYWORDS[i].kind;
        reply.has_remainder = *rest != '\0';
        if (reply.kind == REPLY_SUGGEST)
            scan_points(rest, &reply);
        return reply;
    }
    scan_points(line, &reply);
    reply.kind = reply.count > 0 ? REPLY_POINTS : find_name(line) ? REPLY_ABOUT : REPLY_OTHER;
    return reply;
}

bool reply_about_name(const char *line, char *name, size_t size)
{
    const char *value = find_name(line);
    if (!value)
        return false;
    const bool is_quoted = *value == '"';
    value += is_quoted;
    char raw[256];
    snprintf(raw, sizeof raw, "%.*s", (int)strcspn(value, is_quoted ? "\"" : ","), value);
    utf8_copy_line(name, size, ascii_trim(raw));
    return *name != '\0';
}
