/* A JSON writer. Its output is one line of valid UTF-8, which is also safe inside <script>. */
#ifndef PROTOCOL_FORMATS_JSON_H
#define PROTOCOL_FORMATS_JSON_H

#include "engine/platform/buffer.h"
#include "engine/rules/grid.h"

#include <stdint.h>

/* Start with `Json json = {.out = &buffer}`. Closing the outermost value ends the line. */
typedef struct {
    Buffer *out;
    int depth;
    bool needs_comma;
} Json;

/* The key is NULL for the outermost value and inside a list. */
void json_begin_object(Json *json, const char *key);
void json_end_object(Json *json);
void json_begin_list(Json *json, const char *key);
void json_end_list(Json *json);

/* A NULL text is null. */
void json_text(Json *json, const char *key, const char *text);
void json_integer(Json *json, const char *key, int64_t value);
void json_bool(Json *json, const char *key, bool value);

/* Rounded to so many decimals. NaN and the infinities are null. */
void json_number(Json *json, const char *key, double value, int decimals);

/* "h8", and a list such as ["h8", "i9"]. */
void json_cell(Json *json, const char *key, Point point);
void json_cells(Json *json, const char *key, const Point *points, int count);

#endif
