/* What a line from a brain means. */
#ifndef TOURNAMENTS_ARENA_GAME_REPLY_H
#define TOURNAMENTS_ARENA_GAME_REPLY_H

#include "engine/game/opening.h"

#include <stddef.h>

enum { MAX_REPLY_POINTS = MAX_OFFERS + 1 }; /* One more than any answer may have. */

typedef enum {
    REPLY_OTHER,
    REPLY_OK,
    REPLY_POINTS,
    REPLY_SUGGEST,
    REPLY_SWAP,
    REPLY_ABOUT,
    REPLY_MESSAGE,
    REPLY_DEBUG,
    REPLY_ERROR,
    REPLY_UNKNOWN
} ReplyKind;

typedef struct {
    ReplyKind kind;
    int count;
    Point points[MAX_REPLY_POINTS]; /* They may lie far off the board. */
    int number;                     /* That is all that follows the points, or 0. */
    bool has_remainder;             /* Text follows the points or the keyword. */
} Reply;

Reply reply_parse(const char *line);

/* The name in an answer to ABOUT, as one printable line. False when it has none. */
bool reply_about_name(const char *line, char *name, size_t size);

#endif
