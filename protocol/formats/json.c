#include "protocol/formats/json.h"

#include "engine/platform/utf8.h"
#include "protocol/formats/pos.h"

#include <inttypes.h>
#include <math.h>

enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

static void write_quoted(Buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (character == '"' || character == '\\')
            buffer_printf(out, "\\%c", (char)character);
        else if (utf8_is_control(character) || character == '<' || character == LINE_SEPARATOR ||
                 character == PARAGRAPH_SEPARATOR)
            buffer_printf(out, "\\u%04x", (unsigned)character);
        else
            utf8_add(out, character);
    }
    buffer_add_char(out, '"');
}

static void begin_value(Json *json, const char *key)
{
    if (json->needs_comma)
        buffer_add(json->out, ", ");
    json->needs_comma = true;
    if (key) {
        write_quoted(json->out, key);
        buffer_add(json->out, ": ");
    }
}

static void begin_group(Json *json, const char *key, char bracket)
{
    begin_value(json, key);
    buffer_add_char(json->out, bracket);
    json->needs_comma = false;
    json->depth++;
}

static void end_group(Json *json, char bracket)
{
    buffer_add_char(json->out, bracket);
    json->needs_comma = --json->depth > 0;
    if (json->depth == 0)
        buffer_add_char(json->out, '\n');
}

void json_begin_object(Json *json, const char *key)
{
    begin_group(json, key, '{');
}

void json_end_object(Json *json)
{
    end_group(json, '}');
}

void json_begin_list(Json *json, const char *key)
{
    begin_group(json, key, '[');
}

void json_end_list(Json *json)
{
    end_group(json, ']');
}

void json_text(Json *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        write_quoted(json->out, text);
    else
        buffer_add(json->out, "null");
}

void json_integer(Json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    buffer_printf(json->out, "%" PRId64, value);
}

void json_bool(Json *json, const char *key, bool value)
{
    begin_value(json, key);
    buffer_add(json->out, value ? "true" : "false");
}

void json_number(Json *json, const char *key, double value, int decimals)
{
    if (!isfinite(value)) {
        json_text(json, key, NULL);
        return;
    }
    begin_value(json, key);
    const bool rounds_to_zero = fabs(value) * pow(10, decimals) < 0.5; /* Never "-0.0". */
    buffer_printf(json->out, "%.*f", decimals, rounds_to_zero ? 0.0 : value);
}

void json_cell(Json *json, const char *key, Point point)
{
    json_text(json, key, cell_name(point).text);
}

void json_cells(Json *json, const char *key, const Point *points, int count)
{
    json_begin_list(json, key);
    for (int i = 0; i < count; i++)
        json_cell(json, NULL, points[i]);
    json_end_list(json);
}
