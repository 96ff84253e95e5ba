/* What a handle keeps for its caller: the last text that it returned, and the last error. */
#ifndef PROTOCOL_LIBRARY_ANSWER_H
#define PROTOCOL_LIBRARY_ANSWER_H

#include "engine/platform/error.h"
#include "protocol/formats/json.h"

typedef struct {
    Buffer text;
    Error error;
} Answer;

static inline const char *colour_word(Colour colour)
{
    return colour == BLACK ? "black" : "white";
}

/* Returns NULL, as a failed call does. */
static inline const char *answer_lacks_memory(Answer *answer)
{
    error_set(&answer->error, "out of memory");
    return NULL;
}

static inline Buffer *answer_start(Answer *answer)
{
    buffer_free(&answer->text);
    return &answer->text;
}

static inline const char *answer_text(Answer *answer)
{
    return answer->text.has_failed ? answer_lacks_memory(answer) : buffer_text(&answer->text);
}

static inline Json answer_begin_object(Answer *answer)
{
    Json json = {.out = answer_start(answer)};
    json_begin_object(&json, NULL);
    return json;
}

static inline const char *answer_end_object(Answer *answer, Json *json)
{
    json_end_object(json);
    return answer_text(answer);
}

#endif
